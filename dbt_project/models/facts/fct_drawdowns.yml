models:
  - name: fct_drawdowns
    description: Each domestic business drawdown this year. S71 places it by the size and credit line of that day.
    versions: [{v: 2}]
    columns:
      - {name: disbursement_id, data_type: string, constraints: &required [{type: not_null}]}
      - {name: customer_id, data_type: string, constraints: *required}
      - {name: product, data_type: string, constraints: *required}
      - name: secured_by
        data_type: string
        constraints: *required
        config: {meta: {codes: [credit, guarantee, collateral, bill]}}
      - {name: is_long_term, data_type: boolean, constraints: *required}
      - {name: is_renewal, data_type: boolean, constraints: *required}
      - {name: is_revolving, data_type: boolean, constraints: *required}
      - {name: is_startup, data_type: boolean, constraints: *required}
      - {name: is_tax_link, data_type: boolean, constraints: *required}
      - {name: is_overdraft, data_type: boolean, constraints: *required}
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
      - name: line_band
        data_type: string
        constraints: *required
        description: S71's band of credit line.
        config: {meta: {codes: ["1", "2", "3", "4", above]}}
      - name: customer_in_band
        data_type: string
        constraints: *required
        description: Counts a customer once in each band that it drew in.
      - {name: amount, data_type: "decimal(18,2)", constraints: *required}
      - {name: annual_interest, data_type: "decimal(38,10)", constraints: *required}
