sources:
  - name: snapshot
    schema: "{{ target.schema }}"
    tables: [{name: disbursements}]

models:
  - name: stg_disbursements
    description: The snapshot's disbursements, as rulebook/tables/disbursements.yaml describes them.
    versions: [{v: 2}]
    columns:
      - {name: disbursement_id, data_type: string}
      - {name: loan_id, data_type: string}
      - {name: customer_id, data_type: string}
      - {name: drawn_on, data_type: date}
      - {name: maturity_date, data_type: date}
      - {name: product, data_type: string}
      - {name: region, data_type: string}
      - {name: security, data_type: string}
      - {name: amount_cny, data_type: "decimal(18,2)"}
      - {name: annual_rate, data_type: "decimal(16,8)"}
      - {name: size_then, data_type: string}
      - {name: credit_line_then, data_type: "decimal(18,2)"}
      - {name: tags, data_type: string}
      - {name: agri_related, data_type: string}
