form: M1
title: Mortgage lending
frequency: quarter
due_days: 28
unit: {en: GBP thousands, base: pounds, power: 3, places: 0}

fact: fct_mortgages
definition: mortgage_balance

columns:
  - {id: c0010, en: Owner-occupied, where: {purpose: owner_occupied}}
  - {id: c0020, en: Buy-to-let, where: {purpose: buy_to_let}}
  - {id: c0030, en: Total, total: "[c0010]+[c0020]"}

rows:
  - {id: r0010, en: Balances outstanding, measure: sum(balance), total: "[r0020]+[r0030]"}
  - {id: r0020, en: Performing, indent: 1, measure: sum(balance), definition: arrears, where: {months_in_arrears: {under: 3}}}
  - {id: r0030, en: In arrears, indent: 1, measure: sum(balance), definition: arrears, where: {months_in_arrears: {at_least: 3}}}
  - {id: r0040, en: Share in arrears (%), formula: "[r0030]/[r0010]", kind: percent, definition: arrears}
  - {id: r0050, en: Gross advances in the year to date, measure: sum(advanced_this_year), definition: gross_advances, accrues: year}
  - {id: r0060, en: Number of accounts, measure: count(account)}

citation: Notes to M1, validation rules
checks:
  - {id: M1-001, rule: "[r0010]=[r0020]+[r0030] for all columns"}
  - {id: M1-002, rule: "[c0030]=[c0010]+[c0020] except row r0040"}
  - {id: M1-003, rule: "if [r0060]=0 then [r0010]=0"}
  - id: M1-004
    rule: "[r0030.c0030]<=[r0010.c0030]*15%; only in the solo scope"
    severity: query
    next_step: Explain why over 15% of the book is in arrears.

definitions:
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
