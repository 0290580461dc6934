- name: Persons' business loans are column E; organisations and consumer loans are in none
  customers: [{kind: sole_proprietor}, {kind: business_owner}, {kind: individual}, {kind: organisation}]
  loans:
    - {customer_id: 1, balance: 1, product: personal_business}
    - {customer_id: 2, balance: 10, product: personal_business}
    - {customer_id: 3, balance: 100, product: personal_business}
    - {customer_id: 3, balance: 1000, product: mortgage}
    - {customer_id: 4, balance: 10000}
  expect: {"S63_I[1.E]": 111, "S63_I[1.F]": 1, "S63_I[1.G]": 10, "S63_I[1.C]": 0, "S63_I[5.3.E]": 3}

- name: Only rows 14 and 15 include rediscount
  loans:
    - {balance: 1, product: discount, acceptor: bank, risk_class: loss}
    - {balance: 10, product: rediscount, acceptor: commercial, risk_class: loss}
  disbursements: [{product: rediscount}]
  expect: {"S63_I[1.C]": 1, "S63_I[1.2.4.1.C]": 1, "S63_I[1.2.4.3.C]": 0, "S63_I[14.3.C]": 10, "S63_I[15.C]": 11,
           "S63_I[2.1.C]": 0, "S63_II[4.C]": 1}

- name: A bill is a bill, collateral wins over guarantee, and guarantee over credit
  loans:
    - {balance: 1, security: credit}
    - {balance: 10, security: credit|guarantee}
    - {balance: 100, security: guarantee|collateral}
    - {balance: 1000, security: collateral, product: discount, acceptor: bank}
  expect: {"S63_I[1.2.1.C]": 1, "S63_I[1.2.2.C]": 10, "S63_I[1.2.3.C]": 100, "S63_I[1.2.4.C]": 1000}

- name: An "of which" row takes only loans of its own class of security
  loans:
    - {balance: 1, security: guarantee, tags: gov_guarantee|related_guarantee|new_collateral}
    - {balance: 10, security: guarantee|collateral, tags: gov_guarantee|related_guarantee|new_collateral}
  expect: {"S63_I[1.2.2.1.C]": 1, "S63_I[16.C]": 1, "S63_I[1.2.3.1.C]": 10}

- name: A person's related-party guarantee is not in row 16
  customers: [{kind: sole_proprietor}]
  loans: [{product: personal_business, security: guarantee, tags: related_guarantee}]
  expect: {"S63_I[1.2.2.E]": 100, "S63_I[16.E]": 0}

- name: Long-term begins the day after the first anniversary, which for 29 February is 28 February
  loans:
    - {balance: 1, start_date: 2023-06-30, maturity_date: 2024-06-30}
    - {balance: 10, start_date: 2023-06-30, maturity_date: 2024-07-01}
    - {balance: 100, start_date: 2024-02-29, maturity_date: 2025-02-28}
    - {balance: 1000, start_date: 2024-02-29, maturity_date: 2025-03-01}
  expect: {"S63_I[1.4.1.C]": 1010, "S71_I[6.2.A5]": 1010}

- name: Each tag has its row, and trade finance includes forfaiting
  loans:
    - {balance: 1, tags: tax_link|renewal}
    - {balance: 10, tags: tax_link|revolving, security: guarantee}
    - {balance: 100, tags: strategic, product: trade_finance}
    - {balance: 1000, tags: tech_upgrade, product: forfaiting}
  expect: {"S63_I[6.1.C]": 11, "S63_I[6.1.1.C]": 1, "S63_I[7.1.C]": 1, "S63_I[9.1.C]": 10, "S63_I[11.C]": 100,
           "S63_I[12.C]": 1000, "S63_I[13.C]": 1100}

