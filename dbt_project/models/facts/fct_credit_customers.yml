models:
  - name: fct_credit_customers
    description: Each customer that has a credit line or is a borrower.
    versions: [{v: 2}]
    columns:
      - {name: customer_id, data_type: string, constraints: &required [{type: not_null}]}
      - name: segment
        data_type: string
        constraints: *required
        description: An enterprise's size today, or anyone else's kind.
        config: {meta: {codes: [large, medium, small, micro, organisation, sole_proprietor, business_owner, individual]}}
      - {name: is_tax_link, data_type: boolean, constraints: *required}
