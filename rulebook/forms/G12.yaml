form: G12
title: {zh: 贷款质量迁徙情况表, en: Migration of loan quality}
scopes:
  legal_entity: {frequency: month, due_days: 13}
  branch: {frequency: month, due_days: 13}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

across_branches:
  - rows: [2]
    reason:
      zh: 本年发放后转到其他机构的贷款，在发放机构计为已归还
      en: a loan that was lent this year and has moved counts as repaid at the branch that lent it

fact: fct_loan_migration
measure: sum(kept)
definition: g12.migration

# Columns A to H follow the balances, I to K the loans that crossed the non-performing line, and L to N the disposals.
columns:
  - {id: A, zh: 年初余额, en: At the year start, measure: sum(opening_amount)}
  - {id: B, zh: 本期减少, en: Reduction this year, measure: sum(reduction), accrues: year}
  - {id: C, zh: 正常类贷款, en: Normal today, where: {closing_class: normal}}
  - {id: D, zh: 关注类贷款, en: Special mention today, where: {closing_class: special_mention}}
  - {id: E, zh: 次级类贷款, en: Substandard today, where: {closing_class: substandard}}
  - {id: F, zh: 可疑类贷款, en: Doubtful today, where: {closing_class: doubtful}}
  - {id: G, zh: 损失类贷款, en: Loss today, where: {closing_class: loss}}
  - {id: H, zh: 合计, en: Total, formula: "[C]+[D]+[E]+[F]+[G]"}
  - {id: I, zh: 正常与不良互转：总额, en: Crossed the non-performing line, definition: g12.crossings, total: "[J]+[K]"}
  - {id: J, zh: 正常与不良互转：重组调整, en: Of which ever restructured, definition: g12.crossings, where: {is_restructured: true}}
  - {id: K, zh: 正常与不良互转：非重组调整, en: Of which never restructured, definition: g12.crossings, where: {is_restructured: false}}
  - id: L
    zh: 本年处置：次级类贷款
    en: Disposed of as substandard
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    accrues: year
    where: {risk_class: substandard}
  - id: M
    zh: 本年处置：可疑类贷款
    en: Disposed of as doubtful
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    accrues: year
    where: {risk_class: doubtful}
  - id: N
    zh: 本年处置：损失类贷款
    en: Disposed of as loss
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    accrues: year
    where: {risk_class: loss}

