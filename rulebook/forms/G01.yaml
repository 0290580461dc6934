form: G01
title: {zh: 资产负债项目统计表, en: Balance sheet}
scopes:
  domestic: {frequency: month, due_days: 6}
  legal_entity: {frequency: quarter, due_days: 13}
  consolidated: {frequency: quarter, due_days: 40}
  branch: {frequency: month, due_days: 6}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

across_branches:
  - rows: [23, 25, 47, 49, 60]
    reason: {zh: 系统内往来轧差填报, en: what the branches owe one another is netted}

# Totals too come from the ledger, and not from adding up rows, so that the regulator's checks can fail.
# dbt_project/seeds/g01_items.csv says which total each row counts in.
fact: fct_ledger_items
measure: sum(debit)

columns:
  - {id: A, zh: 人民币, en: CNY, where: {currency: CNY}}
  - {id: B, zh: 外币折人民币, en: Other currencies in CNY, where: {currency: {not: CNY}}}
  - {id: C, zh: 本外币合计, en: All currencies, total: "[A]+[B]"}

rows:
  - {zh: Ⅰ 资产, en: I Assets}
  - {id: 1, zh: 现金, en: Cash, definition: g01.assets, where: {item: 1}}
  - {id: 2, zh: 贵金属, en: Precious metals, definition: g01.assets, where: {item: 2}}
  - {id: 3, zh: 存放中央银行款项, en: Balances with central banks, definition: g01.assets, where: {item: 3}}
  - {id: 4, zh: 存放同业款项, en: Deposits with financial institutions, definition: g01.assets, where: {item: 4},
     total: "[4.1]+…+[4.6]"}
  - {id: 4.1, zh: 境内商业银行, en: Domestic commercial banks, definition: g01.assets, where: {item: 4.1}}
  - {id: 4.2, zh: 境内其他银行业金融机构, en: Other domestic banking institutions, definition: g01.assets, where: {item: 4.2}}
  - {id: 4.3, zh: 境内证券业金融机构, en: Domestic securities institutions, definition: g01.assets, where: {item: 4.3}}
  - {id: 4.4, zh: 境内保险业金融机构, en: Domestic insurers, definition: g01.assets, where: {item: 4.4}}
  - {id: 4.5, zh: 境内其他金融机构, en: Other domestic financial institutions, definition: g01.assets, where: {item: 4.5}}
  - {id: 4.6, zh: 境外金融机构, en: Overseas financial institutions, definition: g01.assets, where: {item: 4.6}}
  - {id: 5, zh: 应收利息, en: Interest receivable, definition: g01.assets, where: {item: 5}}
  - {id: 6, zh: 贷款, en: Loans, definition: g01.assets, where: {item: 6}}
  - {id: 7, zh: 贸易融资, en: Trade finance, definition: g01.assets, where: {item: 7}}
  - {id: 8, zh: 贴现及买断式转贴现, en: Bills discounted and rediscounted outright, definition: g01.assets, where: {item: 8}}
  # Rows 9, 35, 39 and 42 are printed on the form but are not reported.
  - {id: 9, zh: 其他贷款, en: Other loans, columns: []}
  - {id: 10, zh: 拆放同业, en: Placements with financial institutions, definition: g01.assets, where: {item: 10},
     total: "[10.1]+…+[10.6]"}
  - {id: 10.1, zh: 境内商业银行, en: Domestic commercial banks, definition: g01.assets, where: {item: 10.1}}
  - {id: 10.2, zh: 境内其他银行业金融机构, en: Other domestic banking institutions, definition: g01.assets, where: {item: 10.2}}
  - {id: 10.3, zh: 境内证券业金融机构, en: Domestic securities institutions, definition: g01.assets, where: {item: 10.3}}
  - {id: 10.4, zh: 境内保险业金融机构, en: Domestic insurers, definition: g01.assets, where: {item: 10.4}}
  - {id: 10.5, zh: 境内其他金融机构, en: Other domestic financial institutions, definition: g01.assets, where: {item: 10.5}}
  - {id: 10.6, zh: 境外金融机构, en: Overseas financial institutions, definition: g01.assets, where: {item: 10.6}}
  - {id: 11, zh: 其他应收款, en: Other receivables, definition: g01.assets, where: {item: 11}}
  - {id: 12, zh: 投资, en: Investments, definition: g01.assets, where: {item: 12}, total: "[12.1]+[12.2]+[12.3]"}
  - {id: 12.1, zh: 债券, en: Bonds, definition: g01.assets, where: {item: 12.1}}
  - {id: 12.2, zh: 股票, en: Shares, definition: g01.assets, where: {item: 12.2}}
  - {id: 12.3, zh: 其他, en: Other, definition: g01.assets, where: {item: 12.3}}
  - {id: 12.3.1, zh: 其中：长期股权投资, en: Of which long-term equity investments, definition: g01.assets, where: {item: 12.3.1}}
  - {id: 13, zh: 买入返售资产, en: Assets bought under resale agreements, definition: g01.assets, where: {item: 13},
     total: ["[13.1]+…+[13.8]", "[13.9.1]+…+[13.9.4]"]}
  - {id: 13.1, zh: 境内商业银行, en: Domestic commercial banks, definition: g01.assets, where: {item: 13.1}}
  - {id: 13.2, zh: 境内其他银行业金融机构, en: Other domestic banking institutions, definition: g01.assets, where: {item: 13.2}}
  - {id: 13.3, zh: 境内证券业金融机构, en: Domestic securities institutions, definition: g01.assets, where: {item: 13.3}}
  - {id: 13.4, zh: 境内保险业金融机构, en: Domestic insurers, definition: g01.assets, where: {item: 13.4}}
  - {id: 13.5, zh: 境内其他金融机构, en: Other domestic financial institutions, definition: g01.assets, where: {item: 13.5}}
  - {id: 13.6, zh: 境外金融机构, en: Overseas financial institutions, definition: g01.assets, where: {item: 13.6}}
  - {id: 13.7, zh: 境内外非金融机构, en: Non-financial institutions, definition: g01.assets, where: {item: 13.7}}
  - {id: 13.8, zh: 中央银行, en: Central banks, definition: g01.assets, where: {item: 13.8}}
  - {id: 13.9.1, zh: 按品种：债券, en: "By instrument: bonds", definition: g01.assets, where: {item: 13.9.1}}
  - {id: 13.9.2, zh: 按品种：票据, en: "By instrument: bills", definition: g01.assets, where: {item: 13.9.2}}
  - {id: 13.9.3, zh: 按品种：贷款, en: "By instrument: loans", definition: g01.assets, where: {item: 13.9.3}}
  - {id: 13.9.4, zh: 按品种：其他, en: "By instrument: other", definition: g01.assets, where: {item: 13.9.4}}
  - {id: 14, zh: 长期待摊费用, en: Long-term prepaid expenses, definition: g01.assets, where: {item: 14}}
  - {id: 15, zh: 固定资产原价, en: Fixed assets at cost, definition: g01.assets, where: {item: 15}}
  - {id: 16, zh: 减：累计折旧, en: Less accumulated depreciation, definition: g01.deductions, where: {item: 16}, measure: sum(credit)}
  - {id: 17, zh: 固定资产净值, en: "Fixed assets, net", definition: g01.totals, where: {item: 17}, total: "[15]-[16]"}
  - {id: 18, zh: 固定资产清理, en: Fixed assets under disposal, definition: g01.assets, where: {item: 18}}
  - {id: 19, zh: 在建工程, en: Construction in progress, definition: g01.assets, where: {item: 19}}
  - {id: 20, zh: 无形资产, en: Intangible assets, definition: g01.assets, where: {item: 20}}
  - {id: 21, zh: 抵债资产, en: Foreclosed assets, definition: g01.assets, where: {item: 21}}
  - {id: 22, zh: 递延所得税资产, en: Deferred tax assets, definition: g01.assets, where: {item: 22}}
  - {id: 23, zh: 其他资产, en: Other assets, definition: g01.assets, where: {item: 23}}
  - {id: 23.1, zh: 投资性房地产, en: Investment property, definition: g01.assets, where: {item: 23.1}}
  - {id: 23.2, zh: 衍生金融资产, en: Derivative assets, definition: g01.assets, where: {item: 23.2}}
  - {id: 23.3, zh: 商誉, en: Goodwill, definition: g01.assets, where: {item: 23.3}}
  - {id: 23.4, zh: 投资同业存单, en: Interbank certificates of deposit held, definition: g01.assets, where: {item: 23.4}}
  - {id: 24, zh: 减：各项资产减值损失准备, en: Less impairment allowances, definition: g01.deductions, where: {item: 24}, measure: sum(credit)}
  - {id: 25, zh: 资产总计, en: Total assets, definition: g01.totals, where: {item: 25},
     total: "[1]+…+[8]+[10]+[11]+…+[14]+[17]+[18]+…+[23]-[24]"}
  - {zh: Ⅱ 负债及所有者权益, en: II Liabilities and equity}
  - {id: 26, zh: 单位存款, en: Corporate deposits, definition: g01.liabilities, where: {item: 26}, measure: sum(credit)}
  - {id: 27, zh: 储蓄存款, en: Personal deposits, definition: g01.liabilities, where: {item: 27}, measure: sum(credit)}
  - {id: 28, zh: 向中央银行借款, en: Borrowing from central banks, definition: g01.liabilities, where: {item: 28}, measure: sum(credit)}
  - {id: 29, zh: 同业存放款项, en: Deposits from financial institutions, definition: g01.liabilities, where: {item: 29}, measure: sum(credit),
     total: "[29.1]+[29.2]+[29.3]+[29.5]+[29.6]"}
  - {id: 29.1, zh: 境内商业银行, en: Domestic commercial banks, definition: g01.liabilities, where: {item: 29.1}, measure: sum(credit)}
  - {id: 29.2, zh: 境内其他银行业金融机构, en: Other domestic banking institutions, definition: g01.liabilities, where: {item: 29.2}, measure: sum(credit)}
  - {id: 29.3, zh: 境内证券业金融机构, en: Domestic securities institutions, definition: g01.liabilities, where: {item: 29.3}, measure: sum(credit)}
  - {id: 29.4, zh: 境内保险业金融机构, en: Domestic insurers, definition: g01.liabilities, where: {item: 29.4}, measure: sum(credit)}
  - {id: 29.5, zh: 境内其他金融机构, en: Other domestic financial institutions, definition: g01.liabilities, where: {item: 29.5}, measure: sum(credit)}
  - {id: 29.6, zh: 境外金融机构, en: Overseas financial institutions, definition: g01.liabilities, where: {item: 29.6}, measure: sum(credit)}
  - {id: 30, zh: 同业拆入, en: Placements from financial institutions, definition: g01.liabilities, where: {item: 30}, measure: sum(credit),
     total: "[30.1]+…+[30.6]"}
  - {id: 30.1, zh: 境内商业银行, en: Domestic commercial banks, definition: g01.liabilities, where: {item: 30.1}, measure: sum(credit)}
  - {id: 30.2, zh: 境内其他银行业金融机构, en: Other domestic banking institutions, definition: g01.liabilities, where: {item: 30.2}, measure: sum(credit)}
  - {id: 30.3, zh: 境内证券业金融机构, en: Domestic securities institutions, definition: g01.liabilities, where: {item: 30.3}, measure: sum(credit)}
  - {id: 30.4, zh: 境内保险业金融机构, en: Domestic insurers, definition: g01.liabilities, where: {item: 30.4}, measure: sum(credit)}
  - {id: 30.5, zh: 境内其他金融机构, en: Other domestic financial institutions, definition: g01.liabilities, where: {item: 30.5}, measure: sum(credit)}
  - {id: 30.6, zh: 境外金融机构, en: Overseas financial institutions, definition: g01.liabilities, where: {item: 30.6}, measure: sum(credit)}
  - {id: 31, zh: 卖出回购款项, en: Assets sold under repurchase agreements, definition: g01.liabilities, where: {item: 31}, measure: sum(credit),
     total: ["[31.1]+…+[31.8]", "[31.9.1]+…+[31.9.4]"]}
  - {id: 31.1, zh: 境内商业银行, en: Domestic commercial banks, definition: g01.liabilities, where: {item: 31.1}, measure: sum(credit)}
  - {id: 31.2, zh: 境内其他银行业金融机构, en: Other domestic banking institutions, definition: g01.liabilities, where: {item: 31.2}, measure: sum(credit)}
  - {id: 31.3, zh: 境内证券业金融机构, en: Domestic securities institutions, definition: g01.liabilities, where: {item: 31.3}, measure: sum(credit)}
  - {id: 31.4, zh: 境内保险业金融机构, en: Domestic insurers, definition: g01.liabilities, where: {item: 31.4}, measure: sum(credit)}
  - {id: 31.5, zh: 境内其他金融机构, en: Other domestic financial institutions, definition: g01.liabilities, where: {item: 31.5}, measure: sum(credit)}
  - {id: 31.6, zh: 境外金融机构, en: Overseas financial institutions, definition: g01.liabilities, where: {item: 31.6}, measure: sum(credit)}
  - {id: 31.7, zh: 境内外非金融机构, en: Non-financial institutions, definition: g01.liabilities, where: {item: 31.7}, measure: sum(credit)}
  - {id: 31.8, zh: 中央银行, en: Central banks, definition: g01.liabilities, where: {item: 31.8}, measure: sum(credit)}
  - {id: 31.9.1, zh: 按品种：债券, en: "By instrument: bonds", definition: g01.liabilities, where: {item: 31.9.1}, measure: sum(credit)}
  - {id: 31.9.2, zh: 按品种：票据, en: "By instrument: bills", definition: g01.liabilities, where: {item: 31.9.2}, measure: sum(credit)}
  - {id: 31.9.3, zh: 按品种：贷款, en: "By instrument: loans", definition: g01.liabilities, where: {item: 31.9.3}, measure: sum(credit)}
  - {id: 31.9.4, zh: 按品种：其他, en: "By instrument: other", definition: g01.liabilities, where: {item: 31.9.4}, measure: sum(credit)}
  - {id: 32, zh: 汇出汇款, en: Outward remittances, definition: g01.liabilities, where: {item: 32}, measure: sum(credit)}
  - {id: 33, zh: 应解汇款, en: Inward remittances, definition: g01.liabilities, where: {item: 33}, measure: sum(credit)}
  - {id: 34, zh: 存入保证金, en: Margin deposits, definition: g01.liabilities, where: {item: 34}, measure: sum(credit)}
  - {id: 35, zh: 其他存款, en: Other deposits, columns: []}
  - {id: 36, zh: 应付利息, en: Interest payable, definition: g01.liabilities, where: {item: 36}, measure: sum(credit)}
  - {id: 37, zh: 应交税费, en: Taxes payable, definition: g01.liabilities, where: {item: 37}, measure: sum(credit)}
  - {id: 38, zh: 应付职工薪酬, en: Employee benefits payable, definition: g01.liabilities, where: {item: 38}, measure: sum(credit)}
  - {id: 39, zh: 应付福利费, en: Welfare payable, columns: []}
  - {id: 40, zh: 应付股利, en: Dividends payable, definition: g01.liabilities, where: {item: 40}, measure: sum(credit)}
  - {id: 41, zh: 其他应付款, en: Other payables, definition: g01.liabilities, where: {item: 41}, measure: sum(credit)}
  - {id: 42, zh: 预提费用, en: Accrued expenses, columns: []}
  - {id: 43, zh: 递延收益, en: Deferred income, definition: g01.liabilities, where: {item: 43}, measure: sum(credit)}
  - {id: 44, zh: 预计负债, en: Provisions, definition: g01.liabilities, where: {item: 44}, measure: sum(credit)}
  - {id: 45, zh: 转贷款资金, en: On-lending funds, definition: g01.liabilities, where: {item: 45}, measure: sum(credit)}
  - {id: 46, zh: 应付债券, en: Bonds payable, definition: g01.liabilities, where: {item: 46}, measure: sum(credit)}
  - {id: 47, zh: 其他负债, en: Other liabilities, definition: g01.liabilities, where: {item: 47}, measure: sum(credit)}
  - {id: 47.1, zh: 衍生金融负债, en: Derivative liabilities, definition: g01.liabilities, where: {item: 47.1}, measure: sum(credit)}
  - {id: 47.2, zh: 发行同业存单, en: Interbank certificates of deposit issued, definition: g01.liabilities, where: {item: 47.2}, measure: sum(credit)}
  - {id: 48, zh: 递延所得税负债, en: Deferred tax liabilities, definition: g01.liabilities, where: {item: 48}, measure: sum(credit)}
  - {id: 49, zh: 负债合计, en: Total liabilities, definition: g01.totals, where: {item: 49}, measure: sum(credit),
     total: "[26]+…+[34]+[36]+[37]+[38]+[40]+[41]+[43]+[44]+…+[48]"}
  - {id: 50, zh: 少数股东权益, en: Minority interests, definition: g01.equity, where: {item: 50}, measure: sum(credit)}
  - {zh: 51 所有者权益, en: 51 Equity}
  - {id: 52, zh: 实收资本, en: Paid-in capital, definition: g01.equity, where: {item: 52}, measure: sum(credit)}
  - {id: 53, zh: 资本公积, en: Capital reserve, definition: g01.equity, where: {item: 53}, measure: sum(credit)}
  - {id: 66, zh: 其他权益工具, en: Other equity instruments, definition: g01.equity, where: {item: 66}, measure: sum(credit)}
  - {id: 65, zh: 其他综合收益, en: Other comprehensive income, definition: g01.equity, where: {item: 65}, measure: sum(credit)}
  - {id: 54, zh: 盈余公积, en: Surplus reserve, definition: g01.equity, where: {item: 54}, measure: sum(credit)}
  - {id: 55, zh: 一般风险准备, en: General risk reserve, definition: g01.equity, where: {item: 55}, measure: sum(credit)}
  - {id: 56, zh: 信托赔偿准备, en: Trust compensation reserve, definition: g01.equity, where: {item: 56}, measure: sum(credit)}
  - {id: 57, zh: 未分配利润, en: Retained earnings, definition: g01.equity, where: {item: 57}, measure: sum(credit)}
  - {id: 57.1, zh: 其中：本年利润, en: Of which profit for the year, definition: g01.equity, where: {item: 57.1}, measure: sum(credit)}
  - {id: 59, zh: 所有者权益合计, en: Total equity, definition: g01.totals, where: {item: 59}, measure: sum(credit),
     total: "[52]+[53]+[66]+[65]+[54]+[55]+[56]+[57]"}
  - {id: 60, zh: 负债及所有者权益总计, en: Total liabilities and equity, definition: g01.totals, where: {item: 60}, measure: sum(credit),
     total: "[49]+[50]+[59]"}
  - {zh: 附注项目, en: Memo items}
  - {id: 61, zh: 各项存款, en: All deposits, definition: g01.deposits, where: {item: 61}, measure: sum(credit)}
  - {id: 62, zh: 各项贷款, en: All loans, definition: g01.loans, where: {item: 62}}
  - {id: 63, zh: 生息资产, en: Interest-earning assets, definition: g01.interest_bearing, where: {item: 63}, columns: [C]}
  - {id: 64, zh: 付息负债, en: Interest-bearing liabilities, definition: g01.interest_bearing, where: {item: 64}, measure: sum(credit), columns: [C]}
  - {id: 25a, zh: 境外分行资产合计, en: Assets of overseas branches, definition: g01.group, source: none}
  - {id: 49a, zh: 境外分行负债合计, en: Liabilities of overseas branches, definition: g01.group, source: none}
  - {id: 25b, zh: 境内附属公司资产合计, en: Assets of domestic subsidiaries, definition: g01.group, source: none}
  - {id: 49b, zh: 境内附属公司负债合计, en: Liabilities of domestic subsidiaries, definition: g01.group, source: none}
  - {id: 25c, zh: 境外附属公司资产合计, en: Assets of overseas subsidiaries, definition: g01.group, source: none}
  - {id: 49c, zh: 境外附属公司负债合计, en: Liabilities of overseas subsidiaries, definition: g01.group, source: none}
  - {id: 12.1a, zh: 国债, en: Central government bonds, definition: g01.bonds, where: {item: 12.1a}, columns: [C]}
  - {id: 12.1b, zh: 地方政府债, en: Local government bonds, definition: g01.bonds, where: {item: 12.1b}, columns: [C]}
  - {id: 12.1c, zh: 央行票据、政府机构债券和政策性金融债, en: "Central bank bills, agency and policy bank bonds", definition: g01.bonds, where: {item: 12.1c}, columns: [C]}
  - {id: 12.1d, zh: 商业性金融债, en: Commercial financial bonds, definition: g01.bonds, where: {item: 12.1d}, columns: [C]}
  - {id: 12.1e, zh: 非金融企业债, en: Non-financial corporate bonds, definition: g01.bonds, where: {item: 12.1e}, columns: [C]}
  # The form numbers these 65 and 66, as it does two equity rows. The letter tells them apart.
  - {id: 65a, zh: 黄金租赁, en: Gold leased out, printed: 65, definition: g01.gold, source: none, columns: [C],
     total: "[65.1]+[65.2]+[65.3]"}
  - {id: 65.1, zh: 对金融机构黄金租赁, en: To financial institutions, definition: g01.gold, source: none, columns: [C]}
  - {id: 65.2, zh: 对非金融企业黄金租赁, en: To non-financial enterprises, definition: g01.gold, source: none, columns: [C]}
  - {id: 65.3, zh: 对其他机构黄金租赁, en: To others, definition: g01.gold, source: none, columns: [C]}
  - {id: 66a, zh: 借入黄金, en: Gold borrowed, printed: 66, definition: g01.gold, source: none, columns: [C]}
