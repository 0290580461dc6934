models:
  - name: stg_own_customers
    description: >-
      The customers that the entity manages. A branch sees every customer, and reads (other) as the branch of the rest.
    versions: [{v: 1}]
    columns:
      - {name: customer_id, data_type: string}
