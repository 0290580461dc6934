form: M1
citation: Notes to M1, validation rules
checks:
  - {id: M1-001, rule: "[r0010]=[r0020]+[r0030] for all columns"}
  - {id: M1-002, rule: "[c0030]=[c0010]+[c0020] except row r0040"}
  - {id: M1-003, rule: "if [r0060]=0 then [r0010]=0"}
  - id: M1-004
    rule: "[r0030.c0030]<=[r0010.c0030]*15%; only in the solo scope"
    severity: query
    next_step: Explain why over 15% of the book is in arrears.
