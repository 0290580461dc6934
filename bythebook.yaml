format: 1

# test: `--user` names the actor, and what is marked `confirmed: shipped` counts as confirmed.
mode: test

# balanced: each amount goes up or down so that the checks still hold. half_up: each by itself.
rounding: balanced

entities:
  - id: bank
    name: {zh: 示例银行, en: Example Bank}
    scope: domestic  # domestic 境内, legal_entity 法人 or consolidated 并表
    also: [legal_entity]  # With no overseas branch, the two scopes have the same figures.
    timezone: Asia/Shanghai
    data: data/{period}  # where a DAG looks for the period's tables: a folder, a URL, or `warehouse`
    # Rows that no table fills are never a silent zero. Keep a declaration only if it is true of your bank.
    # In production, somebody confirms each one in the workbench or with `bythebook confirm`.
    nil:
      - form: G01
        rows: [25a, 49a, 25b, 49b, 25c, 49c]
        reason: {zh: 没有境外分行和附属公司。, en: The bank has no overseas branch and no subsidiary.}
        confirmed: shipped
      - form: G01
        rows: [65a, 65.1, 65.2, 65.3, 66a]
        reason: {zh: 没有黄金租借业务。, en: The bank neither leases nor borrows gold.}
        confirmed: shipped
      - form: G11_I
        rows: [2.21.1.1, 2.21.1.2, 2.21.1.3]
        reason:
          zh: 信用卡透支无法按偿债收入比区分，按填报说明只填汇总数。
          en: Card balances cannot be split by debt-service ratio, so as the instructions allow, only their total is given.
        confirmed: shipped
      - form: G11_I
        rows: [5.1, 5.2, 5.3, 5.4, 5.5, 5.5.1, 5.6]
        reason: {zh: 本年没有重组贷款。, en: The bank has had no restructured loan this year.}
        confirmed: shipped
      - form: G21
        rows: [2.1, 2.2]
        reason: {zh: 没有他人向本行提供资金的不可撤销承诺。, en: Nobody has an irrevocable commitment to fund the bank.}
        confirmed: shipped
      - form: G21
        rows: [16.1, 16.2]
        reason: {zh: 没有发行非保本理财产品。, en: The bank has issued no wealth product.}
        confirmed: shipped
      - form: G26
        rows: [2.5.4]
        reason: {zh: 没有发行非保本理财产品。, en: The bank has issued no wealth product.}
        confirmed: shipped
      - form: G26
        rows: [1.1.3.3, 2.5.1, 3.4.1]
        reason: {zh: 没有央行票据和衍生产品。, en: The bank has no central bank bill and no derivative.}
        confirmed: shipped
      - form: G26
        rows: [2.2.3.1.2, 2.2.3.1.3, 2.2.3.2.2, 2.2.3.2.3, 3.2.3.1.2, 3.2.3.1.3, 3.2.3.2.2, 3.2.3.2.3]
        reason: {zh: 回购和逆回购的押品都是债券。, en: All the collateral of repos and reverse repos is bonds.}
        confirmed: shipped
      - form: G26
        rows: [2.5.5, 3.4.2]
        reason: {zh: 监管机构没有另行确定其他现金流。, en: The regulator has named no other cash flow.}
        confirmed: shipped
      - form: S63_I
        rows: [3, 4.1, 4.2, 4.3, 4.4]
        reason: {zh: 对这些客户没有贷款以外的授信。, en: These customers have no credit other than loans.}
        confirmed: shipped
      - form: S63_I
        rows: [5.2]
        reason: {zh: 没有贷款申请的登记记录。, en: The bank keeps no register of loan applications.}
        confirmed: shipped
      - form: S63_I
        rows: [8]
        reason: {zh: 本年没有处置不良贷款。, en: The bank has disposed of no non-performing loan this year.}
        confirmed: shipped
      - form: G01_III
        rows: [1.5, 1.6, 1.6.1, 1.6.1.1, 1.6.2, 1.6.3, 1.7]
        reason:
          zh: 没有融资租赁、垫款和其他贷款。
          en: The bank has no finance lease, advance under a guarantee or loan of another kind.
        confirmed: shipped
      - form: G01_III
        rows: [2.1.8, 2.2.9, 2.3, 2.4, 6]
        reason:
          zh: 没有国库定期存款、临时性存款、特定养老储蓄存款和所列品种以外的存款。
          en: The bank has no treasury, temporary or designated pension deposit, nor any of an unlisted kind.
        confirmed: shipped
      - form: G03
        rows: [2.b]
        reason:
          zh: 没有以公允价值计量且其变动计入其他综合收益的债权资产。
          en: The bank holds no debt at fair value through other comprehensive income.
        confirmed: shipped
      - form: G04_I
        rows: [2, 2.1, 2.2, 2.3, 2.4]
        reason:
          zh: 利润分配没有数据来源，按零填报。
          en: Profit distribution has no source, and is filed as zero.
        confirmed: shipped
      - form: G04_I
        rows: [13.a, 13.b, 13.c]
        reason:
          zh: 没有境外分行和附属公司。
          en: The bank has no overseas branch and no subsidiary.
        confirmed: shipped
      - form: G11_II
        rows: [7, 7.1, 7.2, 8, 8.1, 8.2, 13, 13.1, 13.2, 14, 14.1, 14.2, 15, 15.1, 15.2, 16, 16.1, 16.2, 17, 17.1,
               17.2, 18, 18.1, 18.2, 19, 19.1, 19.2, 20, 20.1, 20.2, 22, 22.1, 22.2, 26]
        reason:
          zh: 没有这些投资品种，也没有交易账簿。
          en: The bank holds no investment of these kinds, and has no trading book.
        confirmed: shipped
      - form: G11_II
        rows: [21]
        columns: [D, E, F, G, H, I]
        reason:
          zh: 应收款项的分类和逾期情况没有数据来源，全部按正常类填报。
          en: The classes and arrears of receivables have no source, so all are filed as normal.
        confirmed: shipped
      - form: G11_II
        rows: [21.1, 21.2]
        reason:
          zh: 应收款项没有保证金、抵质押品和减值准备。
          en: Receivables have no margin, collateral or provision.
        confirmed: shipped
      - form: G12
        rows: [15.2, 15.3, 15.4]
        reason:
          zh: 本年没有处置贷款以外的不良资产。
          en: The bank has disposed of no non-performing asset this year, other than loans.
        confirmed: shipped
      - form: G4A
        rows: [2.5, 3.3, 4.1]
        reason:
          zh: 未持有本行的资本工具，也没有其他形式的其他资本。
          en: The bank holds none of its own capital instruments, and has no other capital of another kind.
        confirmed: shipped
      - form: G4B_I
        rows: [3.2, 4, 5.2, 6]
        reason:
          zh: 没有对多边开发银行或地方政府以外的公共部门实体的债权，也没有资产管理公司定向债券。
          en: The bank has no claim on a multilateral bank or on these public bodies, and none of these bonds.
        confirmed: shipped
      - form: G4B_I
        columns: [I, L]
        reason:
          zh: 没有一般公共部门实体或多边开发银行提供的缓释。
          en: No such public body or multilateral bank provides cover.
        confirmed: shipped
      - form: G4B_I
        rows: [12.1, 12.2, 附注2]
        reason:
          zh: 对金融机构的股权已全部扣除，没有被动持有的股权，也没有附属公司。
          en: All financial equity is deducted, no equity is held passively, and the bank has no subsidiary.
        confirmed: shipped
      - form: G4B_II
        rows: [2.5, 2.5.1, 2.5.2, 2.5.3, 2.5.4, 2.5.5, 2.5.6, 2.5.7, 2.5.8, 2.5.9, 2.5.10, 2.6, 2.6.1, 2.6.2, 2.6.3,
               2.6.4, 2.6.5, 2.6.6, 2.6.7, 2.6.8, 2.6.9, 2.6.10, 2.7, 2.7.1, 2.7.2, 2.7.3, 2.7.4, 2.7.5, 2.7.6, 2.7.7,
               2.7.8, 2.7.9, 2.7.10, 2.8, 2.8.1, 2.8.2, 2.8.3, 2.8.4, 2.8.5, 2.8.6, 2.8.7, 2.8.8, 2.8.9, 2.8.10]
        reason:
          zh: 没有表外的回购协议、有追索权的资产销售、借出的证券或其他表外项目。
          en: The bank has no off-balance repurchase, sale with recourse, securities lending or other item.
        confirmed: shipped
      - form: G4D
        rows: [1.2.1.1, 1.2.1.1.1, 1.2.1.1.1.1, 1.2.1.1.1.2, 1.2.1.1.1.3, 1.2.1.1.1.4, 1.2.1.1.2, 1.2.1.1.2.1,
               1.2.1.1.2.2, 1.2.1.1.2.3, 1.2.1.1.2.4, 1.2.1.1.3, 1.2.1.1.3.1, 1.2.1.1.3.2, 1.2.1.1.4, 1.2.1.2,
               1.2.1.2.1, 1.2.1.3, 1.2.1.3.1, 1.2.1.3.2, 1.2.1.4, 1.2.2.1, 1.2.2.1.1, 1.2.2.1.1.1, 1.2.2.1.1.2,
               1.2.2.1.1.3, 1.2.2.1.1.4, 1.2.2.1.2, 1.2.2.1.2.1, 1.2.2.1.2.2, 1.2.2.1.2.3, 1.2.2.1.2.4, 1.2.2.1.3,
               1.2.2.1.3.1, 1.2.2.1.3.2, 1.2.2.1.4, 1.2.2.3, 1.2.2.4, 1.2.3, 附注1, 附注2, 附注3, 附注4]
        reason:
          zh: 采用基本指标法，且不是国有大型银行。
          en: The bank uses the basic indicator approach, and is not one of the large state banks.
        confirmed: shipped
      - form: G44
        rows: [2.5, 2.6, 2.7, 2.8, 3, 3.1, 3.2, 3.3, 3.4, 3.5, 3.6, 3.7]
        reason:
          zh: 没有衍生工具、资产证券化、未结算交易或现金池，存款准备金也未获豁免。
          en: The bank has no derivative, securitisation, unsettled trade, cash pool or exempted reserves.
        confirmed: shipped
      - form: G44
        rows: [4.2, 4.4, 附注1]
        reason:
          zh: 证券融资交易不作净额结算，也不代理；本行不是系统重要性银行。
          en: The bank neither nets repos nor acts as an agent in them, and is not systemically important.
        confirmed: shipped
      - form: G14_III
        columns: [G, G1, G11, G12, G13, G2, H, I, K]
        reason:
          zh: 对这些客户没有特定、交易账簿、交易对手信用或其他风险暴露。
          en: The bank has no specific, trading book, counterparty credit or other exposure to these customers.
        confirmed: shipped
    # The regulator's checks read these forms too, and the pack lacks them. Those checks run in a period for which
    # you bring the form in with `bythebook enter`. A declaration is confirmed as a nil is.
    absent:
      - forms: [G01_I_1, G01_VII, G31, S63_III, S70_I]
        reason:
          zh: 这些报表不在本项目中编制，与它们的表间核对在别处进行。
          en: These forms are not prepared in this project, and their ties to our forms are checked elsewhere.
        confirmed: shipped
      # The pack holds these forms, and no run computes them or asks for their tables. To file one, take it off the list.
      - forms: [G01_III, G01_IX, G03, G04, G04_I, G11_II, G12, G14_III, G21, G22, G23, G26, G40, G44, G4A, G4A_Ia,
                G4B_I, G4B_II, G4D, S64_I, S64_II]
        left_out: true
        reason:
          zh: 这些报表在别处编制，与它们的表间核对也在别处进行。
          en: These forms are prepared elsewhere, and their ties to our forms are checked there.
        confirmed: shipped

