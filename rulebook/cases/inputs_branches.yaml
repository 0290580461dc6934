- name: Each branch's ledger balances by itself, and not only the bank's
  ledger:
    - {branch: "01", balance: 5}
    - {branch: "02", balance: -5}
    - {branch: "03", balance: 7}
    - {branch: "03", balance: -7}
  stops: {ledger.balances: [], ledger.balances.by_branch: ["01", "02"]}

- name: A historical amount that one branch gives is needed from each that has a balance
  ledger:
    - {account: "4001", currency: USD, branch: "01", balance: -10, historical_cny: -65}
    - {account: "4001", currency: USD, branch: "02", balance: -10}
    - {account: "4002", currency: USD, branch: "01", balance: -10, historical_cny: -65}
    - {account: "4002", currency: USD, branch: "02", balance: 0}
    - {account: "4003", currency: USD, branch: "02", balance: -10}
  stops: {ledger.historical_cny.every_branch: ["4001"]}

- name: What the branches owe one another nets to zero in each currency
  accounts: [{account: "3001", inter_branch: Y}, {account: "1001"}]
  ledger:
    - {account: "3001", branch: "01", balance: 5}
    - {account: "3001", branch: "02", balance: -5}
    - {account: "1001", branch: "02", balance: 9}
    - {account: "3001", branch: "01", currency: USD, balance: 0.01}
  stops: {ledger.inter_branch.nets: [USD]}

- name: A branch gives every day and year that another does
  daily_balances: &days
    - {branch: "01", date: 2026-07-31}
    - {branch: "01", date: 2026-08-31}
    - {branch: "02", date: 2026-08-31}
  daily_liquidity: *days
  demand_history: *days
  annual_income: [{branch: "01", year: 2024}, {branch: "01", year: 2025}, {branch: "02", year: 2025}]
  stops:
    daily_balances.complete.by_branch: ["02"]
    daily_liquidity.complete.by_branch: ["02"]
    demand_history.complete.by_branch: ["02"]
    annual_income.complete.by_branch: ["02"]
