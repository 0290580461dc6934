- name: mortgages.inputs
  version: 1.0.0
  kind: check_inputs
  subject: mortgages
  in_force: {from: 2025-04-01}
  allow: {actions: [read_snapshot, run_sql], tables: [mortgages], data_classes: [internal]}

- name: m1.cells
  version: 1.0.0
  kind: compute
  subject: M1
  in_force: {from: 2025-04-01}
  definitions: [mortgage_balance@1, arrears@1, gross_advances@1]
  allow: {actions: [read_snapshot, run_sql], tables: [mortgages], data_classes: [internal]}

- name: m1.checks
  version: 1.0.0
  kind: check_cells
  subject: M1
  in_force: {from: 2025-04-01}
  allow: {actions: [read_cells]}
