- name: accounts.inputs
  version: 1.1.0
  kind: check_inputs
  subject: accounts
  in_force: &since {from: 2024-01-01}
  allow: {actions: &query [read_snapshot, run_sql], tables: [accounts, ledger, fx_rates], data_classes: [internal]}

- name: customers.inputs
  version: 1.1.0
  kind: check_inputs
  subject: customers
  in_force: *since
  definitions: [customers.size@1]
  # The name is read only to see that it is not blank.
  allow: {actions: *query, tables: [customers], data_classes: [internal, personal]}

- name: disbursements.inputs
  version: 1.1.0
  kind: check_inputs
  subject: disbursements
  in_force: *since
  allow: {actions: *query, tables: [disbursements, customers, loans, fx_rates], data_classes: [internal]}

- name: fx_rates.inputs
  version: 1.1.0
  kind: check_inputs
  subject: fx_rates
  in_force: *since
  allow: {actions: *query, tables: [fx_rates], data_classes: [internal]}

- name: ledger.inputs
  version: 1.1.0
  kind: check_inputs
  subject: ledger
  in_force: *since
  allow: {actions: *query, tables: [ledger, accounts, fx_rates], data_classes: [internal]}

- name: loans.inputs
  version: 1.1.0
  kind: check_inputs
  subject: loans
  in_force: *since
  definitions: [currency.conversion@1, loans.amount@1, loans.risk_class@1, loans.floors@1]
  allow: {actions: *query, tables: [loans, customers, fx_rates], data_classes: [internal]}
