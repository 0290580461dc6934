- name: g11_i.cells
  version: 1.1.0
  kind: compute
  subject: G11_I
  in_force: {from: 2024-01-01}
  definitions:
    - currency.conversion@1
    - loans.amount@1
    - loans.risk_class@1
    - loans.overdue@1
    - loans.region@1
    - loans.industry@2
    - loans.consumer@1
    - loans.card_dsr@1
    - loans.bought@2
    - loans.personal_business@1
    - loans.restructured@1
    - loans.extended@1
    - loans.merger@2
  allow: {actions: [read_snapshot, run_sql], tables: [loans, customers, fx_rates], data_classes: [internal]}
  lookups: [customers, fx_rates]

- name: g11_i.checks
  version: 1.0.0
  kind: check_cells
  subject: G11_I
  in_force: {from: 2024-01-01}
  allow: {actions: [read_cells]}
