# Both groups of currencies, for every day of the month but the last.
table: daily_liquidity
title: {zh: 每日流动性, en: Daily liquidity}
citation: 数据接口 Extract contract, daily_liquidity
key: [date, currency_group]
branch: branch
by_branch: summed
columns:
  as_of: {type: date}
  date: {type: date}
  currency_group: {type: code, codes: [CNY, foreign]}
  # Yuan. G22's two totals without rows 1.4 and 2.3, then the two sides of its interbank netting.
  assets: {type: money}
  liabilities: {type: money}
  owed_to_us: {type: money}
  owed_by_us: {type: money}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
