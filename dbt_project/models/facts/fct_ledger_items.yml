models:
  - name: fct_ledger_items
    description: >-
      Each ledger balance in yuan, once for every G01 row that it counts in. Equity that is given at historical rates
      counts in row 65 too, with its difference from the closing rate.
    versions: [{v: 2}]
    columns:
      - {name: account, data_type: string, constraints: &required [{type: not_null}]}
      - {name: currency, data_type: string, constraints: *required}
      - name: item
        data_type: string
        constraints: *required
        config:
          meta:
            codes: ["1", "2", "3", "4", "4.1", "4.2", "4.3", "4.4", "4.5", "4.6", "5", "6", "7", "8", "10", "10.1",
                    "10.2", "10.3", "10.4", "10.5", "10.6", "11", "12", "12.1", "12.2", "12.3", "12.3.1", "13",
                    "13.1", "13.2", "13.3", "13.4", "13.5", "13.6", "13.7", "13.8", "13.9.1", "13.9.2", "13.9.3",
                    "13.9.4", "14", "15", "16", "17", "18", "19", "20", "21", "22", "23", "23.1", "23.2", "23.3",
                    "23.4", "24", "25", "26", "27", "28", "29", "29.1", "29.2", "29.3", "29.4", "29.5", "29.6", "30",
                    "30.1", "30.2", "30.3", "30.4", "30.5", "30.6", "31", "31.1", "31.2", "31.3", "31.4", "31.5",
                    "31.6", "31.7", "31.8", "31.9.1", "31.9.2", "31.9.3", "31.9.4", "32", "33", "34", "36", "37",
                    "38", "40", "41", "43", "44", "45", "46", "47", "47.1", "47.2", "48", "49", "50", "52", "53",
                    "66", "65", "54", "55", "56", "57", "57.1", "59", "60", "61", "62", "63", "64", "12.1a", "12.1b",
                    "12.1c", "12.1d", "12.1e"]
      - {name: debit, data_type: "decimal(38,10)", constraints: *required, description: Positive for a debit balance.}
      - {name: credit, data_type: "decimal(38,10)", constraints: *required, description: Positive for a credit balance.}
