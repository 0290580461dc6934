form: G11_II
title: {zh: 资产质量及准备金, en: Asset quality and provisions}
scopes:
  legal_entity: {frequency: quarter, due_days: 13}
  branch: {frequency: quarter, due_days: 13}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_credit_assets
measure: sum(amount)
definition: g11_ii.assets

columns:
  - {id: A, zh: 各项资产, en: All assets, total: "[B]+[E]"}
  - {id: B, zh: 正常资产, en: Performing, where: {risk_class: [normal, special_mention]}, total: "[C]+[D]"}
  - {id: C, zh: 正常类, en: Normal, where: {risk_class: normal}}
  - {id: D, zh: 关注类, en: Special mention, where: {risk_class: special_mention}}
  - {id: E, zh: 不良资产, en: Non-performing, where: {risk_class: [substandard, doubtful, loss]}, total: "[F]+[G]+[H]"}
  - {id: F, zh: 次级类, en: Substandard, where: {risk_class: substandard}}
  - {id: G, zh: 可疑类, en: Doubtful, where: {risk_class: doubtful}}
  - {id: H, zh: 损失类, en: Loss, where: {risk_class: loss}}
  - {id: I, zh: 逾期资产, en: Overdue, definition: g11_ii.overdue, measure: sum(overdue_amount), where: {is_overdue: true}}

