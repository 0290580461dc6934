models:
  - name: fct_business_loans
    description: Each domestic business loan, with its customer's size and credit line today.
    versions: [{v: 2}]
    columns:
      - {name: loan_id, data_type: string, constraints: &required [{type: not_null}]}
      - {name: customer_id, data_type: string, constraints: *required}
      - {name: branch, data_type: string, constraints: *required}
      - {name: product, data_type: string, constraints: *required}
      - {name: risk_class, data_type: string, constraints: *required}
      - {name: days_overdue, data_type: bigint, constraints: *required}
      - name: secured_by
        data_type: string
        constraints: *required
        config: {meta: {codes: [credit, guarantee, collateral, bill]}}
      - {name: acceptor, data_type: string, constraints: *required}
      - {name: is_long_term, data_type: boolean, constraints: *required}
      - {name: industry_of_use, data_type: string, constraints: *required}
      - {name: is_renewal, data_type: boolean, constraints: *required}
      - {name: is_revolving, data_type: boolean, constraints: *required}
      - {name: is_startup, data_type: boolean, constraints: *required}
      - {name: is_green, data_type: boolean, constraints: *required}
      - {name: is_gov_guarantee, data_type: boolean, constraints: *required}
      - {name: is_related_guarantee, data_type: boolean, constraints: *required}
      - {name: is_new_collateral, data_type: boolean, constraints: *required}
      - {name: is_tax_link, data_type: boolean, constraints: *required}
      - {name: is_strategic, data_type: boolean, constraints: *required}
      - {name: is_tech_upgrade, data_type: boolean, constraints: *required}
      - {name: has_counter_guarantee, data_type: boolean, constraints: *required}
      - {name: is_agri, data_type: boolean, constraints: *required}
      - {name: is_collective, data_type: boolean, constraints: *required}
      - {name: is_cooperative, data_type: boolean, constraints: *required}
      - {name: is_sci_tech, data_type: boolean, constraints: *required}
      - {name: is_specialised, data_type: boolean, constraints: *required}
      - {name: is_farmer, data_type: boolean, constraints: *required}
      - {name: is_disabled, data_type: boolean, constraints: *required}
      - name: segment
        data_type: string
        constraints: *required
        description: An enterprise's size today, or anyone else's kind.
        config: {meta: {codes: [large, medium, small, micro, organisation, sole_proprietor, business_owner, individual]}}
      - name: placed_segment
        data_type: string
        constraints: *required
        description: The segment that S71 places the row by.
        config: {meta: {codes: [large, medium, small, micro, organisation, sole_proprietor, business_owner, individual]}}
      - {name: credit_line, data_type: "decimal(18,2)", constraints: *required}
      - name: line_band
        data_type: string
        constraints: *required
        description: S71's band of credit line.
        config: {meta: {codes: ["1", "2", "3", "4", above]}}
      - {name: amount, data_type: "decimal(38,10)", constraints: *required}
      - name: new_collateral_amount
        data_type: "decimal(38,10)"
        constraints: *required
        description: The amount of a loan with new kinds of collateral, up to their value where that is given.
