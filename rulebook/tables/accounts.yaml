table: accounts
lookup: true
title: {zh: 科目, en: Accounts}
citation: 数据接口 Extract contract, accounts
key: [account]
# The mapping is a definition: a change since the last edition is shown with the money that it moves.
defines:
  columns: [g01_rows, g04_rows, inter_branch]
  unit: {zh: 元, en: yuan}
  money: |
    select ledger.account, sum(cast(ledger.balance as decimal(20, 2)) * fx_rates.rate) as money
    from ledger
    inner join fx_rates on fx_rates.currency = ledger.currency
    group by ledger.account
columns:
  account: {type: id}
  name: {type: text}
  # The G01 row that holds the account, then any "of which" or memo rows that it also feeds.
  g01_rows:
    type: list
    codes: [1, 2, 3, 4, 4.1, 4.2, 4.3, 4.4, 4.5, 4.6, 5, 6, 7, 8, 10, 10.1, 10.2, 10.3, 10.4, 10.5, 10.6, 11,
            12, 12.1, 12.2, 12.3, 12.3.1, 13, 13.1, 13.2, 13.3, 13.4, 13.5, 13.6, 13.7, 13.8, 13.9.1, 13.9.2,
            13.9.3, 13.9.4, 14, 15, 16, 18, 19, 20, 21, 22, 23, 23.1, 23.2, 23.3, 23.4, 24, 26, 27, 28, 29,
            29.1, 29.2, 29.3, 29.4, 29.5, 29.6, 30, 30.1, 30.2, 30.3, 30.4, 30.5, 30.6, 31, 31.1, 31.2, 31.3,
            31.4, 31.5, 31.6, 31.7, 31.8, 31.9.1, 31.9.2, 31.9.3, 31.9.4, 32, 33, 34, 36, 37, 38, 40, 41, 43,
            44, 45, 46, 47, 47.1, 47.2, 48, 50, 52, 53, 66, 65, 54, 55, 56, 57, 57.1, 61, 62, 63, 64, 12.1a,
            12.1b, 12.1c, 12.1d, 12.1e]
  # The rows of G04 that it feeds, and those of G04_I after `I.`. An "of which" row passes nothing to its parent.
  g04_rows:
    type: list
    optional: true
    may_be_absent: unless_read
    codes: [1.1.1, 1.1.2, 1.1.3, 1.1.4, 1.1.4.1, 1.1.4.2, 1.1.5, 1.2.1, 1.2.2, 1.2.3, 1.2.4, 1.2.5, 2.1, 2.2,
            3.1, 3.2, 3.3, 3.4, 3.5, 4, 5, 6, 7, 8.1, 8.1.1, 8.2, 8.3, 9.1, 9.1.1, 9.2, 10.1, 11.1, 12,
            I.1, I.1.1, I.1.2, I.1.3, I.1.4, I.1.5]
  # Y for an account of claims between the bank's own branches. Their net goes to G01 row 23 or 47, by its sign.
  inter_branch: {type: code, optional: true, may_be_absent: true, codes: [Y, N]}
