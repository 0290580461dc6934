# Every movement from 1 January to the period's end.
table: provision_movements
title: {zh: 减值准备变动, en: Movements in provisions}
citation: 数据接口 Extract contract, provision_movements
key: [movement_id]
branch: branch
may_be_empty: true
accrues: year
columns:
  movement_id: {type: id}
  date: {type: date}
  category: {type: code, codes: [loans, amortised_cost, other]}
  kind: {type: code, codes: [charge, write_off, sale, recovery, other]}
  # Yuan. Only a charge or an other movement may be negative.
  amount: {type: money}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
