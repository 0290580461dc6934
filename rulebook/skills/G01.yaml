- name: g01.cells
  version: 1.1.0
  kind: compute
  subject: G01
  in_force: {from: 2024-01-01}
  definitions:
    - currency.conversion@1
    - g01.mapping@1
    - g01.assets@1
    - g01.deductions@1
    - g01.liabilities@2
    - g01.equity@2
    - g01.totals@1
    - g01.deposits@1
    - g01.loans@1
    - g01.interest_bearing@1
    - g01.bonds@1
    - g01.group@1
    - g01.gold@1
  allow: {actions: [read_snapshot, run_sql], tables: [ledger, accounts, fx_rates], data_classes: [internal]}
  lookups: [accounts, fx_rates]

- name: g01.checks
  version: 1.1.0
  kind: check_cells
  subject: G01
  in_force: {from: 2024-01-01}
  allow: {actions: [read_cells]}
