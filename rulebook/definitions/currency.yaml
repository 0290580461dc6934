# For the equity rows of G01, g01.equity overrides what this reading says of equity accounts.
- id: currency.conversion
  version: 1
  name: {zh: 外币折算, en: Conversion to yuan}
  meaning:
    zh: 外币余额乘以报告期最后一天的汇率。
    en: A foreign-currency balance times the rate on the last day of the period.
  citation: G01《资产负债项目统计表》填报说明（2024）第二部分 8
  cites: {1104@2024: [G01 第二部分 8]}
  reading:
    zh: 逐笔折算且不舍入，只在报送时舍入一次。权益科目也用期末汇率；按历史汇率计量的资本应以人民币入账。
    en: >-
      Each balance is converted and left unrounded; rounding happens once, at filing. Equity accounts take the
      closing rate too, so capital held at a historical rate must be booked in CNY.
  in_force: {from: 2024-01-01}
  confirmed: shipped
