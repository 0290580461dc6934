# The generated bank of the quick start and of `bythebook demo`. The scripts in this folder make its tables.
period: 2026-09
size: 4000  # loans, roughly
tables: [accounts, annual_income, business_days, capital_items, counterparties, customers, daily_balances,
         daily_liquidity, demand_history, deposits, disbursements, disposals, fx_rates, interbank, ledger,
         ledger_maturities, loans, mitigants, off_balance, provision_movements, repayments, required_reserves,
         securities]
owners:
  Credit systems: [customers, loans, disbursements, disposals, mitigants, off_balance, repayments]
  Core banking: [business_days, daily_balances, demand_history, deposits]
  Treasury: [counterparties, daily_liquidity, interbank, required_reserves, securities]
  Finance: [accounts, annual_income, capital_items, fx_rates, ledger, ledger_maturities, provision_movements]
opening: 2025-12
history: history  # tests/pack/remake_history.py makes it
fault:
  says: a loan that is 120 days late is still classed as normal
  sql: |
    update loans set interest_days_overdue = 120
    where loan_id = (select min(loan_id) from loans where risk_class = 'normal' and balance > 0)
