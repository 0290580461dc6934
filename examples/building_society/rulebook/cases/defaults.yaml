period: FYE2027-03-Q1
columns:
  mortgages: {account: "{n}", purpose: owner_occupied, advanced_on: 2020-06-01, advanced: 100000, balance: 80000, months_in_arrears: 0}
