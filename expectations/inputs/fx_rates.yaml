- id: fx_rates.as_of
  says: {zh: as_of 不是报告期的最后一天, en: as_of is not the last day of the period}
  next_step: {zh: 这可能是别的期间的文件；换成本期的。, en: This may be another period's file. Deliver this period's.}
  unexpected_rows: select currency, as_of from {batch} where as_of <> (select period_end from reporting_period)

- id: fx_rates.rate.positive
  says: {zh: rate 不大于零, en: rate is not above zero}
  expect: expect_column_values_to_be_between
  with: {column: rate, min_value: 0, strict_min: true}

- id: fx_rates.rate.cny
  says: {zh: CNY 的 rate 不是 1, en: the rate of CNY is not 1}
  unexpected_rows: select currency, rate from {batch} where currency = 'CNY' and rate <> 1

# docs/plausibility.md gives the reason for each bound in this folder.
- id: fx_rates.rate.unit
  says:
    zh: rate 与该币种的通常汇率相差悬殊：很可能是每 100 单位的报价（日元中间价即如此公布），或是倒数
    en: >-
      rate is far from any that the currency has had: it is probably for 100 units, as the yen's is published,
      or inverted
  next_step: &per_unit
    zh: 填一单位外币折合的人民币元数：100 日元兑 4.8 元写作 0.048。
    en: "Give yuan for one unit of the currency: 4.8 yuan for 100 yen is 0.048."
  given: &usual
    usual: |
      select currency, lowest, highest
      from (values
          -- The currencies that most banks hold.
          ('USD', 5.7, 7.9), ('EUR', 6.3, 11), ('JPY', 0.035, 0.085), ('HKD', 0.73, 1.02), ('GBP', 7.2, 13),
          -- Those held against the dollar.
          ('AED', 1.5, 2.3), ('ANG', 3.1, 4.8), ('AWG', 3.1, 4.8), ('AZN', 3.2, 5), ('BBD', 2.7, 4.3), ('BHD', 15, 23),
          ('BMD', 5.5, 8.5), ('BSD', 5.5, 8.5), ('BZD', 2.7, 4.3), ('DJF', 0.031, 0.048), ('ERN', 0.36, 0.57),
          ('JOD', 7.7, 12), ('KWD', 18, 28), ('KYD', 6.6, 10), ('MOP', 0.68, 1.1), ('OMR', 14, 22), ('PAB', 5.5, 8.5),
          ('QAR', 1.5, 2.3), ('SAR', 1.5, 2.3), ('SVC', 0.62, 0.97), ('TTD', 0.8, 1.3), ('XCD', 2, 3.2),
          ('XCG', 3.1, 4.8),
          -- Those that float.
          ('ALL', 0.047, 0.12), ('AMD', 0.011, 0.027), ('AUD', 2.8, 7.1), ('BAM', 2.4, 6.2), ('BDT', 0.035, 0.089),
          ('BGN', 2.4, 6.2), ('BND', 3.2, 8.1), ('BRL', 0.76, 1.9), ('BTN', 0.048, 0.12), ('BWP', 0.31, 0.78),
          ('CAD', 3, 7.8), ('CHF', 5, 13), ('CLP', 0.0044, 0.011), ('COP', 0.001, 0.0027), ('CRC', 0.0082, 0.021),
          ('CVE', 0.043, 0.11), ('CZK', 0.19, 0.48), ('DKK', 0.63, 1.6), ('DOP', 0.068, 0.17), ('DZD', 0.032, 0.081),
          ('FJD', 1.8, 4.7), ('FKP', 5.5, 14), ('GEL', 1.5, 3.9), ('GIP', 5.5, 14), ('GMD', 0.058, 0.15),
          ('GNF', 0.00048, 0.0012), ('GTQ', 0.54, 1.4), ('GYD', 0.02, 0.051), ('HNL', 0.16, 0.41), ('HUF', 0.012, 0.03),
          ('IDR', 0.00025, 0.00065), ('ILS', 1.2, 3), ('INR', 0.048, 0.12), ('IQD', 0.0032, 0.0081),
          ('ISK', 0.033, 0.083), ('JMD', 0.026, 0.067), ('KES', 0.032, 0.083), ('KGS', 0.048, 0.12),
          ('KHR', 0.001, 0.0026), ('KMF', 0.0096, 0.024), ('KRW', 0.003, 0.0076), ('KZT', 0.0081, 0.021),
          ('LKR', 0.014, 0.035), ('LRD', 0.021, 0.055), ('LSL', 0.23, 0.59), ('MAD', 0.44, 1.1), ('MDL', 0.24, 0.61),
          ('MGA', 0.00093, 0.0024), ('MKD', 0.077, 0.2), ('MNT', 0.0012, 0.003), ('MRU', 0.1, 0.27),
          ('MUR', 0.091, 0.23), ('MVR', 0.27, 0.69), ('MXN', 0.22, 0.56), ('MYR', 0.97, 2.5), ('MZN', 0.065, 0.17),
          ('NAD', 0.23, 0.59), ('NIO', 0.11, 0.29), ('NOK', 0.4, 1), ('NPR', 0.03, 0.077), ('NZD', 2.5, 6.3),
          ('PEN', 1.2, 3), ('PGK', 1, 2.6), ('PHP', 0.073, 0.19), ('PKR', 0.015, 0.038), ('PLN', 1.1, 2.8),
          ('PYG', 0.00056, 0.0014), ('RON', 0.94, 2.4), ('RSD', 0.04, 0.1), ('RWF', 0.0029, 0.0074), ('SBD', 0.5, 1.3),
          ('SCR', 0.29, 0.74), ('SEK', 0.42, 1.1), ('SGD', 3.2, 8.1), ('SHP', 5.5, 14), ('SOS', 0.0073, 0.019),
          ('STN', 0.19, 0.49), ('SZL', 0.23, 0.59), ('THB', 0.13, 0.32), ('TJS', 0.42, 1.1), ('TND', 1.4, 3.5),
          ('TOP', 1.8, 4.5), ('TWD', 0.13, 0.34), ('TZS', 0.0016, 0.0042), ('UGX', 0.0012, 0.0029), ('UYU', 0.1, 0.26),
          ('UZS', 0.00033, 0.00085), ('VND', 0.00016, 0.00041), ('VUV', 0.035, 0.089), ('WST', 1.5, 3.8),
          ('XAF', 0.0072, 0.018), ('XDR', 5.6, 14), ('XOF', 0.0072, 0.018), ('XPF', 0.039, 0.1), ('ZAR', 0.23, 0.59),
          -- Those that have been devalued of late, or may be.
          ('AFN', 0.02, 0.2), ('AOA', 0.0016, 0.016), ('BIF', 0.00048, 0.0048), ('BOB', 0.21, 2.1), ('BYN', 0.44, 4.4),
          ('CDF', 0.00051, 0.0051), ('EGP', 0.029, 0.29), ('ETB', 0.011, 0.11), ('GHS', 0.11, 1.1),
          ('HTG', 0.011, 0.11), ('LAK', 0.000066, 0.00066), ('LYD', 0.27, 2.7), ('MMK', 0.00068, 0.0068),
          ('MWK', 0.00082, 0.0082), ('NGN', 0.00093, 0.0093), ('RUB', 0.017, 0.17), ('SLE', 0.062, 0.62),
          ('SRD', 0.038, 0.38), ('TMT', 0.41, 4.1), ('TRY', 0.036, 0.36), ('UAH', 0.034, 0.34), ('YER', 0.0058, 0.058),
          ('ZMW', 0.057, 0.57),
          -- Those with several official rates, or high inflation.
          ('ARS', 0.0000059, 0.89), ('CUP', 0.0003, 44), ('IRR', 0.00000017, 0.025), ('KPW', 0.0000079, 1.2),
          ('LBP', 0.000000079, 0.012), ('SDG', 0.000012, 1.8), ('SSP', 0.0000016, 0.24), ('SYP', 0.00000055, 0.082),
          ('VES', 0.000059, 8.9), ('ZWG', 0.00027, 40)
      ) as bounds (currency, lowest, highest)
  unexpected_rows: |
    select
        rates.currency,
        rate,
        lowest,
        highest,
        case
            when rate between lowest * 100 and highest * 100 then '每 100 单位 per 100 units'
            when rate * lowest <= 1 and rate * highest >= 1 then '倒数 inverted'
            else '其他单位 another unit'
        end as likely
    from {batch} as rates
    inner join {usual} as usual on usual.currency = rates.currency
    where rate > 0 and (
        rate not between lowest * 0.25 and highest * 4
        or (rate * lowest <= 1 and rate * highest >= 1 and rate not between lowest * 0.8 and highest * 1.25)
    )

