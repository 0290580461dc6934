- id: mortgage_balance
  version: 1
  name: Mortgage balances
  meaning: The capital outstanding at the period's end on loans that are secured on homes, before any provision.
  citation: Notes to M1, paragraph 1
  in_force: {from: 2025-04-01}
  confirmed: shipped

- id: arrears
  version: 1
  name: Balances in arrears
  meaning: The whole balance of each account on which three monthly payments or more are overdue.
  citation: Notes to M1, paragraph 2
  uses: [mortgage_balance]
  in_force: {from: 2025-04-01}
  confirmed: shipped

- id: gross_advances
  version: 1
  name: Gross advances
  meaning: The amounts lent from the first day of the society's financial year to the period's end.
  citation: Notes to M1, paragraph 3
  in_force: {from: 2025-04-01}
  confirmed: shipped
