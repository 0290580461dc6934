# Every drawdown from 1 January to the period's end. The loan may be gone from `loans` by now.
table: disbursements
title: {zh: 放款流水, en: Drawdowns}
citation: 数据接口 Extract contract, disbursements
key: [disbursement_id]
branch: branch
accrues: year
columns:
  disbursement_id: {type: id}
  loan_id: {type: id}
  customer_id: {type: id, references: customers}
  date: {type: date}
  maturity_date: {type: date}
  product:
    type: code
    codes: [corporate_loan, trade_finance, forfaiting, personal_business, discount, rediscount,
            credit_card, auto, mortgage, student, other_consumer]
  region: {type: code, codes: [domestic, overseas]}
  security: {type: list, codes: [credit, guarantee, collateral]}
  # Yuan, at that day's rate.
  amount_cny: {type: money}
  # 0.0435 is 4.35%.
  annual_rate: {type: rate}
  # Enterprises only.
  size_then: {type: code, optional: true, codes: [large, medium, small, micro]}
  credit_line_then: {type: money}
  tags:
    type: list
    optional: true
    codes: [extended, renewal, revolving, startup, green, gov_guarantee, related_guarantee, new_collateral,
            tax_link, strategic, tech_upgrade, merger, overdraft]
  # As in `loans`.
  agri_related: {type: code, optional: true, may_be_absent: true, codes: [Y, N]}
  # The drawdown in the loan's own currency, for G12.
  currency:
    type: code
    may_be_absent: true
    codes: [CNY, USD, EUR, JPY, HKD, GBP, AED, AFN, ALL, AMD, ANG, AOA, ARS, AUD, AWG, AZN, BAM, BBD, BDT, BGN, BHD,
            BIF, BMD, BND, BOB, BRL, BSD, BTN, BWP, BYN, BZD, CAD, CDF, CHF, CLP, COP, CRC, CUP, CVE, CZK, DJF, DKK,
            DOP, DZD, EGP, ERN, ETB, FJD, FKP, GEL, GHS, GIP, GMD, GNF, GTQ, GYD, HNL, HTG, HUF, IDR, ILS, INR, IQD,
            IRR, ISK, JMD, JOD, KES, KGS, KHR, KMF, KPW, KRW, KWD, KYD, KZT, LAK, LBP, LKR, LRD, LSL, LYD, MAD, MDL,
            MGA, MKD, MMK, MNT, MOP, MRU, MUR, MVR, MWK, MXN, MYR, MZN, NAD, NGN, NIO, NOK, NPR, NZD, OMR, PAB, PEN,
            PGK, PHP, PKR, PLN, PYG, QAR, RON, RSD, RUB, RWF, SAR, SBD, SCR, SDG, SEK, SGD, SHP, SLE, SOS, SRD, SSP,
            STN, SVC, SYP, SZL, THB, TJS, TMT, TND, TOP, TRY, TTD, TWD, TZS, UAH, UGX, UYU, UZS, VES, VND, VUV, WST,
            XAF, XCD, XCG, XDR, XOF, XPF, YER, ZAR, ZMW, ZWG]
  amount: {type: money, may_be_absent: true}
  # Whether it is the first drawdown of a customer who had no record in the credit registry, for S64_I.
  first_loan: {type: code, may_be_absent: true, codes: [Y, N]}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
