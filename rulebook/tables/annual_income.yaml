# The last three complete years are required. A December return counts its own year.
table: annual_income
title: {zh: 年度收入, en: Annual income}
citation: 数据接口 Extract contract, annual_income
key: [year]
branch: branch
by_branch: summed
columns:
  as_of: {type: date}
  year: {type: integer}
  # Yuan, with losses negative.
  net_interest: {type: money}
  net_fees: {type: money}
  trading_gains: {type: money}
  securities_gains: {type: money}
  # The part of securities_gains that came from selling securities of the banking book.
  banking_book_sales: {type: money}
  other_income: {type: money}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
