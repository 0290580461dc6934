# Checks that hold a quantity to a range, or tie it to another. One on a whole book names the column, and no row.

- name: A rate for 100 units, or an inverted one, is a red line, and an unusual one is a query
  fx_rates:
    - {currency: JPY, rate: 4.7747}
    - {currency: USD, rate: 0.13996585}
    - {currency: MYR, rate: 0.6}
    - {currency: KRW, rate: 0.0051}
    - {currency: GBP, rate: 13}
    - {currency: EUR, rate: 11.00000001}
  stops: {fx_rates.rate.unit: [JPY, USD, MYR], fx_rates.rate.range: [EUR, MYR]}

- name: A peg tells a rate near 1 from its inverse
  fx_rates:
    - {currency: USD, rate: 7.1}
    - {currency: HKD, rate: 1.0986}
    - {currency: MOP, rate: 0.8}
    - {currency: EUR, rate: 8.3}
    - {currency: DKK, rate: 1.11}
  stops: {fx_rates.rate.inverted: [HKD], fx_rates.rate.peg: [MOP]}

- name: Thirty customers, most with figures in 万元, are in the wrong unit
  customers: [{revenue: 500, assets: 500, credit_line: 100, _times: 16}, {_times: 14}]
  stops: {customers.revenue.unit: [revenue], customers.assets.unit: [assets], customers.credit_line.unit: [credit_line]}

- name: Half of thirty are odd rows, and no unit
  customers: [{revenue: 500, assets: 500, credit_line: 100, _times: 15}, {_times: 15}]
  stops: &no_unit {customers.revenue.unit: [], customers.assets.unit: [], customers.credit_line.unit: []}

- name: Twenty-nine are too few to tell a unit by
  customers: [{revenue: 500, assets: 500, credit_line: 100, _times: 29}]
  stops: *no_unit

- name: Figures that were multiplied by 10,000 are in the wrong unit too
  customers: [{revenue: 50000000000, assets: 50000000000, credit_line: 10000000000, _times: 30}]
  stops:
    customers.revenue.too_large: [revenue]
    customers.assets.too_large: [assets]
    customers.credit_line.too_large: [credit_line]

- name: A firm has some staff, revenue and assets, though a new one may have sold nothing
  customers:
    - {staff: 1, revenue: 10000, assets: 10000, credit_line: 10000}
    - {staff: 0, revenue: 9999.99, assets: 9999.99, credit_line: 9999.99}
    - {revenue: 0, assets: 0, credit_line: 0}
    - {revenue: 0, tags: new_firm, staff: 500001}
    - {staff: 1, revenue: 1000000000.01, assets: 10000000000.01, credit_line: 100000000000.01}
    - {kind: sole_proprietor, credit_line: 1000}
    - {kind: sole_proprietor, credit_line: 999.99}
  stops:
    customers.staff.range: [2, 4]
    customers.revenue.range: [2, 3, 5]
    customers.assets.range: [2, 3, 5]
    customers.credit_line.range: [2, 5, 7]

- name: Many firms' figures and sizes under another kind put the kind in doubt
  customers: [{kind: organisation, _times: 30}]
  disbursements: [{_times: 30}]
  stops: {customers.kind.figures: [kind], disbursements.size_then.enterprises: [size_then]}

- name: Sixty firms or business loans with no tag among them have lost their tags
  customers: [{_times: 60}]
  loans: [{_times: 60}]
  stops: {customers.tags.lost: [tags], loans.tags.lost: [tags], loans.use_industry.lost: [use_industry]}

- name: One tag among sixty is enough
  customers: [{_times: 59}, {tags: agri}]
  loans: [{_times: 59}, {tags: green, use_industry: "1310"}]
  stops: {customers.tags.lost: [], loans.tags.lost: [], loans.use_industry.lost: []}

- name: The customer of a tax-link loan is a tax-link customer
  customers: [{tags: agri|tax_link}, {}]
  loans: [{tags: tax_link}, {customer_id: 2, tags: green|tax_link}, {customer_id: 2}]
  stops: {loans.customer.tax_link: [2]}

