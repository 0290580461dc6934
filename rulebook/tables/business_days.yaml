# The bank's exceptions to a week of Monday to Friday.
table: business_days
lookup: true
title: {zh: 营业日, en: Business days}
citation: 数据接口 Extract contract, business_days
key: [date]
may_be_empty: true
columns:
  as_of: {type: date}
  date: {type: date}
  open: {type: code, codes: [Y, N]}
