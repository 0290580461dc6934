# The manifests that examples/berka implies, written out, so that a test can edit them.
- name: loans.inputs
  version: 1.0.0
  kind: check_inputs
  subject: loans
  in_force: {from: 1993-01-01}
  allow: {actions: [read_snapshot, run_sql], tables: [loans], data_classes: [internal]}

- name: l1.cells
  version: 1.0.1
  kind: compute
  subject: L1
  in_force: {from: 1993-01-01}
  definitions: [granted@1, status@1]
  allow: {actions: [read_snapshot, run_sql], tables: [loans], data_classes: [internal]}

- name: l1.checks
  version: 1.0.0
  kind: check_cells
  subject: L1
  in_force: {from: 1993-01-01}
  allow: {actions: [read_cells]}