# What your files, columns and codes are called. Add your own beside these; case and spaces don't matter.
# `column` names it in every table, and `table.column` in one.
names:
  files:
    customers: 客户
    loans: [贷款, 借据]
    disbursements: [放款, 放款流水]
    ledger: 总账
    accounts: 科目
    fx_rates: 汇率
    counterparties: 交易对手
    deposits: 存款
    securities: 投资
    interbank: 同业及发债
    off_balance: 表外业务
    daily_balances: 每日存贷款余额
    provision_movements: 减值准备变动
    disposals: 不良贷款处置
    business_days: 营业日
    repayments: 还款计划
    required_reserves: 法定存款准备金
    ledger_maturities: 其他科目到期日
    demand_history: 活期存款历史余额
    daily_liquidity: 每日流动性
    mitigants: 风险缓释
    capital_items: 资本补充项目
    annual_income: 年度收入
  columns:
    as_of: 数据日期
    customer_id: 客户号
    customers.name: 客户名称
    customers.kind: 客户类型
    industry: 所属行业
    staff: 从业人数
    revenue: 营业收入
    customers.assets: 资产总额
    declared_size: 认定规模
    credit_line: 授信总额
    tags: 标签
    loan_id: 借据号
    branch: 机构号
    product: 业务品种
    currency: 币种
    balance: 余额
    risk_class: 五级分类
    principal_days_overdue: 本金逾期天数
    interest_days_overdue: 利息逾期天数
    overdue_principal: 逾期本金
    monthly_instalment: 是否按月分期
    use_industry: 贷款投向
    region: 境内外
    security: 担保方式
    acceptor: 承兑人类型
    start_date: 发放日期
    maturity_date: 到期日期
    original_maturity_date: 原到期日期
    disbursement_id: 放款流水号
    disbursements.date: 放款日期
    amount_cny: 放款金额
    annual_rate: 年利率
    size_then: 放款时规模
    credit_line_then: 放款时授信总额
    account: 科目号
    accounts.name: 科目名称
    g01_rows: 报表项目
    inter_branch: 是否系统内往来
    rate: 汇率
    bought_from_institution: 是否从金融机构买断
    merger_target: 并购标的所在地
    counter_guarantee: 是否要求反担保
    new_collateral_value: 新型抵质押品估值
    agri_related: 是否涉农贷款
    historical_cny: 历史汇率折人民币
    g04_rows: 利润表项目
    provision: 减值准备
    cover_value: 保证金和抵质押品价值
    days_overdue: 逾期天数
    cross_border: 是否跨境贸易
    restructured: 是否曾重组
    original_loan_id: 重组前借据号
    upgraded_from: 上调前分类
    interest_free: 是否在免息期内
    top_up: 是否房产抵押追加贷款
    acceptor_id: 承兑人客户号
    retail_managed: 是否视同零售管理
    credit_code: 客户代码
    local: 是否本地
    group_id: 集团编号
    card_limit: 信用卡授信总额
    disbursements.amount: 原币金额
    first_loan: 是否首贷
    counterparty_id: 交易对手编号
    counterparties.name: 名称
    counterparties.kind: 机构类型
    sponsor: 是否主发起行或省联社
    deposit_id: 存款账号
    deposits.product: 存款品种
    deposits.start_date: 起息日期
    subtype: 存款细类
    secures: 被担保业务编号
    notice_date: 通知支取日期
    security_id: 持仓编号
    securities.kind: 品种
    book_value: 账面余额
    market_value: 市值
    rating: 评级
    pledged: 是否质押
    saleable: 是否可随时变现
    capital_tier: 资本工具类别
    deal_id: 业务编号
    interbank.kind: 业务品种
    interbank.start_date: [起息日期, 起始日期]
    style: 业务方式
    repo_bond_value: 回购标的市值
    item_id: 业务编号
    off_balance.kind: 业务品种
    off_balance.amount: 金额
    off_balance.start_date: 起始日期
    draw_date: 约定提款日期
    daily_balances.date: 日期
    daily_balances.deposits: 各项存款
    daily_balances.loans: 各项贷款
    exempt_loans: 存贷比扣除贷款
    movement_id: 流水号
    provision_movements.date: 日期
    provision_movements.category: 准备类别
    provision_movements.kind: 变动类型
    provision_movements.amount: 金额
    disposal_id: 处置流水号
    disposals.date: 日期
    disposals.amount: 处置本金
    disposals.risk_class: 处置时分类
    disposals.method: 处置方式
    transfer: 转让方式
    business_days.date: 日期
    business_days.open: 是否营业
    due_date: 到期日期
    repayments.principal: 应还本金
    required_reserves.amount: 金额
    ledger_maturities.amount: 金额
    demand_history.date: 日期
    demand_deposits: 活期存款
    demand_interbank: 活期同业存放
    daily_liquidity.date: 日期
    currency_group: 币种类别
    daily_liquidity.assets: 流动性资产
    daily_liquidity.liabilities: 流动性负债
    owed_to_us: 同业资产
    owed_by_us: 同业负债
    mitigant_id: 缓释编号
    exposure_id: 被担保业务编号
    mitigants.counterparty_id: 缓释提供方
    mitigants.amount: 缓释金额
    capital_items.item: 项目
    capital_items.amount: 金额
    annual_income.year: 年度
    net_interest: 净利息收入
    net_fees: 手续费和佣金净收入
    trading_gains: 净交易损益
    securities_gains: 证券投资净损益
    banking_book_sales: 其中银行账簿证券出售损益
    other_income: 其他营业收入
  codes:
    kind:
      enterprise: 企业
      organisation: [事业单位, 其他组织]
      sole_proprietor: 个体工商户
      business_owner: 小微企业主
      individual: 个人
    declared_size: &sizes {large: 大型, medium: 中型, small: 小型, micro: 微型}
    size_then: *sizes
    customers.tags:
      agri: 涉农
      collective: 农村集体经济组织
      cooperative: 农民专业合作社
      sci_tech: 科创
      specialised: 专精特新
      tax_link: 银税合作
      new_firm: 新设企业
      farmer: 农户
      disabled: 残疾人
    product:
      corporate_loan: 单位贷款
      trade_finance: 贸易融资
      forfaiting: 福费廷
      personal_business: 个人经营性贷款
      discount: 贴现
      rediscount: [转贴现, 买断式转贴现]
      credit_card: 信用卡
      auto: 汽车贷款
      mortgage: 住房按揭贷款
      student: 助学贷款
      other_consumer: 其他个人贷款
    currency: {CNY: [人民币, RMB], USD: 美元, EUR: 欧元, JPY: 日元, HKD: [港币, 港元],
               GBP: 英镑, AUD: [澳元, 澳大利亚元], CAD: [加元, 加拿大元], CHF: [瑞士法郎, 瑞郎], SGD: [新加坡元, 新元],
               NZD: [新西兰元, 纽元], MOP: [澳门元, 澳门币], TWD: [新台币, 台币], KRW: [韩元, 韩币], RUB: [卢布, 俄罗斯卢布],
               THB: [泰铢, 泰国铢], MYR: [林吉特, 马来西亚林吉特], IDR: [印尼盾, 印尼卢比], INR: 印度卢比, VND: 越南盾,
               PHP: 菲律宾比索, KZT: [坚戈, 哈萨克斯坦坚戈], MNT: [图格里克, 蒙古图格里克], AED: 阿联酋迪拉姆, SAR: 沙特里亚尔,
               ZAR: [兰特, 南非兰特], SEK: 瑞典克朗, NOK: 挪威克朗, DKK: 丹麦克朗, PLN: 波兰兹罗提, HUF: 匈牙利福林,
               TRY: 土耳其里拉, MXN: 墨西哥比索, BRL: 巴西雷亚尔, XDR: 特别提款权}
    risk_class:
      normal: [正常, 正常类]
      special_mention: [关注, 关注类]
      substandard: [次级, 次级类]
      doubtful: [可疑, 可疑类]
      loss: [损失, 损失类]
    monthly_instalment: &yes_no {Y: [是, "yes", "true"], N: [否, "no", "false"]}
    bought_from_institution: *yes_no
    counter_guarantee: *yes_no
    agri_related: *yes_no
    inter_branch: *yes_no
    cross_border: *yes_no
    restructured: *yes_no
    interest_free: *yes_no
    top_up: *yes_no
    retail_managed: *yes_no
    local: *yes_no
    first_loan: *yes_no
    sponsor: *yes_no
    pledged: *yes_no
    saleable: *yes_no
    business_days.open: *yes_no
    region: &regions {domestic: 境内, overseas: 境外}
    merger_target: *regions
    security: {credit: 信用, guarantee: 保证, collateral: [抵押, 质押, 抵质押]}
    acceptor: {bank: 银行, finance_company: 财务公司, commercial: 商业}
    loans.tags: &loan_tags
      extended: 展期
      renewal: 无还本续贷
      revolving: 循环贷
      startup: 创业担保
      green: 绿色
      gov_guarantee: 政府性融资担保
      related_guarantee: 关系人保证
      new_collateral: 新型抵质押
      tax_link: 银税合作
      strategic: 战略性新兴产业
      tech_upgrade: 技术改造
      merger: 并购
      overdraft: 法人账户透支
    disbursements.tags: *loan_tags
    upgraded_from: {substandard: [次级, 次级类], doubtful: [可疑, 可疑类], loss: [损失, 损失类]}
    counterparties.kind:
      central_government: 中央政府
      central_bank: [中央银行, 人民银行]
      policy_bank: 政策性银行
      local_government: 地方政府
      commercial_bank: 商业银行
      insurer: 保险公司
      other_financial: 其他金融机构
      overseas_bank: 境外银行
    deposits.product:
      demand: [活期, 活期存款]
      time: [定期, 定期存款]
      notice: [通知, 通知存款]
      agreement: 协议及协定存款
      structured: [结构性, 结构性存款]
      margin: [保证金, 保证金存款]
    subtype: {negotiated: 协议, excess_balance: 协定, flexible: 定活两便, acceptance_margin: 银承保证金}
    securities.kind:
      treasury: 国债
      local_government_bond: 地方政府债
      policy_bank_bond: 政策性金融债
      financial_bond: 商业性金融债
      corporate_bond: 非金融企业债
      ncd: 同业存单
      equity: 股权
    capital_tier: {tier1: 一级资本工具, tier2: 二级资本工具, tier3_bank: 第三档银行其他资本工具}
    interbank.kind:
      due_from: 存放同业
      lent: 拆放同业
      reverse_repo: 买入返售
      due_to: 同业存放
      borrowed: 同业拆入
      repo: 卖出回购
      central_bank_loan: 向央行借款
      bond_issued: 发行债券
      ncd_issued: 发行同业存单
    style: {settlement: 结算性, financing: 融资性, outright: 买断式, pledged: 质押式}
    off_balance.kind:
      acceptance: 银行承兑汇票
      letter_of_credit: 信用证
      financing_guarantee: 融资性保函
      other_guarantee: 非融资性保函
      commitment: 不可撤销承诺
      revocable_commitment: 可撤销承诺
      unused_card: 未使用信用卡额度
    provision_movements.category: {loans: 贷款, amortised_cost: 其他摊余成本金融资产, other: 其他}
    provision_movements.kind: {charge: 计提, write_off: 核销, sale: [出售, 卖出资产], recovery: 核销后收回, other: 其他}
    disposals.method: {cash: 现金, asset: 以物抵债, equity: 债转股, write_off: 核销, other: 其他}
    transfer: {bulk: 批量转让, personal_bulk: 个人批量转让, single: 单户转让}
    currency_group: {CNY: 人民币, foreign: 外币}
    capital_items.item:
      prior_cet1: 上年末核心一级资本净额
      land_use_rights: 土地使用权
      loss_dta: 经营亏损引起的净递延税资产
      legacy_at1: 存量其他一级资本工具
      other_instruments: 其余其他资本工具可计入金额
      unsold_property: 超过处分期限的抵债不动产
      dividend: 应分未分利润