- name: A specialised firm counts unless it is large
  customers: [{tags: specialised, staff: 1000, revenue: 400000000}, {tags: specialised, staff: 999, revenue: 400000000}]
  loans: [{customer_id: 1}, {customer_id: 2}]
  disbursements: [{customer_id: 1}, {customer_id: 2}]
  expect: {"S63_I[10.1.A]": 0, "S63_I[10.1.B]": 100, "S63_I[10.2.A]": 0, "S63_I[10.3.B]": 4}

- name: A borrower counts once, and not at all once settled; a credit line needs no loan
  customers: [{}, {}, {credit_line: 0.01}, {credit_line: 0}]
  loans: [{customer_id: 1, balance: 0.01}, {customer_id: 1}, {customer_id: 2, balance: 0}]
  expect: {"S63_I[5.3.1.C]": 1, "S63_I[5.3.C]": 3}

- name: A tax-linked customer has the tag and a line, or a tax-linked loan
  customers: [{tags: tax_link}, {tags: tax_link, credit_line: 0}, {}, {}]
  loans: [{customer_id: 3, tags: tax_link}, {customer_id: 4, tags: tax_link, balance: 0}]
  expect: {"S63_I[6.2.C]": 2, "S63_I[6.2.1.C]": 1, "S63_I[6.2.1.1.C]": 1}

- name: A drawdown follows today's size in S63, and stays where it was made in S71
  disbursements:
    - {amount_cny: 100, annual_rate: 0.04351234, size_then: medium, tags: overdraft}
    - {amount_cny: 1000, security: guarantee}
    - {amount_cny: 10000, region: overseas}
  expect: {"S63_I[2.1.C]": 1100, "S63_I[2.1.B]": 0, "S63_I[2.1.1.C]": 100, "S63_I[2.1.2.C]": 100,
           "S63_I[2.2.C]": 44.351234, "S63_I[5.1.C]": 1, "S71_I[1.D]": 1000}

- name: A government guarantee counts only if no counter-guarantee was asked for
  loans:
    - {balance: 1, security: guarantee, tags: gov_guarantee, counter_guarantee: N}
    - {balance: 10, security: guarantee, tags: gov_guarantee}
    - {balance: 100, security: guarantee, tags: gov_guarantee, counter_guarantee: Y}
    - {balance: 1000, security: guarantee, counter_guarantee: N}
  expect: {"S63_I[1.2.2.1.C]": 11, "S63_I[1.2.2.C]": 1111}

- name: A loan on new collateral counts up to the collateral's value, and in full where none is given
  loans:
    - {balance: 1, security: collateral, tags: new_collateral}
    - {balance: 10, security: collateral, tags: new_collateral, new_collateral_value: 10.01}
    - {balance: 100, security: collateral, tags: new_collateral, new_collateral_value: 100}
    - {balance: 1000, security: collateral, tags: new_collateral, new_collateral_value: 999.99}
    - {balance: 10000, security: collateral, tags: new_collateral, new_collateral_value: 0}
    - {balance: 100000, security: collateral, new_collateral_value: 5}
  expect: {"S63_I[1.2.3.1.C]": 1110.99, "S63_I[1.2.3.C]": 111111}

- name: The value of new collateral is in yuan, whatever the loan's currency
  loans:
    - {balance: 100, currency: USD, security: collateral, tags: new_collateral, new_collateral_value: 700}
    - {balance: 1, currency: USD, security: collateral, tags: new_collateral, new_collateral_value: 8}
  expect: {"S63_I[1.2.3.1.C]": 707.12345678}

- name: An extension does not make a loan long-term
  loans:
    - {balance: 1, tags: extended, start_date: 2025-06-30, original_maturity_date: 2026-06-30, maturity_date: 2026-12-30}
    - {balance: 10, tags: extended, start_date: 2025-06-30, original_maturity_date: 2026-07-01, maturity_date: 2026-12-30}
    - {balance: 100, tags: extended, start_date: 2025-06-30, maturity_date: 2026-12-30}
  expect: {"S63_I[1.4.1.C]": 110, "S71_I[6.2.A5]": 110}
