- id: accounts.holder
  mend: [accounts.g01_rows]
  says:
    zh: 报表项目的第一项是附注行或按品种分类的行，它不能容纳科目
    en: the first of g01_rows is a memo or by-instrument row, which cannot hold an account
  next_step: {zh: 把容纳该科目的行写在最前。, en: Put the row that holds the account first.}
  unexpected_rows: |
    select account, g01_rows
    from {batch}
    where split_part(g01_rows, '|', 1) in (
        '13.9.1', '13.9.2', '13.9.3', '13.9.4', '31.9.1', '31.9.2', '31.9.3', '31.9.4', '61', '62', '63',
        '64', '12.1a', '12.1b', '12.1c', '12.1d', '12.1e'
    )

- id: accounts.g01_rows.interest
  severity: query
  says:
    zh: 贷款、同业或债券科目未计入第 63 行（生息资产），或存款、借款科目未计入第 64 行（付息负债）；g01_rows 是否丢了后几项？
    en: >-
      an account of loans, placements or bonds does not feed row 63 (interest-earning assets), or one of deposits
      or borrowing does not feed row 64 (interest-bearing liabilities); has g01_rows lost its later members?
  next_step: {zh: 在 g01_rows 中补上该行；若该科目不计息，说明原因。, en: "Add the row to g01_rows. If the account bears no interest, explain."}
  unexpected_rows: |
    select account, g01_rows
    from {batch}
    where (select count(*) from {batch}) >= 10 and case
        when split_part(split_part(g01_rows, '|', 1), '.', 1) in ('4', '6', '7', '8', '10', '13')
            or split_part(g01_rows, '|', 1) = '12.1' then concat(g01_rows, '|') not like '%|63|%'
        when split_part(split_part(g01_rows, '|', 1), '.', 1) in ('26', '27', '28', '29', '30', '31', '46')
            then concat(g01_rows, '|') not like '%|64|%'
    end

- id: accounts.g01_rows.insurers
  severity: query
  says: {zh: 科目映射到 29.4，而保险公司存放款属于第 26 行和第 61 行, en: "the account feeds row 29.4, but insurers' deposits belong in rows 26 and 61"}
  citation: G01 填报说明（2024）第三部分 [26]、[29]; g01.liabilities
  next_step: {zh: 把该科目映射为 26|61|64。, en: Map the account to 26|61|64.}
  unexpected_rows: select account, g01_rows from {batch} where position('|29.4|' in concat('|', g01_rows, '|')) > 0

- id: accounts.g01_rows.deposits
  severity: query
  says: {zh: 存款、保证金或应解汇款科目未计入第 61 行各项存款, en: "a deposit, margin or inward-remittance account does not feed row 61, all deposits"}
  citation: G01 填报说明（2024）第三部分 [61]; g01.deposits
  next_step: {zh: 在 g01_rows 中加上 61；否则说明原因。, en: "Add 61 to its g01_rows, or explain."}
  unexpected_rows: |
    select account, g01_rows
    from {batch}
    where split_part(g01_rows, '|', 1) in ('26', '27', '33', '34') and position('|61|' in concat(g01_rows, '|')) = 0
