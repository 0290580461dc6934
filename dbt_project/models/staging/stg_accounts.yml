sources:
  - name: snapshot
    schema: "{{ target.schema }}"
    tables: [{name: accounts}]

models:
  - name: stg_accounts
    description: The snapshot's accounts, as rulebook/tables/accounts.yaml describes them.
    versions: [{v: 1}]
    columns:
      - {name: account, data_type: string}
      - {name: g01_rows, data_type: string}
      - {name: inter_branch, data_type: string}
