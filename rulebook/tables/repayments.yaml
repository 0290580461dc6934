# A loan's rows, if it has any, total its balance less its overdue principal.
table: repayments
title: {zh: 还款计划, en: Repayment schedules}
citation: 数据接口 Extract contract, repayments
key: [loan_id, due_date]
branch: branch
may_be_empty: true
columns:
  as_of: {type: date}
  loan_id: {type: id, references: loans}
  due_date: {type: date}
  # In the loan's currency. Instalments within one column of G21 may be merged.
  principal: {type: money, moves: freely}
  # The loan's branch.
  branch: {type: id, optional: true, may_be_absent: true}
