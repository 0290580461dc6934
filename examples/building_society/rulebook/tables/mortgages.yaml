table: mortgages
title: Mortgage accounts
citation: Notes to M1, paragraph 1
key: [account]
columns:
  account: {type: id}
  purpose: {type: code, codes: [owner_occupied, buy_to_let]}
  advanced_on: {type: date}
  advanced: {type: money}
  balance: {type: money}
  months_in_arrears: {type: integer}