rows:
  - id: 1
    zh: 期末余额
    en: At the period's end
    columns: [C, D, E, F, G, H, L, M, N]
    cells:
      C D E F G: {measure: sum(closing_amount), total: "[2]+…+[7]"}
      L M N: {formula: "[2]+…+[7]+[9]"}
  - id: 2
    zh: 本期增加
    en: New this year
    columns: [B, C, D, E, F, G, H, I, J, K, L, M, N]
    cells:
      B: {measure: sum(new_repaid), definition: g12.new_loans}
      C D E F G: {measure: sum(new_amount), definition: g12.new_loans}
      I J K: {where: {crossing: down_and_up}}
      L M N: {where: {opening_class: none}}
  - id: 3
    zh: 正常类贷款
    en: Normal at the year start
    columns: [A, B, C, D, E, F, G, I, J, K, L, M, N]
    where: {opening_class: normal}
    cells:
      I J K: {where: {crossing: down}}
  - id: 4
    zh: 关注类贷款
    en: Special mention at the year start
    columns: [A, B, C, D, E, F, G, I, J, K, L, M, N]
    where: {opening_class: special_mention}
    cells:
      I J K: {where: {crossing: down}}
  - id: 5
    zh: 次级类贷款
    en: Substandard at the year start
    columns: [A, B, C, D, E, F, G, I, J, K, L, M, N]
    where: {opening_class: substandard}
    cells:
      I J K: {where: {crossing: up}}
  - id: 6
    zh: 可疑类贷款
    en: Doubtful at the year start
    columns: [A, B, C, D, E, F, G, I, J, K, L, M, N]
    where: {opening_class: doubtful}
    cells:
      I J K: {where: {crossing: up}}
  - id: 7
    zh: 损失类贷款
    en: Loss at the year start
    columns: [A, B, C, D, E, F, G, I, J, K, L, M, N]
    where: {opening_class: loss}
    cells:
      I J K: {where: {crossing: up}}
  - id: 8
    zh: 合计
    en: Total
    columns: [A, B, I, J, K]
    cells:
      A B: {formula: "[3]+…+[7]"}
      I J K: {formula: "[5]+[6]+[7]"}
  - id: 9
    zh: 重组上调
    en: Upgraded after restructuring
    definition: g12.crossings
    columns: [J, L, M, N]
    cells:
      J: {formula: "[8]+[2]"}
      L: {fact: fct_loan_migration, measure: sum(kept), where: {is_restructured: true, upgraded_from: substandard}}
      M: {fact: fct_loan_migration, measure: sum(kept), where: {is_restructured: true, upgraded_from: doubtful}}
      N: {fact: fct_loan_migration, measure: sum(kept), where: {is_restructured: true, upgraded_from: loss}}
  - {id: 10, zh: 收回现金, en: Recovered in cash, definition: g12.disposals, columns: [B], formula: "[10.1]+[10.2]"}
  - id: 10.1
    zh: 转为正常后归还
    en: Repaid after an upgrade
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B]
    where: {opening_class: [substandard, doubtful, loss], risk_class: [normal, special_mention]}
  - id: 10.2
    zh: 不良贷款处置
    en: From non-performing loans
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: cash}
    cells:
      B: &bad_at_year_start {where: {opening_class: [substandard, doubtful, loss], risk_class: [substandard, doubtful, loss]}}
  - id: 10.2.1
    zh: 对外转让收回现金
    en: From transfers
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: cash, transfer: {not: none}}
    cells:
      B: *bad_at_year_start
  - id: 10.2.1.1
    zh: 其中：个贷批量转让收回现金
    en: Of which bulk transfers of personal loans
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: cash, transfer: personal_bulk}
    cells:
      B: *bad_at_year_start
  - id: 10.2.1.2
    zh: 其中：单户转让收回现金
    en: Of which transfers of a single borrower
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: cash, transfer: single}
    cells:
      B: *bad_at_year_start
  - id: 11
    zh: 以物抵债
    en: Settled in kind
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: [asset, equity]}
    cells:
      B: *bad_at_year_start
  - id: 11.1
    zh: 以股抵债
    en: Settled in shares
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: equity}
    cells:
      B: *bad_at_year_start
  - id: 12
    zh: 贷款核销
    en: Written off
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: write_off}
    cells:
      B: *bad_at_year_start
  - id: 12.1
    zh: 对外转让损失核销
    en: Losses on transfers
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: write_off, transfer: {not: none}}
    cells:
      B: *bad_at_year_start
  - id: 12.1.1
    zh: 其中：个贷批量转让损失核销
    en: Of which bulk transfers of personal loans
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: write_off, transfer: personal_bulk}
    cells:
      B: *bad_at_year_start
  - id: 12.1.2
    zh: 其中：单户转让损失核销
    en: Of which transfers of a single borrower
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: write_off, transfer: single}
    cells:
      B: *bad_at_year_start
  - id: 13
    zh: 其他
    en: Other
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {method: other}
    cells:
      B: *bad_at_year_start
  - {zh: 附注, en: Memo items}
  - id: 14
    zh: 不良贷款对外转让总额
    en: Non-performing loans transferred
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    columns: [B, L, M, N]
    where: {transfer: {not: none}}
    cells:
      B: *bad_at_year_start
  - id: 15
    zh: 不良资产处置总额
    en: Non-performing assets disposed of
    definition: g12.all_assets
    columns: [B, L, M, N]
    cells:
      B: {formula: "[L]+[M]+[N]"}
      L M N: {formula: "[1]+[15.2]+[15.3]+[15.4]"}
  - id: 15.1
    zh: 其中：不良贷款处置总额
    en: Of which loans
    definition: g12.all_assets
    columns: [B]
    formula: "[1.L]+[1.M]+[1.N]"
  - {id: 15.2, zh: 债券处置总额, en: Bonds, definition: g12.all_assets, columns: [B, L, M, N], source: none}
  - id: 15.3
    zh: 资管产品处置总额
    en: Asset management products
    definition: g12.all_assets
    columns: [B, L, M, N]
    source: none
  - id: 15.4
    zh: 其他债权融资类产品处置总额
    en: Other debt financing products
    definition: g12.all_assets
    columns: [B, L, M, N]
    source: none
  - id: W.1
    zh: 找不到年初贷款的重组合同
    en: Contracts that replace no year-start loan
    working: true
    columns: [A]
    measure: count(loan_id)
    where: {lacks_original: true}
  - id: W.2
    zh: 找不到贷款的处置
    en: Disposals of no known loan
    definition: g12.disposals
    fact: fct_disposals
    measure: sum(amount)
    working: true
    columns: [B]
    where: {lacks_loan: true}
  - id: W.3
    zh: 缺少期末汇率的贷款
    en: Loans whose currency has no rate today
    working: true
    columns: [A]
    measure: count(loan_id)
    where: {lacks_rate: true}
