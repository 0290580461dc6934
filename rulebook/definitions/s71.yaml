- id: s71.loans
  version: 2
  name: {zh: 普惠型贷款, en: Inclusive loans}
  meaning:
    zh: 对授信总额不超过 3000 万元的小微企业、其他组织和个人经营者的境内贷款，按授信总额分档。户数为余额大于零的不重复客户。
    en: >-
      Domestic loans to small and micro enterprises, organisations and persons in business whose credit line
      is at most 30 million yuan, by band of credit line. Borrowers are distinct customers with an amount
      above zero.
  citation: S71《银行业普惠金融重点领域贷款情况表》填报说明（2024）表I
  cites: {1104@2024: [S71 二, S71 三 (一)]}
  reading:
    zh: 各档含上限。含转贴现；以 5 结尾的列不含贴现和转贴现。1.1 涉农贷款含对农村企业的全部贷款，以及对城市企业的农林牧渔业贷款和支农贷款，逐笔以 agri_related 为准；该列为空时以客户的涉农标签为准，不看贷款投向。1.1.1 和 1.1.2 只取 1.1 之内的贷款。担保方式和期限同 S63。
    en: >-
      Each band includes its upper bound. Rediscount is included, except in the columns ending in 5, which have
      no bills. Row 1.1 holds every loan to a rural firm, and an urban firm's loans for farming or in support of
      it. The agri_related of each loan or drawdown decides; where that is blank the customer's agri tag does,
      whatever the industry of use. Rows 1.1.1 and 1.1.2 take only what is in 1.1. Security and term are as in
      S63.
  uses: [s63.security, s63.term]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s71.drawdowns
  version: 1
  name: {zh: 普惠型贷款当年累放, en: Inclusive drawdowns this year}
  meaning:
    zh: 年初至期末的每笔放款，留在放款时的规模和授信档次。
    en: Every drawdown since 1 January, which stays in the size and band of the day that it was made.
  citation: S71《银行业普惠金融重点领域贷款情况表》填报说明（2024）表I D–F 列
  cites: {1104@2024: [S71 二 6]}
  reading:
    zh: 在两个档次放过款的客户各计一次，因而在 E 和 E0 中计两次，与表样的公式一致；在 E5 中只计一次。
    en: >-
      A customer who drew in two bands counts in both, and so twice in E and E0, as the form's own formulas
      have it; but once in E5.
  uses: [s71.loans]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s71.rate
  version: 1
  name: {zh: 累放贷款年化利率, en: Annual rate on drawdowns}
  meaning:
    zh: 年化利息收益除以累放金额，以百分数表示。
    en: Annual interest divided by the amount drawn, in percent.
  citation: S71《银行业普惠金融重点领域贷款情况表》填报说明（2024）表I G 列
  cites: {1104@2024: [S71 二 6]}
  reading:
    zh: 用未舍入的数值计算，四舍五入到两位小数；没有放款时留空。
    en: Worked from unrounded figures and rounded half-up to two places. Blank where nothing was drawn.
  uses: [s71.drawdowns]
  in_force: {from: 2024-01-01}
  confirmed: shipped

- id: s71.inclusive_small
  version: 1
  name: {zh: 普惠型小微企业贷款, en: Inclusive small-business loans}
  meaning:
    zh: 对单户授信总额不超过 1000 万元的小型和微型企业、个体工商户和小微企业主的贷款，不含贴现和转贴现。
    en: >-
      Loans to small and micro enterprises, sole proprietors and business owners whose credit line is at most
      10 million yuan, without discounted or rediscounted bills.
  citation: S71《银行业普惠金融重点领域贷款情况表》填报说明（2024）表I [6]–[6.3]
  cites: {1104@2024: [S71 三 (一)]}
  reading:
    zh: 第 1 行和第 3 行虽然也称普惠型，但授信总额上限为 3000 万元，且含票据；只有其以 5 结尾的列符合本口径。
    en: >-
      Rows 1 and 3 are called inclusive too, but go up to 30 million yuan and hold bills. Only their columns ending
      in 5 are on this basis.
  uses: [s71.loans, s71.drawdowns, s71.rate]
  in_force: {from: 2024-01-01}
  confirmed: shipped
