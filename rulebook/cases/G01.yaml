- name: CNY is column A, other currencies are converted unrounded into B, and C is both
  accounts: [{g01_rows: 1}]
  ledger: [{account: 1, balance: 100}, {account: 1, currency: USD, balance: 0.01}]
  expect: {"G01[1.A]": 100, "G01[1.B]": 0.0712345678, "G01[1.C]": 100.0712345678}

- name: An account counts in every row above the one that holds it, and in none below
  accounts: [{g01_rows: 12.3.1}, {g01_rows: 12.3}]
  ledger: [{balance: 1}, {balance: 10}]
  expect: {"G01[12.3.1.C]": 1, "G01[12.3.C]": 11, "G01[12.C]": 11, "G01[25.C]": 11, "G01[12.1.C]": 0}

- name: A further row gets the account and passes it no further, and a row named twice counts once
  accounts: [{g01_rows: 13.1|13.9.1|63}, {g01_rows: 12.1|12.1a}, {g01_rows: 23.1|23}, {g01_rows: 11|4.1}]
  ledger: [{balance: 1}, {balance: 10}, {balance: 100}, {balance: 1000}]
  expect: {"G01[13.C]": 1, "G01[13.9.1.C]": 1, "G01[63.C]": 1, "G01[12.1a.C]": 10, "G01[12.1.C]": 10,
           "G01[23.C]": 100, "G01[4.1.C]": 1000, "G01[4.C]": 0, "G01[25.C]": 1111}

- name: Depreciation and allowances show as positive, and are netted from the totals
  accounts: [{g01_rows: 15}, {g01_rows: 16}, {g01_rows: 6|62}, {g01_rows: 24}]
  ledger: [{balance: 50}, {balance: -20}, {balance: 1000}, {balance: -5}]
  expect: {"G01[16.C]": 20, "G01[17.C]": 30, "G01[24.C]": 5, "G01[62.C]": 1000, "G01[25.C]": 1025}

- name: Liabilities and equity show credit as positive, so a loss is negative
  accounts: [{g01_rows: 29.5|61|64}, {g01_rows: 45}, {g01_rows: 50}, {g01_rows: 65}, {g01_rows: 57.1}]
  ledger: [{balance: -1000}, {balance: -100}, {balance: -10}, {balance: -5}, {balance: 2}]
  expect: {"G01[29.C]": 1000, "G01[61.C]": 1000, "G01[64.C]": 1000, "G01[49.C]": 1100, "G01[57.C]": -2,
           "G01[65.C]": 5, "G01[59.C]": 3, "G01[60.C]": 1113, "G01[25.C]": 0}

- name: Insurers' deposits are corporate deposits, and no part of row 29
  accounts: [{g01_rows: 26|61|64}, {g01_rows: 29.1|64}]
  ledger: [{balance: -1}, {balance: -10}]
  expect: {"G01[26.C]": 1, "G01[61.C]": 1, "G01[29.C]": 10, "G01[29.4.C]": 0}

- name: Any listed currency is converted into column B
  accounts: [{g01_rows: 1}]
  fx_rates: [{currency: GBP, rate: 9.5}, {currency: VND, rate: 0.00027123}]
  ledger: [{account: 1, currency: GBP, balance: 10}, {account: 1, currency: VND, balance: 10000}]
  expect: {"G01[1.A]": 0, "G01[1.B]": 97.7123}

- name: Foreign capital stands at historical rates, and row 65 takes the difference, so the sheet balances
  accounts: [{g01_rows: 1}, {g01_rows: 52}]
  ledger: [{currency: USD, balance: 100}, {currency: USD, balance: -100, historical_cny: -827.65}]
  expect: {"G01[52.B]": 827.65, "G01[52.C]": 827.65, "G01[65.B]": -115.304322, "G01[65.A]": 0,
           "G01[59.B]": 712.345678, "G01[60.B]": 712.345678, "G01[25.B]": 712.345678}

- name: With no historical amount, foreign capital takes the closing rate
  accounts: [{g01_rows: 52}]
  ledger: [{currency: USD, balance: -100}]
  expect: {"G01[52.B]": 712.345678, "G01[65.B]": 0, "G01[59.B]": 712.345678}

- name: Every equity row takes historical rates, with its sub-row, however the account names them
  accounts: [{g01_rows: 53}, {g01_rows: 66}, {g01_rows: 57.1}, {g01_rows: 57|57.1}, {g01_rows: 54}]
  fx_rates: [{currency: USD, rate: 7}]
  ledger:
    - {currency: USD, balance: -1, historical_cny: -6}
    - {currency: USD, balance: -10, historical_cny: -60}
    - {currency: USD, balance: -100, historical_cny: -600}
    - {currency: USD, balance: 1000, historical_cny: 6000}
    - {currency: USD, balance: 0, historical_cny: -0.5}
  expect: {"G01[53.B]": 6, "G01[66.B]": 60, "G01[57.1.B]": -5400, "G01[57.B]": -5400, "G01[54.B]": 0.5,
           "G01[65.B]": -889.5, "G01[59.B]": -6223}

- name: A historical amount changes nothing in yuan, in row 65 itself, or outside equity
  accounts: [{g01_rows: 52}, {g01_rows: 65}, {g01_rows: 50}, {g01_rows: 26}, {g01_rows: 15}]
  fx_rates: [{currency: CNY, rate: 1}, {currency: USD, rate: 7}]
  ledger:
    - {balance: -1, historical_cny: -2}
    - {currency: USD, balance: -1, historical_cny: -6}
    - {currency: USD, balance: -10, historical_cny: -60}
    - {currency: USD, balance: -100, historical_cny: -600}
    - {currency: USD, balance: 1000, historical_cny: 6000}
  expect: {"G01[52.A]": 1, "G01[65.C]": 7, "G01[50.B]": 70, "G01[26.B]": 700, "G01[15.B]": 7000, "G01[60.C]": 778}
