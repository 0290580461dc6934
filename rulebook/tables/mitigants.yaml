table: mitigants
title: {zh: 风险缓释, en: Credit risk mitigants}
citation: 数据接口 Extract contract, mitigants
key: [mitigant_id]
branch: branch
may_be_empty: true
columns:
  as_of: {type: date}
  mitigant_id: {type: id}
  # The item_id of an off-balance item, or the loan_id of a loan that is not a bill.
  exposure_id: {type: id}
  # The guarantor, or the issuer of the pledged paper. Blank for margin and the bank's own deposits.
  counterparty_id: {type: id, optional: true, references: counterparties}
  # Yuan.
  amount: {type: money}
  maturity_date: {type: date, optional: true, moves: freely}
  # The exposure's branch.
  branch: {type: id, optional: true, may_be_absent: true}
