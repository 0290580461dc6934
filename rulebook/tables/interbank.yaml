table: interbank
title: {zh: 同业及发债, en: Interbank deals and paper issued}
citation: 数据接口 Extract contract, interbank
key: [deal_id]
branch: branch
by_branch: transferable
may_be_empty: true
columns:
  as_of: {type: date}
  deal_id: {type: id}
  # The first three are assets, and the rest liabilities.
  kind:
    type: code
    codes: [due_from, lent, reverse_repo, due_to, borrowed, repo, central_bank_loan, bond_issued, ncd_issued]
  # Blank for paper issued.
  counterparty_id: {type: id, optional: true, references: counterparties}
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
  # In the deal's currency.
  balance: {type: money, moves: freely}
  # A deal that is rolled over may keep its id.
  start_date: {type: date, moves: freely}
  # Blank on demand.
  maturity_date: {type: date, optional: true, moves: freely}
  # Yuan.
  provision: {type: money, moves: freely}
  # Blank is normal.
  risk_class: {type: code, optional: true, codes: [normal, special_mention, substandard, doubtful, loss]}
  # Blank is zero.
  days_overdue: {type: integer, optional: true, may_be_absent: true}
  # Yuan of margin and collateral that is allotted to it. Blank is zero.
  cover_value: {type: money, optional: true}
  # due_from and due_to are for settlement or financing, and repos both ways are outright or pledged.
  style: {type: code, optional: true, codes: [settlement, financing, outright, pledged]}
  # Yuan. The market value of the bonds under a repo or a reverse repo.
  repo_bond_value: {type: money, optional: true, moves: freely}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
