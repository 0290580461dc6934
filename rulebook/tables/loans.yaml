table: loans
skill: {definitions: [currency.conversion, loans.amount, loans.risk_class, loans.floors]}
title: {zh: 贷款借据, en: Loans}
citation: 数据接口 Extract contract, loans
key: [loan_id]
branch: branch
by_branch: transferable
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
  balance: {type: money, moves: most}
  risk_class: {type: code, codes: [normal, special_mention, substandard, doubtful, loss], moves: some}
  # A loan that refinances an old one (借新还旧) counts its days from the old one's maturity.
  principal_days_overdue: {type: integer, moves: most}
  interest_days_overdue: {type: integer, moves: most}
  overdue_principal: {type: money, moves: most}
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
  # The rest tell what the columns above cannot. A blank takes the reading of the definition that each names.
  # Whether trade finance or forfaiting was bought outright from another financial institution: loans.bought.
  bought_from_institution: {type: code, optional: true, may_be_absent: true, codes: [Y, N]}
  # Where a merger's target is registered, or its assets lie: loans.merger.
  merger_target: {type: code, optional: true, may_be_absent: true, codes: [domestic, overseas]}
  # Whether the government guarantor asked for a counter-guarantee: s63.gov_guarantee.
  counter_guarantee: {type: code, optional: true, may_be_absent: true, codes: [Y, N]}
  # Yuan. The latest value of the new kinds of collateral that is allotted to this loan: s63.new_collateral.
  new_collateral_value: {type: money, optional: true, may_be_absent: true}
  # Whether the loan is agriculture-related (涉农), by the firm's address or by its use: s71.loans.
  agri_related: {type: code, optional: true, may_be_absent: true, codes: [Y, N]}
  # The maturity of the first contract, where an extension has moved maturity_date: s63.term.
  original_maturity_date: {type: date, optional: true, may_be_absent: true}
  # The rest serve the forms on provisions, liquidity and capital.
  # Yuan.
  provision: {type: money, may_be_absent: true, moves: freely}
  # Whether trade finance or forfaiting is for trade across the border.
  cross_border:
    type: code
    optional: true
    may_be_absent: true
    required_where: {product: [trade_finance, forfaiting]}
    codes: [Y, N]
  # Whether it was ever restructured.
  restructured: {type: code, may_be_absent: true, codes: [Y, N]}
  # The loan of the year's start, now gone or at zero, that this contract replaces.
  original_loan_id: {type: id, optional: true, may_be_absent: unless_read, moves: yearly}
  # A performing loan's last non-performing class this year. It may be blank where that was its class at the start.
  upgraded_from:
    type: code
    optional: true
    may_be_absent: unless_read
    codes: [substandard, doubtful, loss]
    moves: yearly
  # Yuan of margin and collateral that is allotted to it. Blank is zero.
  cover_value: {type: money, optional: true, may_be_absent: unless_read}
  # Whether a card's balance is within its interest-free period.
  interest_free:
    type: code
    optional: true
    may_be_absent: true
    required_where: {product: credit_card}
    codes: [Y, N]
    moves: freely
  # Whether it is a further loan on revalued property that is still mortgaged; for a firm, one invested in property.
  top_up: {type: code, may_be_absent: true, codes: [Y, N]}
  # The customer who accepted a commercial bill.
  acceptor_id:
    type: id
    optional: true
    may_be_absent: true
    required_where: {acceptor: commercial}
