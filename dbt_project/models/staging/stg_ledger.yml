sources:
  - name: snapshot
    schema: "{{ target.schema }}"
    tables: [{name: ledger}]

models:
  - name: stg_ledger
    description: The snapshot's ledger, as rulebook/tables/ledger.yaml describes them.
    versions: [{v: 2}]
    columns:
      - {name: account, data_type: string}
      - {name: currency, data_type: string}
      - {name: balance, data_type: "decimal(18,2)"}
      - {name: historical_cny, data_type: "decimal(18,2)"}
