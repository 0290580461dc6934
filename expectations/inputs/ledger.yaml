- id: ledger.as_of
  says: {zh: as_of 不是报告期的最后一天, en: as_of is not the last day of the period}
  next_step: {zh: 这可能是别的期间的文件；换成本期的。, en: This may be another period's file. Deliver this period's.}
  unexpected_rows: select account, currency, as_of from {batch} where as_of <> (select period_end from reporting_period)

- id: ledger.currency.rate
  mend: [fx_rates]
  says: {zh: fx_rates 中没有该币种的汇率, en: the currency's rate is missing from fx_rates}
  next_step: {zh: 在 fx_rates 中补上期末汇率。, en: Add the closing rate to fx_rates.}
  unexpected_rows: |
    select currency, count(*) as rows_affected
    from {batch}
    where currency not in (select currency from fx_rates where currency is not null)
    group by currency

- id: ledger.balances
  says: {zh: 总账借贷不平：该币种的余额合计不为零, en: "the ledger does not balance: the currency does not sum to zero"}
  next_step: {zh: 检查总账是否完整导出，再重新运行。, en: "See that the whole ledger was exported, then run again."}
  unexpected_rows: select currency, sum(balance) as out_by from {batch} group by currency having sum(balance) <> 0

- id: ledger.side
  severity: query
  says:
    zh: 按 accounts 的对应关系，G01 的资产行为贷方余额，或负债、股本、备抵行为借方余额；正负号或对应关系是否有误？
    en: >-
      as accounts maps it, an asset row of G01 is in credit, or a liability, share capital or an allowance is in
      debit; is the sign or the mapping wrong?
  next_step:
    zh: 借方余额为正。核对这些行的科目；无误则说明原因。
    en: Debit is positive. Look at the accounts of these rows, and explain if they are right.
  unexpected_rows: |
    select g01_row, cast(amount as decimal(30, 2)) as amount
    from (
        select g01_row, sum(amount) as amount
        from (
            select
                split_part(split_part(accounts.g01_rows, '|', 1), '.', 1) as g01_row,
                cast(ledger.balance as decimal(20, 2)) * fx_rates.rate as amount
            from {batch} as ledger
            inner join accounts on accounts.account = ledger.account
            inner join fx_rates on fx_rates.currency = ledger.currency
        ) as posted
        group by g01_row
    ) as held
    where (amount < 0 and g01_row in ('1', '2', '3', '4', '6', '7', '8', '10', '12', '13', '15', '20'))
        or (amount > 0 and g01_row in ('16', '24', '26', '27', '28', '29', '30', '31', '34', '36', '46', '52', '54', '55'))

# Income and expense accounts in a currency often net to zero within row 57, and then no rate matters.
- id: ledger.historical_cny.given
  severity: query
  says: {zh: 外币权益没有历史汇率下的金额，已按期末汇率折算, en: "equity in a foreign currency has no amount at historical rates, and took the closing rate"}
  citation: G01 填报说明（2024）第二部分 8; g01.equity
  next_step:
    zh: 在总账的 historical_cny 列中给出按历史汇率折算的人民币金额；若期末汇率适用，说明原因。
    en: Give the yuan at historical rates in the ledger's historical_cny column. If the closing rate is right, explain why.
  unexpected_rows: |
    select account, currency, balance
    from (
        select
            line.account,
            line.currency,
            line.balance,
            sum(line.balance) over (partition by line.currency, accounts.g01_rows) as net
        from {batch} as line
        inner join accounts on accounts.account = line.account
        where line.currency <> 'CNY'
            and line.historical_cny is null
            and split_part(accounts.g01_rows, '|', 1) in ('52', '53', '54', '55', '56', '57', '57.1', '66')
    ) as equity
    where net <> 0 and balance <> 0

- id: ledger.historical_cny.near_closing
  severity: query
  says:
    zh: historical_cny 与期末汇率下的金额方向相反，或相差一倍以上
    en: historical_cny has the other sign than the amount at the closing rate, or is under half or over twice as much
  next_step: {zh: 该列是人民币元，借方为正，故资本为负数。, en: "The column is in yuan with debit positive, so capital is negative."}
  unexpected_rows: |
    select account, currency, balance, historical_cny
    from (
        select line.account, line.currency, line.balance, line.historical_cny,
            cast(line.balance as decimal(20, 2)) * fx_rates.rate as closing
        from {batch} as line
        inner join accounts on accounts.account = line.account
        inner join fx_rates on fx_rates.currency = line.currency
        where line.currency <> 'CNY'
            and split_part(accounts.g01_rows, '|', 1) in ('52', '53', '54', '55', '56', '57', '57.1', '66')
    ) as equity
    where sign(historical_cny) <> sign(closing) or abs(historical_cny) * 2 < abs(closing) or abs(historical_cny) > abs(closing) * 2

- id: ledger.historical_cny.unit
  says:
    zh: historical_cny 与期末汇率下的金额相差 50 倍以上：单位可能是万元、千元或分
    en: "historical_cny is over 50 times out from the amount at the closing rate: it is likely in 万元, thousands or fen"
  next_step: {zh: 以人民币元填写该列。, en: Give the column in yuan.}
  unexpected_rows: |
    select currency, historical, closing
    from (
        select line.currency, sum(abs(line.historical_cny)) as historical,
            sum(cast(abs(line.balance) as decimal(20, 2)) * fx_rates.rate) as closing
        from {batch} as line
        inner join accounts on accounts.account = line.account
        inner join fx_rates on fx_rates.currency = line.currency
        where line.currency <> 'CNY' and line.historical_cny is not null and line.balance <> 0
            and split_part(accounts.g01_rows, '|', 1) in ('52', '53', '54', '55', '56', '57', '57.1', '66')
        group by line.currency
    ) as equity
    where historical * 50 < closing or historical > closing * 50

- id: ledger.balances.by_branch
  applies: by_branch
  says: {zh: 该机构的总账借贷不平：该币种的余额合计不为零, en: "a branch's ledger does not balance: the currency does not sum to zero"}
  next_step:
    zh: 检查各行的机构号，以及系统内往来科目是否已导出。
    en: See that each row has the right branch, and that the inter-branch accounts were exported too.
  unexpected_rows: |
    select branch, currency, sum(balance) as out_by from {batch} group by branch, currency having sum(balance) <> 0

- id: ledger.historical_cny.every_branch
  applies: by_branch
  says:
    zh: 该科目只有部分机构填了 historical_cny，其合计会少算
    en: only some branches give historical_cny for the account, so their sum would fall short
  next_step: {zh: 为每个有余额的机构填上该列。, en: Give it for every branch that has a balance.}
  unexpected_rows: |
    select line.account, line.currency, line.branch, line.balance
    from {batch} as line
    inner join (select distinct account, currency from {batch} where historical_cny is not null) as given
        on given.account = line.account and given.currency = line.currency
    where line.currency <> 'CNY' and line.historical_cny is null and line.balance <> 0

- id: ledger.inter_branch.nets
  applies: whole_bank
  severity: query
  says: {zh: 全行的系统内往来科目轧差不为零, en: the inter-branch accounts do not net to zero over the whole bank}
  next_step:
    zh: 检查是否缺少某个机构的总账。若是在途款项，说明原因。
    en: See whether a branch's ledger is missing. If the items are in transit, explain.
  unexpected_rows: |
    select line.currency, sum(line.balance) as out_by
    from {batch} as line
    inner join accounts on accounts.account = line.account
    where accounts.inter_branch = 'Y'
    group by line.currency
    having sum(line.balance) <> 0
