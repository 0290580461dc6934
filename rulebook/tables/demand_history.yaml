# Earlier month ends, of which the latest eleven are required.
table: demand_history
title: {zh: 活期存款历史余额, en: History of demand deposits}
citation: 数据接口 Extract contract, demand_history
key: [date]
branch: branch
by_branch: summed
columns:
  as_of: {type: date}
  date: {type: date}
  # Yuan. They are G21's rows 3.5.2 and 3.2.2.
  demand_deposits: {type: money}
  demand_interbank: {type: money}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
