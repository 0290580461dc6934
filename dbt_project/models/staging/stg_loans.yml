sources:
  - name: snapshot
    schema: "{{ target.schema }}"
    tables: [{name: loans}]

models:
  - name: stg_loans
    description: The snapshot's loans, as rulebook/tables/loans.yaml describes them.
    versions: [{v: 2}]
    columns:
      - {name: loan_id, data_type: string}
      - {name: customer_id, data_type: string}
      - {name: branch, data_type: string}
      - {name: product, data_type: string}
      - {name: currency, data_type: string}
      - {name: balance, data_type: "decimal(18,2)"}
      - {name: risk_class, data_type: string}
      - {name: principal_days_overdue, data_type: bigint}
      - {name: interest_days_overdue, data_type: bigint}
      - {name: overdue_principal, data_type: "decimal(18,2)"}
      - {name: monthly_instalment, data_type: string}
      - {name: use_industry, data_type: string}
      - {name: region, data_type: string}
      - {name: security, data_type: string}
      - {name: acceptor, data_type: string}
      - {name: start_date, data_type: date}
      - {name: maturity_date, data_type: date}
      - {name: tags, data_type: string}
      - {name: bought_from_institution, data_type: string}
      - {name: merger_target, data_type: string}
      - {name: counter_guarantee, data_type: string}
      - {name: new_collateral_value, data_type: "decimal(18,2)"}
      - {name: agri_related, data_type: string}
      - {name: original_maturity_date, data_type: date}
