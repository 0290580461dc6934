- name: Special mention is performing, and substandard is not
  loans:
    - {balance: 1, risk_class: normal}
    - {balance: 10, risk_class: special_mention}
    - {balance: 100, risk_class: substandard}
    - {balance: 1000, risk_class: doubtful}
    - {balance: 10000, risk_class: loss}
  expect: {"G01_II[1.A]": 11111, "G01_II[1.1.A]": 11, "G01_II[1.2.A]": 11100, "G01_II[1.2.2.A]": 1000,
           "G11_I[1.B]": 11, "G11_I[1.E]": 11100, "G11_I[1.H]": 10000,
           "S63_I[1.1.2.C]": 10, "S63_II[1.C]": 11100, "S71_I[1.C]": 11100}

- name: A foreign loan is converted, and never rounded
  loans: [{currency: USD, balance: 1000.01}]
  expect: {"G01_II[1.A]": 7123.5280145678}

- name: An instalment loan 90 days late reports only the principal that is due
  loans: [{product: auto, balance: 80000, overdue_principal: 6000, principal_days_overdue: 90, monthly_instalment: Y}]
  expect: {"G01_II[2.A]": 6000, "G01_II[2.1.A]": 6000, "G01_II[2.2.A]": 0, "G11_I[4.3.A]": 6000}

- name: At 91 days it reports the whole loan
  loans: [{product: auto, balance: 80000, overdue_principal: 6000, principal_days_overdue: 91, monthly_instalment: Y}]
  expect: {"G01_II[2.A]": 80000, "G01_II[2.2.A]": 80000, "G11_I[4.4.A]": 80000}

- name: A business loan, or a consumer loan without instalments, is overdue in full from the first day
  loans:
    - {balance: 10, overdue_principal: 1, principal_days_overdue: 1, monthly_instalment: Y}
    - {balance: 100, overdue_principal: 1, principal_days_overdue: 1, product: auto}
    - {balance: 1000}
  expect: {"G01_II[2.A]": 110}

- name: Each band of days includes its upper end, by the larger of the two counts
  loans:
    - {balance: 1, principal_days_overdue: 30}
    - {balance: 2, principal_days_overdue: 30, interest_days_overdue: 31}
    - {balance: 4, interest_days_overdue: 60}
    - {balance: 8, principal_days_overdue: 61, interest_days_overdue: 5}
    - {balance: 16, principal_days_overdue: 90}
    - {balance: 32, principal_days_overdue: 91}
    - {balance: 64, principal_days_overdue: 180}
    - {balance: 128, principal_days_overdue: 181}
    - {balance: 256, principal_days_overdue: 270}
    - {balance: 512, principal_days_overdue: 271}
    - {balance: 1024, principal_days_overdue: 360}
    - {balance: 2048, principal_days_overdue: 361}
  expect: {"G11_I[4.1.A]": 1, "G11_I[4.2.A]": 6, "G11_I[4.3.A]": 24, "G11_I[4.4.A]": 96, "G11_I[4.5.A]": 384,
           "G11_I[4.6.A]": 1536, "G11_I[4.7.A]": 2048, "G01_II[2.1.A]": 4088, "G01_II[2.2.A]": 4064,
           "S63_I[1.3.1.C]": 7, "S63_I[1.3.2.C]": 24, "S63_I[1.3.3.C]": 2016, "S63_I[1.3.4.C]": 2048}

- name: A loan goes where its money went, or else to its customer's industry
  loans: [{balance: 1}, {balance: 10, use_industry: "0599"}, {balance: 100, use_industry: "0610"}, {balance: 1000, use_industry: "9700"}]
  expect: {"G11_I[2.3.1.A]": 1, "G11_I[2.1.5.A]": 10, "G11_I[2.1.A]": 10, "G11_I[2.2.1.A]": 100, "G11_I[2.20.A]": 1000}

- name: Discounts and personal business loans go by industry; consumer loans, rediscount and forfaiting do not
  loans:
    - {balance: 1, product: discount}
    - {balance: 2, product: personal_business}
    - {balance: 10, product: rediscount}
    - {balance: 100, product: forfaiting}
    - {balance: 1000, product: student}
  expect: {"G11_I[2.3.A]": 3, "G11_I[7.A]": 2, "G11_I[2.22.A]": 10, "G11_I[2.23.A]": 100, "G11_I[2.21.4.A]": 1000,
           "G11_I[2.21.A]": 1000}

- name: An overseas loan is in no domestic row, but is in the memo rows
  loans:
    - {balance: 1, tags: merger}
    - {balance: 10, region: overseas, tags: merger|extended}
    - {balance: 100, region: overseas, product: mortgage}
  expect: {"G11_I[2.A]": 1, "G11_I[3.A]": 110, "G11_I[2.21.A]": 0, "G11_I[6.A]": 10, "G11_I[8.A]": 11,
           "G11_I[8.1.A]": 10, "S63_I[1.C]": 1, "S71_I[1.A]": 1}

- name: A loan in pounds is converted like any other
  fx_rates: [{currency: GBP, rate: 9.5}]
  loans: [{currency: GBP, balance: 10}]
  expect: {"G01_II[1.A]": 95, "G11_I[1.A]": 95}

- name: Row 2.23 takes only paper bought from a financial institution, as forfaiting is unless the table says not
  loans:
    - {balance: 1, product: forfaiting, bought_from_institution: Y}
    - {balance: 2, product: forfaiting}
    - {balance: 4, product: trade_finance, bought_from_institution: Y}
    - {balance: 10, product: forfaiting, bought_from_institution: N}
    - {balance: 20, product: trade_finance, bought_from_institution: N}
    - {balance: 40, product: trade_finance}
    - {balance: 100, product: corporate_loan, bought_from_institution: Y}
    - {balance: 1000, product: forfaiting, bought_from_institution: Y, region: overseas}
    - {balance: 10000, product: rediscount, bought_from_institution: Y}
  expect: {"G11_I[2.23.A]": 7, "G11_I[2.3.1.A]": 170, "G11_I[3.A]": 1000, "G11_I[2.22.A]": 10000, "S63_I[13.C]": 77}

- name: A merger is overseas by its target, wherever the money is used
  loans:
    - {balance: 1, tags: merger, merger_target: overseas}
    - {balance: 10, tags: merger, merger_target: domestic, region: overseas}
    - {balance: 100, merger_target: overseas}
  expect: {"G11_I[8.A]": 11, "G11_I[8.1.A]": 1, "G11_I[3.A]": 10}
