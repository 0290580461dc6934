# The bank's holdings of bonds, certificates of deposit and shares.
table: securities
title: {zh: 投资, en: Securities}
citation: 数据接口 Extract contract, securities
key: [security_id]
branch: branch
by_branch: transferable
may_be_empty: true
columns:
  as_of: {type: date}
  security_id: {type: id}
  kind:
    type: code
    codes: [treasury, local_government_bond, policy_bank_bond, financial_bond, corporate_bond, ncd, equity]
  # Just one of these two names the issuer.
  counterparty_id: {type: id, optional: true, references: counterparties}
  customer_id: {type: id, optional: true, references: customers}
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
  # Both are in the holding's currency, and the book value is before provisions.
  book_value: {type: money}
  market_value: {type: money, moves: most}
  rating:
    type: code
    optional: true
    codes: [AAA, AA+, AA, AA-, A+, A, A-, BBB+, BBB, BBB-, BB+, BB, BB-, B+, B, B-, CCC+, CCC, CCC-, CC, C, D]
  pledged: {type: code, codes: [Y, N], moves: freely}
  risk_class: {type: code, codes: [normal, special_mention, substandard, doubtful, loss]}
  # Blank for equity.
  maturity_date: {type: date, optional: true}
  # Yuan.
  provision: {type: money, moves: freely}
  # Blank is zero.
  days_overdue: {type: integer, optional: true, may_be_absent: true}
  # Yuan of margin and collateral that is allotted to it. Blank is zero.
  cover_value: {type: money, optional: true}
  # Whether it is actively traded and, pledges apart, unrestricted.
  saleable: {type: code, codes: [Y, N], moves: freely}
  # The kind of capital that it is for its issuer. tier3_bank is a tier-three bank's other capital.
  capital_tier: {type: code, optional: true, codes: [tier1, tier2, tier3_bank]}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
