- id: daily_liquidity.as_of
  says: {zh: as_of 不是报告期的最后一天, en: as_of is not the last day of the period}
  next_step: {zh: 这可能是别的期间的文件；换成本期的。, en: This may be another period's file. Deliver this period's.}
  unexpected_rows: |
    select date, currency_group, as_of
    from {batch}
    where as_of <> (select period_end from reporting_period)

- id: daily_liquidity.date.this_month
  says: {zh: date 不在报告期的最后一个月内, en: date is not in the period's last month}
  next_step: {zh: 只提供当月的行。, en: Deliver only that month's rows.}
  unexpected_rows: |
    select daily.date, currency_group
    from {batch} as daily
    cross join reporting_period
    where datediff('day', daily.date, period_end) not between 0 and day(period_end) - 1

- id: daily_liquidity.assets.not_negative
  says: {zh: assets 为负数, en: assets is negative}
  unexpected_rows: select date, currency_group, assets from {batch} where assets < 0

- id: daily_liquidity.liabilities.not_negative
  says: {zh: liabilities 为负数, en: liabilities is negative}
  unexpected_rows: select date, currency_group, liabilities from {batch} where liabilities < 0

- id: daily_liquidity.owed_to_us.not_negative
  says: {zh: owed_to_us 为负数, en: owed_to_us is negative}
  unexpected_rows: select date, currency_group, owed_to_us from {batch} where owed_to_us < 0

- id: daily_liquidity.owed_by_us.not_negative
  says: {zh: owed_by_us 为负数, en: owed_by_us is negative}
  unexpected_rows: select date, currency_group, owed_by_us from {batch} where owed_by_us < 0

- id: daily_liquidity.complete
  says:
    zh: 该币种类别缺少当月最后一天之前的某一天
    en: a day before the month's last is missing for the group of currencies
  next_step:
    zh: 补上这些日期；没有外币业务的，foreign 填 0。
    en: Add these days. A bank with no foreign currency gives zeros for foreign.
  unexpected_rows: |
    select calendar.day_of_month, wanted.currency_group
    from (values ('CNY'), ('foreign')) as wanted (currency_group)
    cross join (
        values
            (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15), (16),
            (17), (18), (19), (20), (21), (22), (23), (24), (25), (26), (27), (28), (29), (30), (31)
    ) as calendar (day_of_month)
    cross join reporting_period
    left join {batch} as daily
        on daily.currency_group = wanted.currency_group
        and datediff('day', daily.date, period_end) = day(period_end) - calendar.day_of_month
    where calendar.day_of_month < day(period_end) and daily.currency_group is null

- id: daily_liquidity.date.last_day
  severity: query
  says:
    zh: 给出了当月的最后一天，而该日取自 G22 本身，这些行未被采用
    en: the month's last day is given, but comes from G22 itself, so these rows are not used
  next_step: {zh: 删去这些行，或说明原因。, en: "Leave these rows out, or explain."}
  unexpected_rows: select date, currency_group from {batch} where date = (select period_end from reporting_period)

# docs/plausibility.md gives the reason for each bound in this folder.
- id: daily_liquidity.range
  severity: query
  says:
    zh: 某日的金额超过总资产，或人民币 assets 或 liabilities 不足总资产的 1%；单位是否为元？
    en: >-
      a day's figure is above the bank's total assets, or its assets or liabilities in CNY are under 1% of them; is it
      in yuan?
  next_step: &look
    zh: 在源系统中核对；有误则更正，无误则说明原因。
    en: Look at the source. Correct what is wrong, or explain why it is right.
  given: &posted
    posted: |
      select
          ledger.currency,
          concat('|', accounts.g01_rows, '|') as feeds,
          split_part(split_part(accounts.g01_rows, '|', 1), '.', 1) as top_row,
          cast(ledger.balance as decimal(20, 2)) * fx_rates.rate as debit
      from ledger
      inner join accounts on accounts.account = ledger.account
      inner join fx_rates on fx_rates.currency = ledger.currency
  unexpected_rows: |
    select daily.date, currency_group, assets, liabilities, cast(total_assets as decimal(30, 2)) as total_assets
    from {batch} as daily
    cross join (
        select sum(debit) as total_assets
        from {posted} as posted
        where top_row in (
            '1', '2', '3', '4', '5', '6', '7', '8', '10', '11', '12', '13', '14', '15', '16', '18', '19', '20', '21',
            '22', '23', '24'
        )
    ) as bank
    where greatest(assets, liabilities, owed_to_us, owed_by_us) > total_assets
        or (currency_group = 'CNY' and least(assets, liabilities) * 100 < total_assets)

- id: daily_liquidity.complete.by_branch
  applies: by_branch
  says: {zh: 该机构缺少其他机构都有的日期, en: "a branch lacks days that others have, so the bank's sum would fall short"}
  next_step: {zh: 补上这些行；没有的填 0。, en: "Add the rows, with 0 where the branch had nothing."}
  unexpected_rows: |
    select branch, currency_group, count(*) as given
    from {batch}
    group by branch, currency_group
    having count(*) < (select count(distinct date) from {batch})
