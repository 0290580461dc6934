# Every calendar day of the month, for each currency in it.
table: daily_balances
title: {zh: 每日存贷款余额, en: Daily deposits and loans}
citation: 数据接口 Extract contract, daily_balances
key: [date, currency]
branch: branch
by_branch: summed
columns:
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
  # All three are in that currency.
  deposits: {type: money}
  loans: {type: money}
  # The loans that the loan-to-deposit ratio leaves out: G01_IX row 7.
  exempt_loans: {type: money}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
