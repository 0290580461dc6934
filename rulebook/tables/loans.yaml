table: loans
title: {zh: 贷款借据, en: Loans}
citation: 数据接口 Extract contract, loans
key: [loan_id]
branch: branch
columns:
  as_of: {type: date}
  loan_id: {type: id}
  customer_id: {type: id, references: customers}
  branch: {type: id}
  product:
    type: code
    codes: [corporate_loan, trade_finance, forfaiting, personal_business, discount, rediscount,
            credit_card, auto, mortgage, student, other_consumer]
  currency:
    type: code
    codes: [CNY, USD, EUR, JPY, HKD, GBP, AED, AFN, ALL, AMD, ANG, AOA, ARS, AUD, AWG, AZN, BAM, BBD, BDT, BGN, BHD,
            BIF, BMD, BND, BOB, BRL, BSD, BTN, BWP, BYN, BZD, CAD, CDF, CHF, CLP, COP, CRC, CUP, CVE, CZK, DJF, DKK,
            DOP, DZD, EGP, ERN, ETB, FJD, FKP, GEL, GHS, GIP, GMD, GNF, GTQ, GYD, HNL, HTG, HUF, IDR, ILS, INR, IQD,
            IRR, ISK, JMD, JOD, KES, KGS, KHR, KMF, KPW, KRW, KWD, KYD, KZT, LAK, LBP, LKR, LRD, LSL, LYD, MAD, MDL,
            MGA, MKD, MMK, MNT, MOP, MRU, MUR, MVR, MWK, MXN, MYR, MZN, NAD, NGN, NIO, NOK, NPR, NZD, OMR, PAB, PEN,
            PGK, PHP, PKR, PLN, PYG, QAR, RON, RSD, RUB, RWF, SAR, SBD, SCR, SDG, SEK, SGD, SHP, SLE, SOS, SRD, SSP,
            STN, SVC, SYP, SZL, THB, TJS, TMT, TND, TOP, TRY, TTD, TWD, TZS, UAH, UGX, UYU, UZS, VES, VND, VUV, WST,
            XAF, XCD, XCG, XDR, XOF, XPF, YER, ZAR, ZMW, ZWG]
  # Principal, in the loan's currency. A settled loan may linger at zero.
  balance: {type: money}
  risk_class: {type: code, codes: [normal, special_mention, substandard, doubtful, loss]}
  principal_days_overdue: {type: integer}
  interest_days_overdue: {type: integer}
  overdue_principal: {type: money}
  monthly_instalment: {type: code, codes: [Y, N]}
  # Where the money went: a GB/T 4754-2017 class.
  use_industry: {type: id, digits: 4, optional: true}
  region: {type: code, codes: [domestic, overseas]}
  security: {type: list, codes: [credit, guarantee, collateral]}
  acceptor: {type: code, optional: true, codes: [bank, finance_company, commercial]}
  start_date: {type: date}
  maturity_date: {type: date}
  tags:
    type: list
    optional: true
    codes: [extended, renewal, revolving, startup, green, gov_guarantee, related_guarantee, new_collateral,
            tax_link, strategic, tech_upgrade, merger, overdraft]
