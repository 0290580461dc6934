- id: loans.floors
  version: 1
  name: {zh: 分类下限, en: Classification floors}
  meaning:
    zh: 逾期贷款至少为关注类。企业或单位在本行的贷款有 10% 以上为不良的，其全部贷款均为不良。
    en: >-
      An overdue loan is at least special mention. If more than 10% of the loans of an enterprise or organisation
      are non-performing, all of them are.
  citation: 《商业银行金融资产风险分类办法》（2023）
  reading:
    zh: 正常类贷款逾期超过 7 天则停止运行。逾期 7 天以内以及 10% 规则均有例外情形，故为问询。比例按折人民币余额计算。依据为公开的摘要，7 天未与正式文本核对。
    en: >-
      A normal loan more than 7 days overdue stops the run. One of up to 7 days, and the 10% rule, are queries,
      since both have exemptions. The share is of the balance in yuan. This follows published summaries, and the
      7 days have not been checked against the official text.
  uses: [loans.risk_class]
  in_force: {from: 2024-01-01}
  confirmed: shipped
