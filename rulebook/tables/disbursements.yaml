# Every drawdown from 1 January to the period's end. The loan may be gone from `loans` by now.
table: disbursements
title: {zh: 放款流水, en: Drawdowns}
citation: 数据接口 Extract contract, disbursements
key: [disbursement_id]
accrues: year
columns:
  disbursement_id: {type: id}
  loan_id: {type: id}
  customer_id: {type: id, references: customers}
  date: {type: date}
  maturity_date: {type: date}
  product:
    type: code
    codes: [corporate_loan, trade_finance, forfaiting, personal_business, discount, rediscount,
            credit_card, auto, mortgage, student, other_consumer]
  region: {type: code, codes: [domestic, overseas]}
  security: {type: list, codes: [credit, guarantee, collateral]}
  # Yuan, at that day's rate.
  amount_cny: {type: money}
  # 0.0435 is 4.35%.
  annual_rate: {type: rate}
  # Enterprises only.
  size_then: {type: code, optional: true, codes: [large, medium, small, micro]}
  credit_line_then: {type: money}
  tags:
    type: list
    optional: true
    codes: [extended, renewal, revolving, startup, green, gov_guarantee, related_guarantee, new_collateral,
            tax_link, strategic, tech_upgrade, merger, overdraft]
  # As in `loans`.
  agri_related: {type: code, optional: true, may_be_absent: true, codes: [Y, N]}
