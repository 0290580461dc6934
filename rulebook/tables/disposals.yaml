# Every fall since 1 January in the principal of a loan that was non-performing then, or at the year's start.
table: disposals
title: {zh: 不良贷款处置, en: Disposals of non-performing loans}
citation: 数据接口 Extract contract, disposals
key: [disposal_id]
branch: branch
may_be_empty: true
accrues: year
columns:
  disposal_id: {type: id}
  # The original loan, if it was replaced. It may be gone from `loans` by now.
  loan_id: {type: id}
  date: {type: date}
  currency:
    type: code
    references: fx_rates
    codes: [CNY, USD, EUR, JPY, HKD, GBP, AED, AFN, ALL, AMD, ANG, AOA, ARS, AUD, AWG, AZN, BAM, BBD, BDT, BGN, BHD,
            BIF, BMD, BND, BOB, BRL, BSD, BTN, BWP, BYN, BZD, CAD, CDF, CHF, CLP, COP, CRC, CUP, CVE, CZK, DJF, DKK,
            DOP, DZD, EGP, ERN, ETB, FJD, FKP, GEL, GHS, GIP, GMD, GNF, GTQ, GYD, HNL, HTG, HUF, IDR, ILS, INR, IQD,
            IRR, ISK, JMD, JOD, KES, KGS, KHR, KMF, KPW, KRW, KWD, KYD, KZT, LAK, LBP, LKR, LRD, LSL, LYD, MAD, MDL,
            MGA, MKD, MMK, MNT, MOP, MRU, MUR, MVR, MWK, MXN, MYR, MZN, NAD, NGN, NIO, NOK, NPR, NZD, OMR, PAB, PEN,
            PGK, PHP, PKR, PLN, PYG, QAR, RON, RSD, RUB, RWF, SAR, SBD, SCR, SDG, SEK, SGD, SHP, SLE, SOS, SRD, SSP,
            STN, SVC, SYP, SZL, THB, TJS, TMT, TND, TOP, TRY, TTD, TWD, TZS, UAH, UGX, UYU, UZS, VES, VND, VUV, WST,
            XAF, XCD, XCG, XDR, XOF, XPF, YER, ZAR, ZMW, ZWG]
  # Principal, in that currency.
  amount: {type: money}
  # The class at the time of disposal.
  risk_class: {type: code, codes: [normal, special_mention, substandard, doubtful, loss]}
  # A write-off that is recovered within the year is restated as cash.
  method: {type: code, codes: [cash, asset, equity, write_off, other]}
  transfer: {type: code, optional: true, codes: [bulk, personal_bulk, single]}
  # The loan's branch.
  branch: {type: id, optional: true, may_be_absent: true}
