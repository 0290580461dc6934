table: off_balance
title: {zh: 表外业务, en: Off-balance items}
citation: 数据接口 Extract contract, off_balance
key: [item_id]
branch: branch
by_branch: transferable
may_be_empty: true
columns:
  as_of: {type: date}
  item_id: {type: id}
  customer_id: {type: id, references: customers}
  kind:
    type: code
    codes: [acceptance, letter_of_credit, financing_guarantee, other_guarantee, commitment, revocable_commitment,
            unused_card]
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
  # In the item's currency.
  amount: {type: money}
  # A line that is renewed may keep its id.
  start_date: {type: date, moves: freely}
  maturity_date: {type: date, moves: freely}
  # Yuan.
  provision: {type: money, moves: freely}
  # Blank is normal.
  risk_class: {type: code, optional: true, codes: [normal, special_mention, substandard, doubtful, loss]}
  # Yuan of margin and collateral that is allotted to it. Blank is zero.
  cover_value: {type: money, optional: true}
  # The agreed day on which a commitment is drawn.
  draw_date: {type: date, optional: true, moves: freely}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
