- id: daily_balances.date.this_month
  says: {zh: date 不在报告期的最后一个月内, en: date is not in the period's last month}
  next_step: {zh: 只提供当月的行。, en: Deliver only that month's rows.}
  unexpected_rows: |
    select daily.date, currency
    from {batch} as daily
    cross join reporting_period
    where datediff('day', daily.date, period_end) not between 0 and day(period_end) - 1

- id: daily_balances.deposits.not_negative
  says: {zh: deposits 为负数, en: deposits is negative}
  unexpected_rows: select date, currency, deposits from {batch} where deposits < 0

- id: daily_balances.loans.not_negative
  says: {zh: loans 为负数, en: loans is negative}
  unexpected_rows: select date, currency, loans from {batch} where loans < 0

- id: daily_balances.exempt_loans.not_negative
  says: {zh: exempt_loans 为负数, en: exempt_loans is negative}
  unexpected_rows: select date, currency, exempt_loans from {batch} where exempt_loans < 0

- id: daily_balances.complete
  says: {zh: 该币种缺少当月的某一天, en: a day of the month is missing for the currency}
  next_step:
    zh: 补上这些日期；非营业日沿用前一日的余额。
    en: Add these days. A day on which the bank was closed repeats the day before.
  unexpected_rows: |
    select calendar.day_of_month, held.currency
    from (select distinct currency from {batch}) as held
    cross join (
        values
            (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15), (16),
            (17), (18), (19), (20), (21), (22), (23), (24), (25), (26), (27), (28), (29), (30), (31)
    ) as calendar (day_of_month)
    cross join reporting_period
    left join {batch} as daily
        on daily.currency = held.currency
        and datediff('day', daily.date, period_end) = day(period_end) - calendar.day_of_month
    where calendar.day_of_month <= day(period_end) and daily.currency is null

- id: daily_balances.exempt_loans.within_loans
  says: {zh: exempt_loans 大于 loans, en: exempt_loans is above loans}
  unexpected_rows: select date, currency, loans, exempt_loans from {batch} where exempt_loans > loans

# docs/plausibility.md gives the reason for each bound in this folder. Balances in other currencies are small, and may
# leap.
- id: daily_balances.range
  severity: query
  says:
    zh: 某日的人民币 deposits 或 loans 与月末相差三分之一以上；单位是否有误？
    en: a day's deposits or loans in CNY differ from the month's end by more than a third; is the unit right?
  next_step: &look
    zh: 在源系统中核对；有误则更正，无误则说明原因。
    en: Look at the source. Correct what is wrong, or explain why it is right.
  unexpected_rows: |
    select daily.date, daily.deposits, daily.loans, closing.deposits as closing_deposits, closing.loans as closing_loans
    from {batch} as daily
    inner join {batch} as closing on closing.currency = daily.currency
    where daily.currency = 'CNY' and closing.date = (select period_end from reporting_period) and (
        abs(daily.deposits - closing.deposits) * 3 > closing.deposits
        or abs(daily.loans - closing.loans) * 3 > closing.loans
    )

- id: daily_balances.deposits.flat
  severity: query
  says:
    zh: 人民币 deposits 每天都相同；是否把月末余额填到了每一天？
    en: deposits in CNY are the same every day; was the month's end copied to each?
  next_step: *look
  unexpected_rows: |
    select currency, count(*) as days
    from {batch}
    where currency = 'CNY'
    group by currency
    having count(*) > 1 and min(deposits) = max(deposits)

- id: daily_balances.complete.by_branch
  applies: by_branch
  says: {zh: 该机构缺少其他机构都有的日期, en: "a branch lacks days that others have, so the bank's sum would fall short"}
  next_step: {zh: 补上这些行；没有的填 0。, en: "Add the rows, with 0 where the branch had nothing."}
  unexpected_rows: |
    select branch, currency, count(*) as given
    from {batch}
    group by branch, currency
    having count(*) < (select count(distinct date) from {batch})
