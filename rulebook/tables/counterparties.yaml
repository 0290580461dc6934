# Governments and financial institutions. Everyone else is in `customers`.
table: counterparties
lookup: true
# Its checks read the customers' credit_code only to see that no counterparty has it too.
skill: {data_classes: [personal]}
title: {zh: 交易对手, en: Counterparties}
citation: 数据接口 Extract contract, counterparties
key: [counterparty_id]
columns:
  as_of: {type: date}
  counterparty_id: {type: id}
  name: {type: text}
  kind:
    type: code
    codes: [central_government, central_bank, policy_bank, local_government, commercial_bank, insurer,
            other_financial, overseas_bank]
  # The 统一社会信用代码.
  credit_code: {type: id}
  # Whether it is the bank's sponsor or its provincial union, whatever its kind.
  sponsor: {type: code, codes: [Y, N]}
