sources:
  - name: snapshot
    schema: "{{ target.schema }}"
    tables: [{name: mortgages}, {name: reporting_period}]

models:
  - name: fct_mortgages
    description: Each mortgage account, with what was advanced on it in this fiscal year.
    config: {materialized: table, contract: {enforced: true}}
    versions: [{v: 1}]
    columns:
      - {name: account, data_type: string, constraints: &required [{type: not_null}]}
      - {name: purpose, data_type: string, constraints: *required}
      - {name: months_in_arrears, data_type: bigint, constraints: *required}
      - {name: balance, data_type: "decimal(18,2)", constraints: *required}
      - {name: advanced_this_year, data_type: "decimal(18,2)", constraints: *required}
