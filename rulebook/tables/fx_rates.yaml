table: fx_rates
lookup: true
title: {zh: 汇率, en: Exchange rates}
citation: 数据接口 Extract contract, fx_rates
key: [currency]
revalues: true
columns:
  as_of: {type: date}
  # ISO 4217's circulating currencies, and the SDR. Every table with a currency has the same list.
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
  # Yuan for one unit: the central parity of the period's last day, or a cross rate through the dollar.
  rate: {type: rate, moves: most}
