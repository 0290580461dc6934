# Tags and optional columns that are out of their context, and the amounts that only some banks give.
- name: Row 29.4 is queried wherever an account names it, and a deposit must feed row 61
  accounts: [{g01_rows: 26|61|64}, {g01_rows: 29.4|64}, {g01_rows: 26|29.4|61}, {g01_rows: 34|64}, {g01_rows: 29.1|64}]
  stops: {accounts.g01_rows.insurers: [2, 3], accounts.g01_rows.deposits: [4]}

- name: Foreign equity with no historical amount is queried, unless it nets to zero
  accounts: [{g01_rows: 52}, {g01_rows: 53}, {g01_rows: 57|57.1}, {g01_rows: 57|57.1}, {g01_rows: 65}, {g01_rows: 54}]
  ledger:
    - {currency: USD, balance: -1}
    - {currency: USD, balance: -1, historical_cny: -7}
    - {currency: USD, balance: -5}
    - {currency: USD, balance: 5}
    - {currency: USD, balance: -1}
    - {balance: -1}
  stops: {ledger.historical_cny.given: [1]}

- name: A historical amount has the sign of the balance, and is between half and twice its closing value
  accounts: [{g01_rows: 52}, {g01_rows: 52}, {g01_rows: 52}, {g01_rows: 52}, {g01_rows: 52}, {g01_rows: 26}]
  fx_rates: [{currency: USD, rate: 7}]
  ledger:
    - {currency: USD, balance: -100, historical_cny: -350}
    - {currency: USD, balance: -100, historical_cny: -349.99}
    - {currency: USD, balance: -100, historical_cny: -1400}
    - {currency: USD, balance: -100, historical_cny: -1400.01}
    - {currency: USD, balance: -100, historical_cny: 700}
    - {currency: USD, balance: -100, historical_cny: 0}
  stops: {ledger.historical_cny.near_closing: [2, 4, 5], ledger.historical_cny.unit: []}

- name: A historical amount that is over 50 times out is in another unit
  accounts: [{g01_rows: 52}]
  fx_rates: [{currency: USD, rate: 7}, {currency: EUR, rate: 8}, {currency: GBP, rate: 9}]
  ledger:
    - {account: 1, currency: USD, balance: -100, historical_cny: -14}
    - {account: 1, currency: EUR, balance: -100, historical_cny: -15.99}
    - {account: 1, currency: GBP, balance: -100, historical_cny: -45000.01}
  stops: {ledger.historical_cny.unit: [EUR, GBP]}

- name: A tag of security needs that security, and a related party must be the only guarantor
  loans:
    - {security: guarantee|collateral, tags: gov_guarantee|new_collateral}
    - {security: credit, tags: gov_guarantee}
    - {security: collateral, tags: related_guarantee}
    - {security: guarantee, tags: new_collateral}
    - {security: guarantee, tags: gov_guarantee|related_guarantee}
    - {}
  stops: {loans.tags.security: [2, 3, 4, 5]}

- name: Only trade paper and rediscount are bought from an institution
  loans:
    - {product: trade_finance, bought_from_institution: Y}
    - {product: discount, bought_from_institution: Y}
    - {product: rediscount, bought_from_institution: N}
    - {bought_from_institution: N}
  stops: {loans.bought_from_institution.product: [2, 3]}

- name: A merger's target and a collateral's value need their tags
  loans:
    - {tags: merger|new_collateral, merger_target: overseas, new_collateral_value: 1}
    - {merger_target: overseas}
    - {tags: merger, new_collateral_value: 1}
    - {new_collateral_value: 0}
  stops: {loans.tags.particulars: [2, 3]}

- name: New collateral is worth at least 1% of its loan, and never less than nothing
  loans:
    - {tags: new_collateral, new_collateral_value: 1}
    - {tags: new_collateral, new_collateral_value: 0.99}
    - {new_collateral_value: -0.01}
    - {tags: new_collateral}
  stops: {loans.new_collateral_value.slight: [2], loans.new_collateral_value.not_negative: [3], loans.new_collateral_value.unit: []}

- name: Three valuations that come to 0.2% of their loans may be in yuan
  loans: [{new_collateral_value: 0.2}, {new_collateral_value: 0.2}, {new_collateral_value: 0.2}]
  stops: {loans.new_collateral_value.unit: []}

- name: Three that come to less are in another unit
  loans: [{new_collateral_value: 0.2}, {new_collateral_value: 0.2}, {new_collateral_value: 0.19}]
  stops: {loans.new_collateral_value.unit: [3]}

- name: A firm's tags are for enterprises, and a person's for persons
  customers:
    - {tags: agri|cooperative|sci_tech}
    - {kind: organisation, tags: agri|collective}
    - {kind: sole_proprietor, tags: specialised}
    - {tags: farmer}
    - {kind: individual, tags: farmer|disabled}
    - {tags: collective}
    - {tags: agri|collective|cooperative}
  stops: {customers.tags.kind: [2, 3, 4], customers.tags.rural: [6, 7]}

- name: A drawdown is agricultural exactly when its loan is
  loans: [{agri_related: Y}, {agri_related: Y}, {agri_related: N}, {}]
  disbursements: [{agri_related: Y}, {}, {agri_related: Y}, {}, {agri_related: Y}]
  stops: {disbursements.agri_related.as_loan: [2, 3]}

- name: An original maturity lies within the term, and only a firm borrows for a merger or on overdraft
  loans:
    - {start_date: 2025-01-10, maturity_date: 2027-01-10, original_maturity_date: 2025-01-10, tags: merger|overdraft}
    - {start_date: 2025-01-10, maturity_date: 2027-01-10, original_maturity_date: 2025-01-11, product: auto, tags: overdraft}
    - {start_date: 2025-01-10, maturity_date: 2027-01-10, original_maturity_date: 2027-01-10, product: personal_business, tags: merger}
    - {start_date: 2025-01-10, maturity_date: 2027-01-10, original_maturity_date: 2027-01-11}
  stops: {loans.original_maturity_date.within_term: [1, 4], loans.tags.product: [2, 3]}
