- id: mortgages.balance.not_negative
  says: the balance is negative
  expect: expect_column_values_to_be_between
  with: {column: balance, min_value: 0}

- id: mortgages.advanced_on.not_future
  says: the loan was advanced after the period's end
  unexpected_rows: select account, advanced_on from {batch} where advanced_on > (select period_end from reporting_period)
