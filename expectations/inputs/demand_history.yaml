- id: demand_history.as_of
  says: {zh: as_of 不是报告期的最后一天, en: as_of is not the last day of the period}
  next_step: {zh: 这可能是别的期间的文件；换成本期的。, en: This may be another period's file. Deliver this period's.}
  unexpected_rows: select date, as_of from {batch} where as_of <> (select period_end from reporting_period)

- id: demand_history.demand_deposits.not_negative
  says: {zh: demand_deposits 为负数, en: demand_deposits is negative}
  unexpected_rows: select date, demand_deposits from {batch} where demand_deposits < 0

- id: demand_history.demand_interbank.not_negative
  says: {zh: demand_interbank 为负数, en: demand_interbank is negative}
  unexpected_rows: select date, demand_interbank from {batch} where demand_interbank < 0

- id: demand_history.date.month_end
  says: {zh: date 不是报告期末之前的某个月末, en: date is not the end of a month before the period's end}
  unexpected_rows: |
    select history.date
    from {batch} as history
    cross join reporting_period
    where history.date >= period_end or day(history.date + interval '1' day) <> 1

- id: demand_history.complete
  says: {zh: 缺少最近十一个月末中的某一个, en: one of the latest eleven month ends is missing}
  next_step: {zh: 补上这些月份；开业之前的月末填 0。, en: Add these months. Give 0 for a month before the bank opened.}
  unexpected_rows: |
    select wanted.months_back
    from (values (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11)) as wanted (months_back)
    cross join reporting_period
    left join {batch} as history
        on (year(period_end) - year(history.date)) * 12 + month(period_end) - month(history.date) = wanted.months_back
    where history.date is null

# docs/plausibility.md gives the reason for each bound in this folder.
- id: demand_history.demand_deposits.range
  severity: query
  says:
    zh: demand_deposits 不足当前活期存款的四分之一，或超过其四倍；单位是否为元？
    en: demand_deposits is under a quarter of today's demand deposits, or over four times as much; is it in yuan?
  next_step: &look
    zh: 在源系统中核对；有误则更正，无误则说明原因。
    en: Look at the source. Correct what is wrong, or explain why it is right.
  unexpected_rows: |
    select history.date, history.demand_deposits, cast(demand.today as decimal(30, 2)) as today
    from {batch} as history
    cross join (
        select sum(cast(deposits.balance as decimal(20, 2)) * fx_rates.rate) as today
        from deposits
        inner join fx_rates on fx_rates.currency = deposits.currency
        where deposits.maturity_date is null and deposits.product <> 'notice'
    ) as demand
    cross join reporting_period
    where datediff('day', history.date, period_end) < 365
        and (history.demand_deposits * 4 < demand.today or history.demand_deposits > demand.today * 4)

- id: demand_history.demand_interbank.unit
  severity: query
  says:
    zh: demand_interbank 从未达到当前活期同业存放的 1%，或一直超过其 100 倍；单位是否为元？
    en: demand_interbank never reached 1% of today's due_to on demand, or was always over 100 times that; is it in yuan?
  next_step: *look
  unexpected_rows: |
    select 'demand_interbank' as column_name, lowest, highest, cast(today as decimal(30, 2)) as today
    from (select min(demand_interbank) as lowest, max(demand_interbank) as highest from {batch}) as history
    cross join (
        select sum(cast(interbank.balance as decimal(20, 2)) * fx_rates.rate) as today
        from interbank
        inner join counterparties on counterparties.counterparty_id = interbank.counterparty_id
        inner join fx_rates on fx_rates.currency = interbank.currency
        where interbank.kind = 'due_to' and interbank.maturity_date is null and counterparties.kind <> 'insurer'
    ) as demand
    where today > 0 and highest > 0 and (highest * 100 < today or lowest > today * 100)

- id: demand_history.complete.by_branch
  applies: by_branch
  says: {zh: 该机构缺少其他机构都有的月末, en: "a branch lacks month ends that others have, so the bank's sum would fall short"}
  next_step: {zh: 补上这些行；没有的填 0。, en: "Add the rows, with 0 where the branch had nothing."}
  unexpected_rows: |
    select branch, count(*) as given
    from {batch}
    group by branch
    having count(*) < (select count(distinct date) from {batch})
