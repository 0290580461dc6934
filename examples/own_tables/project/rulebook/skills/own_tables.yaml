- name: loans.stage
  version: 1.0.0
  kind: stage
  subject: loans
  in_force: &since {from: 2024-01-01}
  models: {own_loans: 1}
  allow:
    actions: &query [read_snapshot, run_sql]
    tables: [contracts, products, gradings, pledges, labels]
    data_classes: [internal]

- name: ledger.stage
  version: 1.0.0
  kind: stage
  subject: ledger
  in_force: *since
  models: {own_ledger: 1}
  allow: {actions: *query, tables: [trial_balance], data_classes: [internal]}
