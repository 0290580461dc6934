- id: loans.amount
  version: 1
  name: {zh: 各项贷款, en: All loans}
  meaning:
    zh: 每笔贷款的本金余额折合人民币，含贸易融资、票据和透支。
    en: The principal outstanding of every loan in yuan, with trade finance, bills and overdrafts.
  citation: G01_II《贷款质量五级分类情况简表》填报说明（2024）第三部分 [1]
  cites: {1104@2024: ["G01_II 第三部分 [1]"]}
  uses: [currency.conversion]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.risk_class
  version: 1
  name: {zh: 五级分类, en: Risk classes}
  meaning:
    zh: 正常类和关注类为正常贷款；次级、可疑、损失类为不良贷款。
    en: Normal and special-mention loans are performing. Substandard, doubtful and loss loans are non-performing.
  citation: G01_II《贷款质量五级分类情况简表》填报说明（2024）第三部分 [1.1]–[1.2.3]；《商业银行金融资产风险分类办法》
  cites:
    1104@2024: ["G01_II 第三部分 [1.1]", "G01_II 第三部分 [1.1.1]", "G01_II 第三部分 [1.1.2]",
                "G01_II 第三部分 [1.2]", "G01_II 第三部分 [1.2.1]", "G01_II 第三部分 [1.2.2]",
                "G01_II 第三部分 [1.2.3]"]
  reading:
    zh: 分类以源系统为准。逾期超过 90 天至少为次级，超过 270 天至少为可疑，超过 360 天为损失；优于此下限则停止运行，不代为调整。270 天和 360 天未与正式文本核对。
    en: >-
      The class is the source system's. Over 90 days overdue is at least substandard, over 270 doubtful and
      over 360 loss. A better class stops the run, and is never changed here. The 270 and 360 days have not
      been checked against the official text.
  uses: [loans.amount]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.overdue
  version: 1
  name: {zh: 逾期贷款, en: Overdue loans}
  meaning:
    zh: 本金或利息逾期至少一天的贷款，按整笔余额计。按月分期的消费贷款逾期不超过 90 天的，只计已逾期的本金。
    en: >-
      A loan with principal or interest at least a day late counts in full. A monthly-instalment consumer loan
      at most 90 days late counts only the principal that is due.
  citation: G01_II《贷款质量五级分类情况简表》填报说明（2024）第三部分 [2]–[2.2]；G11《资产质量五级分类情况表》填报说明（2024）第三部分 [4]
  cites:
    1104@2024: ["G01_II 第三部分 [2]", "G01_II 第三部分 [2.1]", "G01_II 第三部分 [2.2]",
                "G11_I 第三部分 [4]"]
  reading:
    zh: 逾期天数取本金和利息两者中的较大者。“60 天以上”不含第 60 天。
    en: Days overdue is the larger of the two counts. "Over 60 days" leaves out the 60th.
  uses: [loans.amount, loans.risk_class]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.region
  version: 1
  name: {zh: 境内与境外贷款, en: Domestic and overseas loans}
  meaning:
    zh: 按资金使用地划分；港澳台地区属境外。
    en: By where the money is used. Hong Kong, Macao and Taiwan count as overseas.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [2]、[3]
  cites: {1104@2024: ["G11_I 第三部分 [2]", "G11_I 第三部分 [3]"]}
  uses: [loans.amount]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.industry
  version: 2
  name: {zh: 贷款投向行业, en: Industry of use}
  meaning:
    zh: 境内经营类贷款按资金投向的行业归类；投向不明的，按客户所属行业。
    en: A domestic business loan goes to the industry where the money went or, failing that, to the customer's.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [2.1]–[2.20]；GB/T 4754-2017
  cites: {1104@2024: [G11_I 第三部分 第I部分, "G11_I 第三部分 [2.1]"]}
  reading:
    zh: 97 个明细行依次对应大类 01–97。贴现、个人经营性贷款和直接为客户办理的福费廷按行业归类；消费贷款、转贴现和从金融机构买断的票据类资产另有专行。投向金融业的贴现也计入 2.10，因为表中没有别的行可以容纳它。
    en: >-
      The 97 detail rows are divisions 01 to 97 in order. Discounted bills, personal business loans and
      forfaiting done directly for a customer go by industry; consumer loans, rediscount and paper bought from
      financial institutions have rows of their own. A bill discounted for the finance industry stays in 2.10,
      since the form has no other row for it.
  uses: [loans.amount, loans.risk_class, loans.region]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.consumer
  version: 1
  name: {zh: 个人消费贷款, en: Consumer loans}
  meaning:
    zh: 境内的信用卡透支、汽车、住房按揭、助学和其他非经营性个人贷款。
    en: Domestic card balances and car, mortgage, student and other personal loans that are not for a business.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [2.21]
  cites:
    1104@2024: ["G11_I 第三部分 [2.21.1]", "G11_I 第三部分 [2.21.2]", "G11_I 第三部分 [2.21.3]",
                "G11_I 第三部分 [2.21.4]", "G11_I 第三部分 [2.21.5]"]
  uses: [loans.amount, loans.risk_class, loans.region]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.card_dsr
  version: 1
  name: {zh: 信用卡按偿债收入比分类, en: Cards by debt-service ratio}
  meaning:
    zh: 信用卡透支按持卡人的偿债收入比分档；无法区分的只计入汇总数。
    en: Card balances by the holder's debt-service ratio. Those that cannot be placed count in the total alone.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [2.21.1.1]–[2.21.1.3]
  cites: {1104@2024: ["G11_I 第三部分 [2.21.1]"]}
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.bought
  version: 2
  name: {zh: 买断的票据类资产, en: Paper bought outright}
  meaning:
    zh: 从其他金融机构买断的已贴现汇票（2.22）和其他票据类信贷资产（2.23）。
    en: Discounted bills (2.22) and other credit paper (2.23) bought outright from other institutions.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [2.22]、[2.23]
  cites: {1104@2024: ["G11_I 第三部分 [2.22]", "G11_I 第三部分 [2.23]"]}
  reading:
    zh: bought_from_institution 为 Y 的境内福费廷和贸易融资计入 2.23，为 N 的按行业归类。该列为空时，福费廷视为从金融机构买断，其他贸易融资视为不是。
    en: >-
      Domestic forfaiting and trade finance go to 2.23 where bought_from_institution is Y, and by industry where
      it is N. Where it is blank, forfaiting is taken to be bought from an institution, and other trade finance
      is not.
  uses: [loans.amount, loans.risk_class, loans.region]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.personal_business
  version: 1
  name: {zh: 个人经营性贷款, en: Personal business loans}
  meaning:
    zh: 发放给自然人、用于生产经营的贷款，不分境内外。
    en: Loans to natural persons for a business, in any region.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [7]
  cites: {1104@2024: ["G11_I 第三部分 [7]"]}
  uses: [loans.amount, loans.risk_class]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.restructured
  version: 1
  name: {zh: 重组贷款, en: Restructured loans}
  meaning:
    zh: 因借款人财务困难而作出让步或再融资的贷款，及其年内变动。
    en: Loans eased or refinanced because the borrower is in difficulty, and their movement in the year.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [5]
  cites:
    1104@2024: ["G11_I 第三部分 [5]", "G11_I 第三部分 [5.1]", "G11_I 第三部分 [5.2]",
                "G11_I 第三部分 [5.3]", "G11_I 第三部分 [5.4]", "G11_I 第三部分 [5.5]",
                "G11_I 第三部分 [5.6]"]
  reading:
    zh: 5.6 只涉及未计入不良的余额，故只有 B、C、D 列。
    en: Row 5.6 holds only what is not non-performing, so it has columns B, C and D.
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.extended
  version: 1
  name: {zh: 展期贷款, en: Extended loans}
  meaning:
    zh: 标记为已展期的贷款，不分境内外。
    en: Loans tagged as extended, in any region.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [6]
  cites: {1104@2024: ["G11_I 第三部分 [6]"]}
  uses: [loans.amount, loans.risk_class]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: loans.merger
  version: 2
  name: {zh: 并购贷款, en: Merger loans}
  meaning:
    zh: 标记为用于支付并购价款和费用的贷款。目标企业在境外注册或目标资产在境外的，为境外并购贷款。
    en: >-
      Loans tagged as paying for a merger or acquisition. One is an overseas merger loan if its target is
      registered abroad, or the assets lie abroad.
  citation: G11《资产质量五级分类情况表》填报说明（2024）第三部分 [8]、[8.1]
  cites: {1104@2024: ["G11_I 第三部分 [8]", "G11_I 第三部分 [8.1]"]}
  reading:
    zh: 目标所在地取自 merger_target。该列为空时，资金用于境外的视为境外并购贷款。
    en: >-
      The target's place is merger_target. Where that is blank, a loan whose money is used overseas is taken to
      have an overseas target.
  uses: [loans.amount, loans.risk_class]
  in_force: {from: 2024-01-01}
  confirmed: shipped
