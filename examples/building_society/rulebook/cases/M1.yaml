- name: An account is in arrears once three payments are overdue
  mortgages: [{months_in_arrears: 2}, {months_in_arrears: 3, balance: 20000}]
  expect: {"M1[r0020.c0030]": 80000, "M1[r0030.c0030]": 20000}

- name: The year's advances start on 1 April
  mortgages: [{advanced_on: 2026-03-31}, {advanced_on: 2026-04-01, advanced: 150000}]
  expect: {"M1[r0050.c0030]": 150000}
