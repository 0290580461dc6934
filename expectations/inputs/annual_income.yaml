- id: annual_income.as_of
  says: {zh: as_of 不是报告期的最后一天, en: as_of is not the last day of the period}
  next_step: {zh: 这可能是别的期间的文件；换成本期的。, en: This may be another period's file. Deliver this period's.}
  unexpected_rows: select year, as_of from {batch} where as_of <> (select period_end from reporting_period)

- id: annual_income.complete
  says: {zh: 缺少最近三个完整年度中的某一年, en: one of the last three complete years is missing}
  next_step:
    zh: 补上该年度；12 月的报表计入当年。新设银行填 0，或按填报说明把不足一年的收入折为全年。
    en: >-
      Add the year; a December return counts its own. A new bank gives zeros, or annualises a part year as the
      instructions say.
  unexpected_rows: |
    select last_year - wanted.years_back as missing_year
    from (select year(period_end + interval '1' day) - 1 as last_year from reporting_period) as complete
    cross join (values (0), (1), (2)) as wanted (years_back)
    left join {batch} as income on income.year = last_year - wanted.years_back
    where income.year is null

- id: annual_income.year.ended
  severity: query
  says: {zh: 该年度尚未结束，未被采用, en: "the year has not ended, and is not used"}
  next_step: {zh: 删去该行，或说明原因。, en: "Leave the row out, or explain."}
  unexpected_rows: |
    select income.year
    from {batch} as income
    cross join (select year(period_end + interval '1' day) - 1 as last_year from reporting_period) as complete
    where income.year > last_year

# docs/plausibility.md gives the reason for each bound in this folder.
- id: annual_income.range
  severity: query
  says:
    zh: net_interest 不足当前总资产的 0.2%，或某项收入超过其 10%；单位是否为元？
    en: net_interest is under 0.2% of today's total assets, or an item of income is over 10% of them; is it in yuan?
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
    select income.year, net_interest, cast(total_assets as decimal(30, 2)) as total_assets
    from {batch} as income
    cross join (select year(period_end + interval '1' day) - 1 as last_year from reporting_period) as complete
    cross join (
        select sum(debit) as total_assets
        from {posted} as posted
        where top_row in (
            '1', '2', '3', '4', '5', '6', '7', '8', '10', '11', '12', '13', '14', '15', '16', '18', '19', '20', '21',
            '22', '23', '24'
        )
    ) as bank
    where income.year between last_year - 2 and last_year and (
        net_interest * 500 < total_assets
        or greatest(
            net_interest, abs(net_fees), abs(trading_gains), abs(securities_gains), abs(banking_book_sales),
            abs(other_income)
        ) * 10 > total_assets
    )

- id: annual_income.complete.by_branch
  applies: by_branch
  says: {zh: 该机构缺少其他机构都有的年度, en: "a branch lacks years that others have, so the bank's sum would fall short"}
  next_step: {zh: 补上这些行；没有的填 0。, en: "Add the rows, with 0 where the branch had nothing."}
  unexpected_rows: |
    select branch, count(*) as given
    from {batch}
    group by branch
    having count(*) < (select count(distinct year) from {batch})