- name: A firm with over 10% of its loans non-performing has no performing ones, and a person may have
  customers: [{}, {kind: organisation}, {kind: sole_proprietor}, {}]
  loans:
    - {customer_id: 1, balance: 90}
    - {customer_id: 1, balance: 10, risk_class: substandard}
    - {customer_id: 2, balance: 90}
    - {customer_id: 2, balance: 1.41, currency: USD, risk_class: doubtful}
    - {customer_id: 3, product: personal_business}
    - {customer_id: 3, product: personal_business, risk_class: loss}
    - {customer_id: 4, balance: 0}
    - {customer_id: 4, risk_class: loss}
  stops: {loans.debtor.non_performing: [2]}

- name: Business loans together stay within the credit line, and consumer loans are outside it
  customers: [{credit_line: 200}, {credit_line: 199.99}, {kind: sole_proprietor, credit_line: 100}]
  loans:
    - {customer_id: 1, _times: 2}
    - {customer_id: 2, _times: 2}
    - {customer_id: 3, product: personal_business}
    - {customer_id: 3, product: mortgage}
  stops: {loans.within_credit_line: [2]}

- name: A loan with a balance is overdue from the day after it matures
  loans:
    - {maturity_date: 2026-09-30}
    - {maturity_date: 2026-09-29}
    - {maturity_date: 2026-09-29, balance: 0}
    - {maturity_date: 2026-08-31, principal_days_overdue: 20}
    - {maturity_date: 2026-08-31, principal_days_overdue: 19}
  stops: {loans.maturity_date.passed: [2, 5]}

- name: A loan has not been overdue for longer than it has run
  loans: [{start_date: 2026-09-01, interest_days_overdue: 30}, {start_date: 2026-09-01, interest_days_overdue: 31}]
  stops: {loans.start_date.before_arrears: [2]}

- name: Principal is overdue exactly when it has days overdue, and all of it after maturity
  loans:
    - {maturity_date: 2027-01-10, overdue_principal: 1, principal_days_overdue: 1}
    - {maturity_date: 2027-01-10, overdue_principal: 1}
    - {maturity_date: 2027-01-10, principal_days_overdue: 1}
    - {overdue_principal: 100, principal_days_overdue: 263}
    - {overdue_principal: 99.99, principal_days_overdue: 263}
  stops: {loans.overdue_principal.days: [2, 3, 5]}

- name: A bill runs for a year at the most, and is paid at once
  loans:
    - {product: discount, maturity_date: 2026-01-11}
    - {product: discount, maturity_date: 2026-01-12, monthly_instalment: Y}
    - {maturity_date: 2030-01-10, monthly_instalment: Y}
  stops: {loans.maturity_date.bills: [2], loans.monthly_instalment.bills: [2]}

- name: Sixty business loans of a few hundred yuan are in 万元
  loans: [{balance: 999.99, _times: 31}, {balance: 1000, _times: 29}]
  stops: {loans.balance.unit: [balance], loans.balance.too_large: []}

- name: Sixty business loans of billions are in another unit
  loans: [{balance: 1000000000.01, _times: 60}]
  stops: {loans.balance.too_large: [balance], loans.balance.unit: []}

- name: Arrears that are far less than any instalment are in 万元
  loans: [{balance: 1000000, overdue_principal: 100, _times: 10}]
  stops: {loans.overdue_principal.unit: [overdue_principal]}

- name: Of fifteen loans late with their principal, one at least is late with its interest
  loans: [{principal_days_overdue: 30, _times: 15}]
  stops: {loans.days_overdue.lost: [days_overdue]}

- name: Most loans are normal and domestic, and most mortgages are paid monthly
  loans: [{product: mortgage, risk_class: loss, region: overseas, _times: 31}, {_times: 29}]
  stops: {loans.risk_class.share: [risk_class], loans.region.share: [region], loans.monthly_instalment.share: [monthly_instalment]}

- name: Drawdowns in 万元, at monthly rates, are told by their loans and by the size of the rates
  loans: &lent [{balance: 500000, _times: 10}]
  disbursements: [{amount_cny: 50, credit_line_then: 100, annual_rate: 0.003625, _times: 10}]
  stops:
    disbursements.amount_cny.unit: [amount_cny]
    disbursements.credit_line_then.unit: [credit_line_then]
    disbursements.annual_rate.unit: [annual_rate]
    disbursements.credit_line_then.today: [credit_line_then]
    disbursements.credit_line.too_large: []

