models:
  - name: fct_loans
    description: Each loan, in yuan and unrounded.
    versions: [{v: 2}]
    columns:
      - {name: loan_id, data_type: string, constraints: &required [{type: not_null}]}
      - {name: customer_id, data_type: string, constraints: *required}
      - {name: branch, data_type: string, constraints: *required}
      - {name: product, data_type: string, constraints: *required}
      - {name: currency, data_type: string, constraints: *required}
      - {name: region, data_type: string, constraints: *required}
      - {name: risk_class, data_type: string, constraints: *required}
      - {name: days_overdue, data_type: bigint, constraints: *required}
      - {name: is_consumer, data_type: boolean, constraints: *required}
      - name: secured_by
        data_type: string
        constraints: *required
        config: {meta: {codes: [credit, guarantee, collateral, bill]}}
      - {name: acceptor, data_type: string, constraints: *required}
      - {name: is_long_term, data_type: boolean, constraints: *required}
      - {name: industry_of_use, data_type: string, constraints: *required}
      - {name: tags, data_type: string, constraints: *required}
      - {name: is_extended, data_type: boolean, constraints: *required}
      - {name: is_merger, data_type: boolean, constraints: *required}
      - name: merger_target
        data_type: string
        constraints: *required
        description: Where a merger's target is or, if the table does not say, where the money is used.
      - {name: has_counter_guarantee, data_type: boolean, constraints: *required}
      - name: agri_related
        data_type: string
        constraints: *required
        description: The loan's own flag, or "none". The customer's tag is not yet taken into account.
        config: {meta: {codes: ["Y", "N", none]}}
      - name: sector
        data_type: string
        constraints: *required
        description: The one detail row of G11_I that holds the loan, as a division, a product, "bought_paper" or "overseas".
        config:
          meta:
            codes: ["01", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11", "12", "13", "14", "15", "16",
                    "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31", "32",
                    "33", "34", "35", "36", "37", "38", "39", "40", "41", "42", "43", "44", "45", "46", "47", "48",
                    "49", "50", "51", "52", "53", "54", "55", "56", "57", "58", "59", "60", "61", "62", "63", "64",
                    "65", "66", "67", "68", "69", "70", "71", "72", "73", "74", "75", "76", "77", "78", "79", "80",
                    "81", "82", "83", "84", "85", "86", "87", "88", "89", "90", "91", "92", "93", "94", "95", "96",
                    "97", credit_card, auto, mortgage, student, other_consumer, rediscount, bought_paper, overseas]
      - {name: amount, data_type: "decimal(38,10)", constraints: *required}
      - {name: overdue_amount, data_type: "decimal(38,10)", constraints: *required}
      - name: new_collateral_amount
        data_type: "decimal(38,10)"
        constraints: *required
        description: The amount of a loan with new kinds of collateral, up to their value where that is given.