- id: fx_rates.rate.range
  severity: query
  says: {zh: rate 超出该币种的通常区间, en: rate is outside the currency's usual range}
  next_step: &published
    zh: 与期末公布的汇率核对；若确实如此，说明原因。
    en: Compare it with the rate published for the period's end. If it is right, explain.
  given: *usual
  unexpected_rows: |
    select rates.currency, rate, lowest, highest
    from {batch} as rates
    inner join {usual} as usual on usual.currency = rates.currency
    where rate between lowest * 0.25 and highest * 4 and rate not between lowest and highest

# These are worth about one yuan, so no range can tell a rate from its inverse. The peg can.
- id: fx_rates.rate.inverted
  says:
    zh: rate 是倒数：取倒数后才符合该币种的联系汇率
    en: "rate is inverted: only its inverse fits the currency's peg"
  next_step: *per_unit
  given: &pegs
    pegs: |
      select
          own.currency,
          cast(own.rate as decimal(20, 8)) as rate,
          anchor.currency as pegged_to,
          anchor.rate as anchor_rate,
          peg,
          anchor.rate between own.rate * peg * 0.95 and own.rate * peg * 1.05 as fits
      from (values ('HKD', 'USD', 7.8), ('MOP', 'USD', 8.03), ('DKK', 'EUR', 7.46)) as pegs (currency, anchor, peg)
      inner join {batch} as own on own.currency = pegs.currency
      inner join {batch} as anchor on anchor.currency = pegs.anchor
  unexpected_rows: |
    select currency, rate, pegged_to, anchor_rate, peg
    from {pegs} as pegs
    where not fits and anchor_rate * rate between peg * 0.95 and peg * 1.05

- id: fx_rates.rate.peg
  severity: query
  says:
    zh: 两个币种的 rate 之比偏离联系汇率 5% 以上
    en: the rates of two currencies are more than 5% from the peg between them
  next_step: *published
  given: *pegs
  unexpected_rows: |
    select currency, rate, pegged_to, anchor_rate, peg
    from {pegs} as pegs
    where not fits and anchor_rate * rate not between peg * 0.95 and peg * 1.05
