# `stops` names the rows that a check must find. The case's other rows are on the right side of its boundary.

- name: Every table is as of the period's last day
  customers: &days [{as_of: 2026-09-30}, {as_of: 2026-09-29}, {as_of: 2026-10-01}]
  loans: *days
  ledger: *days
  fx_rates: [{currency: CNY, as_of: 2026-09-30}, {currency: USD, as_of: 2026-08-31}]
  stops: {customers.as_of: [2, 3], loans.as_of: [2, 3], ledger.as_of: [2, 3], fx_rates.as_of: [USD]}

- name: Zero is allowed, and less is not
  customers: [{credit_line: 0, staff: 0, revenue: 0, assets: 0}, {credit_line: -0.01, staff: -1, revenue: -0.01, assets: -0.01}]
  loans:
    - {balance: 0}
    - {balance: -0.01, overdue_principal: -0.01, principal_days_overdue: -1, interest_days_overdue: -1}
  disbursements: [{amount_cny: 0, credit_line_then: 0}, {amount_cny: -0.01, credit_line_then: -0.01}]
  stops:
    customers.credit_line.not_negative: [2]
    customers.staff.not_negative: [2]
    customers.revenue.not_negative: [2]
    customers.assets.not_negative: [2]
    loans.balance.not_negative: [2]
    loans.overdue_principal.not_negative: [2]
    loans.principal_days_overdue.not_negative: [2]
    loans.interest_days_overdue.not_negative: [2]
    disbursements.amount_cny.not_negative: [2]
    disbursements.credit_line_then.not_negative: [2]

- name: A class may be no better than its floor
  loans:
    - {risk_class: special_mention, principal_days_overdue: 90}
    - {risk_class: special_mention, interest_days_overdue: 91}
    - {risk_class: substandard, principal_days_overdue: 270}
    - {risk_class: substandard, principal_days_overdue: 271}
    - {risk_class: doubtful, principal_days_overdue: 360}
    - {risk_class: doubtful, principal_days_overdue: 361}
    - {risk_class: loss, principal_days_overdue: 361}
    - {interest_days_overdue: 1}
    - {principal_days_overdue: 7}
    - {principal_days_overdue: 8}
  stops: {loans.risk_class.floor: [2, 4, 6, 10], loans.risk_class.overdue: [8, 9]}

- name: The whole balance may be overdue, and no more, however large it is
  loans:
    - {balance: 900000000000000.01, overdue_principal: 900000000000000.01}
    - {balance: 900000000000000.01, overdue_principal: 900000000000000.02}
  stops: {loans.overdue_principal.within_balance: [2]}

- name: A loan starts by the period's end, and matures after it starts
  loans:
    - {start_date: 2026-09-30, maturity_date: 2026-10-01}
    - {start_date: 2026-10-01, maturity_date: 2026-10-01}
  stops: {loans.start_date.not_future: [2], loans.maturity_date.after_start: [2]}

- name: A drawdown is of this year so far, and matures later
  disbursements:
    - {date: 2025-12-31}
    - {date: 2026-01-01, maturity_date: 2026-01-02}
    - {date: 2026-09-30, maturity_date: 2026-09-30}
    - {date: 2026-10-01}
  stops: {disbursements.date.this_year: [1, 4], disbursements.maturity_date.after_date: [3]}

- name: An annual rate is a fraction
  disbursements: [{annual_rate: 0}, {annual_rate: 0.99999999}, {annual_rate: 1}, {annual_rate: -0.00000001}]
  stops: {disbursements.annual_rate.fraction: [3, 4]}

- name: A loan that started this year has a drawdown
  loans: [{start_date: 2026-01-01}, {start_date: 2026-01-01}, {start_date: 2025-12-31}]
  disbursements: [{loan_id: 1}]
  stops: {disbursements.complete: [2]}

- name: Bills have an acceptor, and nothing else has
  loans: [{product: discount, acceptor: bank}, {product: rediscount}, {acceptor: bank}, {}]
  stops: {loans.acceptor.bills: [2, 3]}

- name: Persons hold personal products, and nobody else does
  customers: [{kind: enterprise}, {kind: business_owner}]
  loans: &holders
    - {customer_id: 1, product: corporate_loan}
    - {customer_id: 1, product: personal_business}
    - {customer_id: 2, product: mortgage}
    - {customer_id: 2, product: discount}
  disbursements: *holders
  stops: {loans.product.holder: [2, 4], disbursements.product.holder: [2, 4]}

- name: Only an individual with no business may lack an industry and a credit line
  customers: [{kind: individual, industry: "", credit_line: 0}, {kind: sole_proprietor, industry: "", credit_line: 0.01}]
  loans:
    - {customer_id: 1, product: mortgage}
    - {customer_id: 1, product: personal_business}
    - {customer_id: 2, product: personal_business}
  stops: {customers.industry.required: [2], loans.business.industry: [2], loans.business.credit_line: [2]}

- name: Divisions run from 01 to 97
  customers: [{industry: "0099"}, {industry: "0100"}, {industry: "9799"}, {industry: "9800"}]
  loans: [{use_industry: "0099"}, {use_industry: "0100"}, {use_industry: "9799"}, {use_industry: "9800"}]
  stops: {customers.industry.division: [1, 4], loans.use_industry.division: [1, 4]}

- name: A firm needs the figures of its own industry, unless it is new; or a declared size, where none are set
  customers:
    - {revenue: ""}
    - {revenue: "", tags: new_firm}
    - {assets: ""}
    - {industry: "5310", staff: ""}
    - {industry: "5310", staff: "", declared_size: small}
  stops: {customers.size.figures: [1], customers.size.declared: [4]}

- name: An enterprise's drawdown gives its size of that day
  customers: [{}, {kind: organisation}]
  disbursements: [{customer_id: 1, size_then: ""}, {customer_id: 2, size_then: ""}, {}]
  stops: {disbursements.size_then.required: [1]}

- name: Each currency in use has a rate above zero, and that of CNY is 1
  fx_rates: [{currency: CNY, rate: 1.00000001}, {currency: USD, rate: 0}, {currency: JPY, rate: 0.00000001}]
  loans: &currencies [{currency: JPY}, {currency: EUR}]
  ledger: *currencies
  stops: {fx_rates.rate.cny: [CNY], fx_rates.rate.positive: [USD], loans.currency.rate: [EUR], ledger.currency.rate: [EUR]}

- name: The ledger balances in each currency, to the fen however large it is
  ledger:
    - {balance: 900000000000000.02}
    - {balance: -900000000000000.01}
    - {currency: USD, balance: 5}
    - {currency: USD, balance: -5}
  stops: {ledger.balances: [CNY]}

- name: A memo row can follow the holder, but cannot be it
  accounts: [{g01_rows: 6|62}, {g01_rows: 62|6}]
  stops: {accounts.holder: [2]}
