- id: s63.loans
  version: 1
  name: {zh: 企业类境内贷款, en: Domestic business loans}
  meaning:
    zh: 境内的企业贷款按当前规模分列；个人经营性贷款另列，其中再分个体工商户和小微企业主。
    en: >-
      Domestic loans to enterprises, by their size today; and personal business loans, with those to sole
      proprietors and business owners shown apart.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [1]、[13]–[15]
  cites:
    1104@2024: [S63 第三部分 1, S63 第三部分 2, S63 第三部分 6,
                S63 第三部分 7, S63 第三部分 11, S63 第三部分 28,
                S63 第三部分 29]
  reading:
    zh: 只有第 14、15 行含转贴现。事业单位等组织不在表内。福费廷计入贸易融资。逾期贷款按整笔计，天数取本金和利息的较大者。
    en: >-
      Only rows 14 and 15 include rediscount. Organisations are in no column. Forfaiting is trade finance. An
      overdue loan counts in full, by the larger of its two counts of days.
  uses: [loans.risk_class, loans.region, customers.size]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.security
  version: 1
  name: {zh: 担保方式, en: Security}
  meaning:
    zh: 每笔贷款只归入信用、保证、抵质押、贴现中的一类。
    en: Each loan is unsecured, guaranteed, collateralised or a bill, and only one of these.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [1.2]、[16]
  cites: {1104@2024: [S63 第三部分 9, S63 第三部分 1~2, S63 第三部分 30]}
  reading:
    zh: 票据一律为票据；其余以抵质押优先于保证，保证优先于信用。“其中”行只取其所在类别内的贷款。关系人保证只统计企业。
    en: >-
      A bill is a bill whatever its column says. Otherwise collateral wins over guarantee, and guarantee over
      credit. An "of which" row takes only loans of its own class. Related-party guarantees count for
      enterprises alone.
  uses: [s63.loans]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.gov_guarantee
  version: 1
  name: {zh: 政府性融资担保公司保证贷款, en: Loans with a government guarantor}
  meaning:
    zh: 由政府性融资担保公司提供保证，且未要求提供反担保措施的贷款。
    en: Loans guaranteed by a government financing guarantor that asked for no counter-guarantee.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 9
  cites: {1104@2024: [S63 第三部分 9]}
  reading:
    zh: 取带该标签的保证贷款，counter_guarantee 为 Y 的除外。该列为空时视为未要求反担保。
    en: >-
      The row takes guaranteed loans with the tag, except where counter_guarantee is Y. A blank is taken to mean
      that none was asked for.
  uses: [s63.security]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.new_collateral
  version: 1
  name: {zh: 新型抵质押类贷款, en: Loans on new kinds of collateral}
  meaning:
    zh: 以知识产权、股权、仓单、存货或保单抵质押的贷款，计入金额不超过这些押品的最新估值。
    en: >-
      Loans secured on intellectual property, shares, warehouse receipts, inventory or insurance policies, up to
      the latest value of that collateral.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 9
  cites: {1104@2024: [S63 第三部分 9]}
  reading:
    zh: 取带该标签的抵质押贷款，逐笔以 new_collateral_value 为限。该列为空时，视为押品与贷款一一对应，按整笔计。
    en: >-
      The row takes collateralised loans with the tag, each up to its new_collateral_value. Where that is blank,
      the collateral is taken to match the loan one to one, and the loan counts in full.
  uses: [s63.security]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.term
  version: 2
  name: {zh: 中长期贷款, en: Long-term loans}
  meaning:
    zh: 原始合同期限超过一年的贷款。
    en: >-
      Loans whose original contract runs for more than a year.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [1.4.1]
  cites: {1104@2024: [S63 第三部分 12]}
  reading:
    zh: 到期日晚于发放日的一周年；2 月 29 日的一周年是 2 月 28 日。展期不改变原始期限，故到期日取 original_maturity_date；该列为空时取 maturity_date。
    en: >-
      Maturity is later than the first anniversary of the start. That of 29 February is 28 February. An
      extension does not change the original term, so maturity is original_maturity_date, or maturity_date where
      that is blank.
  uses: [s63.loans]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.tagged
  version: 1
  name: {zh: 专项贷款, en: Loans of a special kind}
  meaning:
    zh: 带有该行所指标签的贷款：银税合作、无还本续贷、循环贷、战略性新兴产业或技术改造。
    en: >-
      Loans with the tag that the row names: tax-linked, renewed without repayment, revolving, strategic or
      technical upgrade.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [6]、[7]、[9]–[12]
  cites:
    1104@2024: [S63 第三部分 21, S63 第三部分 22, S63 第三部分 23,
                S63 第三部分 25, S63 第三部分 26, S63 第三部分 27]
  reading:
    zh: 专精特新是客户的标签，且不含大型企业。
    en: Being specialised is a tag of the customer, and a large firm does not count.
  uses: [s63.loans]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.drawdowns
  version: 1
  name: {zh: 当年累放, en: Drawdowns this year}
  meaning:
    zh: 年初至期末的每笔放款，不论是否已还；年化利息收益为金额乘年利率之和；户数为不重复的客户数。
    en: >-
      Every drawdown since 1 January, repaid or not. Annual interest is the sum of amount times rate.
      Customers are counted once.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [2]、[5.1]
  cites: {1104@2024: [S63 第三部分 13, S63 第三部分 19]}
  reading:
    zh: 放款随客户当前的规模归类，不含转贴现。
    en: A drawdown follows the customer's size today. Rediscount is left out.
  uses: [s63.security, s63.tagged]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.customers
  version: 1
  name: {zh: 授信户数与贷款户数, en: Customers and borrowers}
  meaning:
    zh: 贷款户是在该单元格内余额大于零的不重复客户；授信户是授信总额大于零的客户或贷款户。
    en: >-
      A borrower is a distinct customer with an amount above zero in the cell. A customer with a credit line
      has a line above zero, or is a borrower.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [5.3]、[6.2]
  cites: {1104@2024: [S63 第三部分 19, S63 第三部分 20]}
  reading:
    zh: 有经营性授信的个人计入 E 列，并按类型计入 F 或 G 列。银税合作授信户是带该标签且有授信的客户，或持有银税合作贷款的客户。
    en: >-
      A person with a business line counts in E, and in F or G by kind. Row 6.2 holds tax-linked customers
      with a line, and anyone who has a tax-linked loan.
  uses: [s63.security, s63.tagged]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.other_credit
  version: 1
  name: {zh: 贷款以外的授信, en: Credit other than loans}
  meaning:
    zh: 对这些客户的表内其他授信和表外项目余额。
    en: Other credit to these customers, on and off the balance sheet.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [3]、[4]
  cites: {1104@2024: [S63 第三部分 15, S63 第三部分 16, S63 第三部分 17, S63 第三部分 18]}
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.applications
  version: 1
  name: {zh: 申请贷款户数, en: Applicants}
  meaning:
    zh: 本年申请过贷款的不重复客户数。
    en: Distinct customers who have applied for a loan this year.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [5.2]
  cites: {1104@2024: [S63 第三部分 19]}
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.disposals
  version: 1
  name: {zh: 不良贷款处置, en: Disposals}
  meaning:
    zh: 本年累计处置的不良贷款金额。
    en: Non-performing loans disposed of since 1 January.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 [8]
  cites: {1104@2024: [S63 第三部分 24]}
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s63.non_performing
  version: 1
  name: {zh: 按担保方式的不良贷款, en: Non-performing loans by security}
  meaning:
    zh: S63_I 第 1.2.1–1.2.4 行和第 6.1 行中的不良部分。
    en: The non-performing part of rows 1.2.1 to 1.2.4 and 6.1 of S63_I.
  citation: S63《大中小微型企业贷款情况表》填报说明（2024）第三部分 第II部分
  cites: {1104@2024: [S63_II row, S63 第三部分 8, S63 第三部分 9]}
  reading:
    zh: 第 4 行的名称含转贴现，但核对关系要求与不含转贴现的 S63_I 相等，故不含。
    en: Row 4 names rediscount, but its checks tie it to rows of S63_I that have none, so it is left out.
  uses: [s63.security, s63.tagged]
  in_force: {from: 2024-01-01}
  confirmed: shipped
