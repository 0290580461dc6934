- id: g01.mapping
  version: 1
  name: {zh: 科目与报表项目的对应, en: Accounts to rows}
  meaning:
    zh: 每个科目由一个报表项目容纳，并计入其上的各级项目。
    en: One row holds each account, and the account counts in every row above that one.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分
  cites: {1104@2024: [G01 第三部分]}
  reading:
    zh: 容纳科目的是 g01_rows 的第一项。其后的“其中”行和附注行得到该科目，但不再向上传递。第 9、35、39、42 行不报送，不能容纳科目。
    en: >-
      The first of g01_rows holds the account. The "of which" and memo rows after it get the account and pass
      it no further. Rows 9, 35, 39 and 42 are not reported, and hold none.
  uses: [currency.conversion]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.assets
  version: 1
  name: {zh: 资产项目, en: Assets}
  meaning:
    zh: 映射到该行的科目的期末余额，借方为正。
    en: The closing balance of the accounts mapped to the row, debit positive.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [1]–[23]
  cites: {1104@2024: [G01 第三部分]}
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.deductions
  version: 1
  name: {zh: 资产减项, en: Deductions from assets}
  meaning:
    zh: 累计折旧和减值准备，以正数列示。
    en: Accumulated depreciation and impairment allowances, shown as positive figures.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [16]、[24]
  cites: {1104@2024: ["G01 第三部分 [16]", "G01 第三部分 [24]"]}
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.liabilities
  version: 2
  name: {zh: 负债项目, en: Liabilities}
  meaning:
    zh: 映射到该行的科目的期末余额，贷方为正。
    en: The closing balance of the accounts mapped to the row, credit positive.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [26]–[48]
  cites: {1104@2024: [G01 第三部分]}
  reading:
    zh: 保险公司存放款计入第 26 行和第 61 行，不属于同业存放，故第 29 行的公式不含 29.4。
    en: >-
      Insurers' deposits belong in rows 26 and 61. They are no deposits from financial institutions, so the
      formula of row 29 leaves out 29.4.
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.equity
  version: 2
  name: {zh: 所有者权益项目, en: Equity}
  meaning:
    zh: 映射到该行的科目的期末余额，贷方为正。外币权益按历史汇率折算。
    en: >-
      The closing balance of the accounts mapped to the row, credit positive. Equity in a foreign currency is
      converted at historical rates.
  citation: G01《资产负债项目统计表》填报说明（2024）第二部分 8；第三部分 [50]–[57]、[65]、[66]
  cites:
    1104@2024: [G01 第二部分 8, "G01 第三部分 [50]", "G01 第三部分 [52]", "G01 第三部分 [53]",
                "G01 第三部分 [54]", "G01 第三部分 [55]", "G01 第三部分 [56]",
                "G01 第三部分 [57]", "G01 第三部分 [65]", "G01 第三部分 [66]"]
  reading:
    zh: 65、66 指权益中的两行；同号的黄金附注行记作 65a、66a。历史汇率下的金额取自总账的 historical_cny，与期末汇率之差计入第 65 行，故权益合计不变；对权益各行，本口径优先于 currency.conversion。historical_cny 为空的按期末汇率折算。少数股东权益连同其折算差额列示，即按期末汇率。
    en: >-
      65 and 66 are the equity rows. The gold memo rows that share those numbers are 65a and 66a. The amount at
      historical rates is the ledger's historical_cny, and its difference from the closing rate goes to row 65,
      so total equity is unchanged. For the equity rows, this overrides currency.conversion. A balance with a
      blank historical_cny takes the closing rate. So do minority interests, which keep their own difference.
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.totals
  version: 1
  name: {zh: 净值与合计, en: Net figures and totals}
  meaning:
    zh: 17 是 15 减 16；25 是扣除 16 和 24 后的全部资产；49 是全部负债；59 是全部权益；60 是 49、50、59 之和。
    en: >-
      17 is 15 less 16. 25 is all assets net of 16 and 24. 49 is all liabilities, 59 all equity, and 60 is 49,
      50 and 59 together.
  citation: G01《资产负债项目统计表》填报说明（2024）第四部分
  cites: {1104@2024: [G01 第四部分]}
  reading:
    zh: 合计直接取自总账，不由各行相加，使核对关系能发现映射错误。第 45 行计入负债合计。
    en: >-
      Totals come from the ledger and not from adding rows, so that the checks can catch a wrong mapping. Row
      45 counts among the liabilities.
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.deposits
  version: 1
  name: {zh: 各项存款, en: All deposits}
  meaning:
    zh: 向单位和个人吸收的存款，含保证金和保险公司存放，贷方为正。
    en: Deposits taken from firms and persons, with margin deposits and those of insurers, credit positive.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [61]
  cites: {1104@2024: ["G01 第三部分 [61]"]}
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.loans
  version: 1
  name: {zh: 各项贷款（总账）, en: All loans in the ledger}
  meaning:
    zh: 总账中贷款、贸易融资、票据融资、透支和垫款等科目的余额，不扣减值准备。
    en: The ledger balance of loans, trade finance, bills, overdrafts, advances and the like, before allowances.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [62]
  cites: {1104@2024: ["G01 第三部分 [62]"]}
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.interest_bearing
  version: 1
  name: {zh: 生息资产与付息负债, en: Interest-earning assets and interest-bearing liabilities}
  meaning:
    zh: 收取或支付利息的科目的账面余额，不扣减值准备；只填 C 列。
    en: The book balance of accounts that earn or bear interest, before allowances; column C only.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [63]、[64]
  cites: {1104@2024: ["G01 第三部分 [63]", "G01 第三部分 [64]"]}
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.bonds
  version: 1
  name: {zh: 债券按发行人分类, en: Bonds by issuer}
  meaning:
    zh: 第 12.1 行的债券按发行人细分；只填 C 列。
    en: The bonds of row 12.1, by issuer; column C only.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [12.1a]–[12.1e]
  cites:
    1104@2024: ["G01 第三部分 [12.1a]", "G01 第三部分 [12.1b]", "G01 第三部分 [12.1c]",
                "G01 第三部分 [12.1d]", "G01 第三部分 [12.1e]"]
  uses: [g01.mapping]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.group
  version: 1
  name: {zh: 境外分行与附属公司, en: Overseas branches and subsidiaries}
  meaning:
    zh: 境外分行和附属公司的资产、负债合计，相互之间不轧差；境内口径下为零。
    en: >-
      The assets and liabilities of overseas branches and subsidiaries, not netted among them; zero in the
      domestic scope.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [25a]–[49c]
  cites:
    1104@2024: ["G01 第三部分 [25a]", "G01 第三部分 [49a]", "G01 第三部分 [25b]",
                "G01 第三部分 [49b]", "G01 第三部分 [25c]", "G01 第三部分 [49c]"]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: g01.gold
  version: 1
  name: {zh: 黄金租借, en: Gold leasing}
  meaning:
    zh: 通过黄金账户借出和借入的黄金。
    en: Gold lent and borrowed through gold accounts.
  citation: G01《资产负债项目统计表》填报说明（2024）第三部分 [65.黄金租赁]、[66.借入黄金]
  cites: {1104@2024: ["G01 第三部分 [65]~2", "G01 第三部分 [66]~2"]}
  reading:
    zh: 只填 C 列，因为其核对关系只涉及该列。
    en: Column C only, which is all that their checks read.
  in_force: {from: 2024-01-01}
  confirmed: shipped