# Sub-rows carry their parent's number, which the compilation misprints under rows 8 to 12.
rows:
  - {zh: 银行账簿信用风险资产, en: Assets of the banking book that bear credit risk}
  - {id: 1, zh: 各项贷款, en: All loans, where: {asset: loan}}
  - id: 1.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: loan}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 1.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: loan}}
  - {id: 2, zh: 国债, en: Treasury bonds, where: {asset: treasury}}
  - id: 2.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: treasury}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 2.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: treasury}}
  - {id: 3, zh: 地方政府债券, en: Local government bonds, where: {asset: local_government_bond}}
  - id: 3.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: local_government_bond}
    cells:
      I: {measure: sum(overdue_cover)}
  - id: 3.2
    zh: 减值准备
    en: Provisions
    definition: g11_ii.provisions
    measure: sum(provision)
    where: {asset: local_government_bond}
  - id: 4
    zh: 央行票据、政府机构债券和政策性金融债
    en: "Central bank bills, agency bonds and policy bank bonds"
    where: {asset: policy_bank_bond}
  - id: 4.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: policy_bank_bond}
    cells:
      I: {measure: sum(overdue_cover)}
  - id: 4.2
    zh: 减值准备
    en: Provisions
    definition: g11_ii.provisions
    measure: sum(provision)
    where: {asset: policy_bank_bond}
  - {id: 5, zh: 商业性金融债券, en: Commercial financial bonds, where: {asset: financial_bond}}
  - id: 5.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: financial_bond}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 5.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: financial_bond}}
  - {id: 6, zh: 非金融企业债券, en: Non-financial corporate bonds, where: {asset: corporate_bond}}
  - id: 6.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: corporate_bond}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 6.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: corporate_bond}}
  - {id: 7, zh: 资产支持证券, en: Asset-backed securities, definition: g11_ii.other_assets, source: none}
  - id: 7.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 7.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 8, zh: 外国债券, en: Foreign bonds, definition: g11_ii.other_assets, source: none}
  - id: 8.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 8.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 9, zh: 存放同业, en: Deposits with financial institutions, where: {asset: due_from}}
  - id: 9.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: due_from}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 9.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: due_from}}
  - {id: 10, zh: 拆放同业, en: Lent to financial institutions, where: {asset: lent}}
  - id: 10.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: lent}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 10.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: lent}}
  - {id: 11, zh: 金融机构间买入返售资产, en: Reverse repos with financial institutions, where: {asset: reverse_repo}}
  - id: 11.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: reverse_repo}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 11.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: reverse_repo}}
  - {id: 12, zh: 购买同业存单, en: Negotiable certificates of deposit, where: {asset: ncd}}
  - id: 12.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: ncd}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 12.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: ncd}}
  - {id: 13, zh: 购买银行理财产品, en: Banks' wealth products, definition: g11_ii.other_assets, source: none}
  - id: 13.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 13.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 14, zh: 购买信托产品, en: Trust products, definition: g11_ii.other_assets, source: none}
  - id: 14.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 14.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 15, zh: 购买私募基金产品, en: Private funds, definition: g11_ii.other_assets, source: none}
  - id: 15.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 15.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 16, zh: 购买公募基金产品, en: Public funds, definition: g11_ii.other_assets, source: none}
  - id: 16.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 16.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - id: 17
    zh: 购买证券业资产管理产品（不含公募基金）
    en: "Securities firms' asset management products, other than public funds"
    definition: g11_ii.other_assets
    source: none
  - id: 17.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 17.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 18, zh: 购买保险业资产管理产品, en: Insurers' asset management products, definition: g11_ii.other_assets, source: none}
  - id: 18.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 18.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 19, zh: 购买其他债权类融资产品, en: Other debt financing products, definition: g11_ii.other_assets, source: none}
  - id: 19.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 19.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 20, zh: 购买以上未包括的其他投资产品, en: Other investment products, definition: g11_ii.other_assets, source: none}
  - id: 20.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 20.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - id: 21
    zh: 应收利息和其他应收款
    en: Interest receivable and other receivables
    definition: g11_ii.receivables
    cells:
      A: {formula: "G01[5.C]+G01[11.C]"}
      B: {formula: "[A]-[E]"}
      C: {formula: "[B]-[D]"}
      D E F G H I: {source: none}
  - id: 21.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 21.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - id: 22
    zh: 其他银行账簿承担信用风险资产
    en: Other assets of the banking book that bear credit risk
    definition: g11_ii.other_assets
    source: none
  - id: 22.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    source: none
  - {id: 22.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, source: none}
  - {id: 23, zh: 信用风险资产小计, en: Assets that bear credit risk, definition: g11_ii.totals, formula: "[1]+…+[22]"}
  - id: 23.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.totals
    columns: [E, F, G, H, I]
    formula: >-
      [1.1]+[2.1]+[3.1]+[4.1]+[5.1]+[6.1]+[7.1]+[8.1]+[9.1]+[10.1]+[11.1]+[12.1]
      +[13.1]+[14.1]+[15.1]+[16.1]+[17.1]+[18.1]+[19.1]+[20.1]+[21.1]+[22.1]
  - id: 23.2
    zh: 减值准备
    en: Provisions
    definition: g11_ii.totals
    formula: >-
      [1.2]+[2.2]+[3.2]+[4.2]+[5.2]+[6.2]+[7.2]+[8.2]+[9.2]+[10.2]+[11.2]+[12.2]
      +[13.2]+[14.2]+[15.2]+[16.2]+[17.2]+[18.2]+[19.2]+[20.2]+[21.2]+[22.2]
  - {zh: 承担信用风险的表外项目, en: Off-balance items that bear credit risk}
  - id: 24
    zh: 不可撤销的承诺及或有负债
    en: Irrevocable commitments and contingent liabilities
    definition: g11_ii.off_balance
    where: {asset: off_balance}
  - id: 24.1
    zh: 保证金和抵质押品价值
    en: Margin and collateral
    definition: g11_ii.cover
    columns: [E, F, G, H, I]
    measure: sum(cover)
    where: {asset: off_balance}
    cells:
      I: {measure: sum(overdue_cover)}
  - {id: 24.2, zh: 减值准备, en: Provisions, definition: g11_ii.provisions, measure: sum(provision), where: {asset: off_balance}}
  - {zh: 应分类的表内外承担信用风险的资产, en: "All that must be classified, on and off the balance sheet"}
  - id: 25
    zh: 表内外信用风险资产合计
    en: All assets and items that bear credit risk
    definition: g11_ii.totals
    formula: "[23]+[24]"
  - id: 25.1
    zh: 保证金和抵质押品价值合计
    en: All margin and collateral
    definition: g11_ii.totals
    columns: [E, F, G, H, I]
    formula: "[23.1]+[24.1]"
  - {id: 25.2, zh: 信用风险资产减值准备合计, en: All their provisions, definition: g11_ii.totals, formula: "[23.2]+[24.2]"}
  - {zh: 交易账簿金融资产, en: The trading book}
  - id: 26
    zh: 交易账簿项下金融资产
    en: Financial assets of the trading book
    definition: g11_ii.other_assets
    columns: [A]
    source: none
  - {zh: 权益类资产, en: Equity}
  - id: 27
    zh: 非金融企业股权（含股票）
    en: Equity in non-financial firms
    definition: g11_ii.equity
    columns: [A]
    where: {asset: corporate_equity}
  - id: 27.1
    zh: 减值准备
    en: Provisions
    definition: g11_ii.equity
    columns: [A]
    measure: sum(provision)
    where: {asset: corporate_equity}
  - id: 28
    zh: 金融机构股权（含股票）
    en: Equity in financial institutions
    definition: g11_ii.equity
    columns: [A]
    where: {asset: financial_equity}
  - id: 28.1
    zh: 减值准备
    en: Provisions
    definition: g11_ii.equity
    columns: [A]
    measure: sum(provision)
    where: {asset: financial_equity}