- name: Drawdowns in fen, at monthly rates in percent, are told likewise
  loans: *lent
  disbursements: [{amount_cny: 50000000, annual_rate: 0.3625, _times: 10}]
  stops: {disbursements.amount_cny.too_large: [amount_cny], disbursements.annual_rate.too_large: [annual_rate]}

- name: A line at drawdown in fen is told by today's
  disbursements: [{amount_cny: 500000, credit_line_then: 100000000, _times: 10}]
  stops: {disbursements.credit_line_then.too_large: [credit_line_then], disbursements.credit_line.too_large: []}

- name: Today's line in fen is told by the line at drawdown
  customers: [{credit_line: 100000000}]
  disbursements: [{amount_cny: 500000, _times: 10}]
  stops: {disbursements.credit_line.too_large: [credit_line], disbursements.credit_line_then.unit: []}

- name: A business loan costs from 1% to 24% a year, a bill may cost less, and a car loan nothing
  disbursements:
    - {annual_rate: 0.01}
    - {annual_rate: 0.00999999}
    - {annual_rate: 0.24}
    - {annual_rate: 0.24000001}
    - {product: discount, annual_rate: 0.0001}
    - {product: discount, annual_rate: 0}
    - {product: auto, annual_rate: 0}
  stops: {disbursements.annual_rate.range: [2, 4, 6]}

- name: A business drawdown is above zero, and within the line of its day
  disbursements: [{amount_cny: 1000000}, {amount_cny: 1000000.01}, {amount_cny: 0}, {product: auto, credit_line_then: 0}]
  stops: {disbursements.amount_cny.within_line: [2, 3]}

- name: This year's loan owes no more than was drawn, with room for an exchange rate to move
  loans:
    - {start_date: 2026-01-10}
    - {start_date: 2026-01-10, balance: 100.01}
    - {start_date: 2026-01-10, balance: 17, currency: USD}
    - {start_date: 2026-01-10, balance: 18, currency: USD}
    - {balance: 200}
  disbursements: [{_times: 5}]
  stops: {disbursements.cover_balance: [2, 4]}

- name: A drawdown agrees with its loan, but for the order of a list and for an extension
  loans:
    - {maturity_date: 2027-01-10, security: guarantee|collateral, tags: green|renewal}
    - {maturity_date: 2028-01-10, tags: extended}
    - {maturity_date: 2028-01-10}
    - {maturity_date: 2027-01-10, tags: green}
    - {maturity_date: 2027-01-10}
    - {maturity_date: 2027-01-10, security: collateral}
    - {maturity_date: 2027-01-10, region: overseas}
    - {maturity_date: 2027-01-10, product: trade_finance}
    - {maturity_date: 2027-01-10, customer_id: 2}
    - {maturity_date: 2027-01-10, start_date: 2026-01-11}
  disbursements: [{security: collateral|guarantee, tags: renewal|green}, {_times: 3}, {tags: green}, {_times: 5}]
  stops: {disbursements.same_loan: [3, 4, 5, 6, 7, 8, 9, 10]}

- name: Ten firms, none of the size at which it drew, have wrong figures or wrong sizes
  customers: [{staff: 5, _times: 10}]
  disbursements: &one_each [{customer_id: "{n}", _times: 10}]
  stops: {disbursements.size_then.today: ["staff, revenue"]}

- name: Ten firms that are as small as when they drew raise nothing
  customers: [{_times: 10}]
  disbursements: *one_each
  stops: {disbursements.size_then.today: []}

- name: Assets are in debit and deposits in credit, whatever a contra account does within the row
  accounts: [{g01_rows: 1}, {g01_rows: 26|61|64}, {g01_rows: 12.1}, {g01_rows: 12.3}, {g01_rows: 57}]
  ledger: [{balance: -1}, {balance: 1}, {balance: 5}, {balance: -4}, {balance: 1}]
  stops: {ledger.side: [1, 26]}

- name: Loans earn interest, and deposits bear it
  accounts: [{g01_rows: 6|62}, {g01_rows: 27|61}, {g01_rows: 4.1|63}, {g01_rows: 29.1|64}, {g01_rows: 1, _times: 6}]
  stops: {accounts.g01_rows.interest: [1, 2]}
