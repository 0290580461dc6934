# The generated bank of the six forms, which the tests and the benchmarks use too. generate.sql makes its tables.
period: 2026-09
size: 5000  # loans
tables: [customers, loans, disbursements, ledger, accounts, fx_rates]
owners:
  Credit systems: [customers, loans, disbursements]
  Finance: [ledger, accounts, fx_rates]
fault:
  says: a loan that is 120 days late is still classed as normal
  sql: |
    update loans set interest_days_overdue = 120
    where loan_id = (select min(loan_id) from loans where risk_class = 'normal' and balance > 0)
