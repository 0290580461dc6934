form: G01_II
title: {zh: 贷款质量五级分类情况简表, en: Loan quality in brief}
scopes:
  domestic: {frequency: month, due_days: 6}
  consolidated: {frequency: quarter, due_days: 40}
  branch: {frequency: month, due_days: 6}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_loans
measure: sum(amount)
definition: loans.risk_class

columns:
  - {id: A, zh: 本外币合计, en: All currencies}

rows:
  - {id: 1, zh: 各项贷款, en: All loans, definition: loans.amount, total: "[1.1]+[1.2]"}
  - {id: 1.1, zh: 正常贷款, en: Performing, where: {risk_class: [normal, special_mention]}, total: "[1.1.1]+[1.1.2]"}
  - {id: 1.1.1, zh: 正常类, en: Normal, where: {risk_class: normal}}
  - {id: 1.1.2, zh: 关注类, en: Special mention, where: {risk_class: special_mention}}
  - {id: 1.2, zh: 不良贷款, en: Non-performing, where: {risk_class: [substandard, doubtful, loss]},
     total: "[1.2.1]+[1.2.2]+[1.2.3]"}
  - {id: 1.2.1, zh: 次级类, en: Substandard, where: {risk_class: substandard}}
  - {id: 1.2.2, zh: 可疑类, en: Doubtful, where: {risk_class: doubtful}}
  - {id: 1.2.3, zh: 损失类, en: Loss, where: {risk_class: loss}}
  - {id: 2, zh: 逾期贷款, en: Overdue loans, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 0}}}
  - {id: 2.1, zh: 逾期60天以上贷款, en: Over 60 days, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 60}}}
  - {id: 2.2, zh: 逾期90天以上贷款, en: Over 90 days, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 90}}}
