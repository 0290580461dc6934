-- Provisions, profit and the ledger, which is posted from the detail and so ties to it.

create table provision_levels as
select month, category, sum(provision_fen)::bigint as fen
from (
    select month, 'loans' as category, provision_fen from loan_book
    union all select month, 'amortised_cost', provision_fen from deal_book
    union all select month, if(kind = 'equity', 'other', 'amortised_cost'), provision_fen from security_book
    union all select month, 'other', provision_fen from item_book
) as provisions
group by all;

-- Each month's charge brings the provisions to the level that the assets need, after what was used and recovered.
create table movement_book as
with used as (
    select month, 'loans' as category, if(transfer is null, 'write_off', 'sale') as kind, sum(fen)::bigint as fen
    from falls
    where method = 'write_off'
    group by all
    union all
    select month, 'loans', 'recovery', wandering(of_book(1), 'recovery', month, 5000) from months
),

charged as (
    select
        today.month,
        category,
        'charge' as kind,
        today.fen - earlier.fen + coalesce((
            select sum(if(used.kind = 'recovery', -used.fen, used.fen)) from used
            where used.month = today.month and used.category = today.category
        ), 0)::bigint as fen
    from provision_levels as today
    inner join provision_levels as earlier using (category)
    where earlier.month = today.month - 1
)

from used union all from charged;

create table provision_movements as
select
    'ZB' || strftime(end_of(month), '%Y%m') || padded(row_number() over (partition by month order by category, kind), 2) as movement_id,
    end_of(month) as date,
    category,
    kind,
    yuan(fen) as amount
from movement_book
where month >= getvariable('january') and fen <> 0
order by movement_id;

-- `share` is a debit, in basis points of the loan book; for an account of G04, it is a year's. An account without one is
-- posted from the detail.
create table chart as
from (values
    ('100100', '库存现金', '1', null, 90),
    ('100300', '存放中央银行款项', '3|63', null, null),
    ('101101', '存放境内商业银行', '4.1|63', null, null),
    ('101106', '存放境外同业', '4.6|63', null, null),
    ('111101', '买入返售债券', '13.1|13.9.1|63', null, null),
    ('113200', '应收利息', '5', null, 25),
    ('122100', '其他应收款', '11', null, 15),
    ('130201', '拆放境内商业银行', '10.1|63', null, null),
    ('130205', '拆放其他金融机构', '10.5|63', null, null),
    ('130301', '单位贷款', '6|62|63', null, null),
    ('130302', '个人经营贷款', '6|62|63', null, null),
    ('130303', '个人消费贷款', '6|62|63', null, null),
    ('130500', '贸易融资', '7|62|63', null, null),
    ('130600', '贴现及转贴现', '8|62|63', null, null),
    ('139001', '贷款损失准备', '24', null, null),
    ('139002', '其他金融资产减值准备', '24', null, null),
    ('144100', '抵债资产', '21', null, 20),
    ('150101', '国债', '12.1|12.1a|63', null, null),
    ('150102', '地方政府债', '12.1|12.1b|63', null, null),
    ('150103', '政策性金融债', '12.1|12.1c|63', null, null),
    ('150104', '商业性金融债', '12.1|12.1d|63', null, null),
    ('150105', '企业债', '12.1|12.1e|63', null, null),
    ('150106', '同业存单投资', '23.4|63', null, null),
    ('151100', '长期股权投资', '12.3|12.3.1', null, null),
    ('160100', '固定资产', '15', null, 260),
    ('160200', '累计折旧', '16', null, -100),
    ('170100', '无形资产', '20', null, 24),
    ('181100', '递延所得税资产', '22', null, 45),
    ('200101', '单位存款', '26|61|64', null, null),
    ('200102', '个人存款', '27|61|64', null, null),
    ('200200', '存入保证金', '34|61|64', null, null),
    ('200301', '境内商业银行拆入', '30.1|64', null, null),
    ('200400', '向中央银行借款', '28|64', null, null),
    ('201104', '保险公司存放', '26|61|64', null, null),
    ('201201', '境内商业银行存放', '29.1|64', null, null),
    ('201205', '其他金融机构存放', '29.5|64', null, null),
    ('211101', '卖出回购债券', '31.1|31.9.1|64', null, null),
    ('221100', '应付职工薪酬', '38', null, -30),
    ('222100', '应交税费', '37', null, -20),
    ('223100', '应付利息', '36', null, -210),
    ('224100', '其他应付款', '41', null, -25),
    ('250200', '应付债券', '46|64', null, null),
    ('250300', '发行同业存单', '47.2|64', null, null),
    ('280100', '表外业务预计负债', '44', null, null),
    ('400100', '股本', '52', null, -500),
    ('400200', '资本公积', '53', null, -110),
    ('400300', '其他综合收益', '65', null, -8),
    ('410100', '盈余公积', '54', null, -130),
    ('410200', '一般风险准备', '55', null, -240),
    ('410400', '以前年度未分配利润', '57', null, null),
    ('601101', '存放中央银行利息收入', '57.1', '1.1.1', -15),
    ('601102', '同业往来利息收入', '57.1', '1.1.2', -14),
    ('601103', '贷款利息收入', '57.1', '1.1.3', -560),
    ('601104', '债券利息收入', '57.1', '1.1.4|1.1.4.1', -105),
    ('602101', '结算手续费收入', '57.1', '2.1|I.1|I.1.1', -9),
    ('602102', '代理手续费收入', '57.1', '2.1|I.1|I.1.2', -7),
    ('602103', '担保及承诺手续费收入', '57.1', '2.1|I.1|I.1.3', -3),
    ('605100', '其他业务收入', '57.1', '7', -2),
    ('606100', '汇兑收益', '57.1', '5', -1),
    ('611100', '债券投资收益', '57.1', '3.1', -18),
    ('630100', '营业外收入', '57.1', '9.1', -3),
    ('640300', '税金及附加', '57.1', '8.2', 5),
    ('641101', '中央银行借款利息支出', '57.1', '1.2.1', 8),
    ('641102', '同业往来利息支出', '57.1', '1.2.2', 9),
    ('641103', '存款利息支出', '57.1', '1.2.3', 220),
    ('641104', '债券利息支出', '57.1', '1.2.4', 9),
    ('642100', '手续费支出', '57.1', '2.2', 6),
    ('660201', '工资薪金', '57.1', '8.1|8.1.1', 85),
    ('660202', '其他业务及管理费', '57.1', '8.1', 65),
    ('670100', '信用减值损失', '57.1', '10.1', null),
    ('671100', '营业外支出', '57.1', '9.2', 2),
    ('680100', '所得税费用', '57.1', '11.1', null)
) as chart (account, name, g01_rows, g04_rows, share);

create table accounts as select account, name, g01_rows, g04_rows from chart order by account;

create macro loan_account(is_bill, is_trade, is_firm, is_business) as
    case when is_bill then '130600' when is_trade then '130500' when is_firm then '130301' when is_business then '130302' else '130303' end;
create macro deposit_account(product, is_firm) as case when product = 'margin' then '200200' when is_firm then '200101' else '200102' end;
create macro year_to_date(share, month) as grown(of_book(share), month // 12 * 12 + 6) * (month % 12 + 1) // 12;

create table postings as
with before_tax as (
    select month, account, year_to_date(share, month) as fen from chart cross join months where g04_rows is not null and share is not null
    union all
    select months.month, '670100', sum(fen)::bigint
    from months
    inner join movement_book on movement_book.month between months.month // 12 * 12 and months.month
    where kind = 'charge'
    group by months.month
),

in_yuan as (
    from before_tax
    union all select month, '680100', -part(sum(fen), 2500) from before_tax group by month
    union all select month, account, of_book(share) from chart cross join months where account like '4%' and share is not null
    -- The bank keeps the same sum of each year's profit, and pays out the rest.
    union all select month, '410400', -of_book(300 + 110 * (month // 12 - 2026)) from months
    union all
    select month, account, if(g01_rows in ('15', '16', '20', '21'), grown(of_book(share), month), wandering(grown(of_book(share), month), account, month, 300))
    from chart
    cross join months
    where account < '3' and share is not null
    union all select month, '139001', -provision_fen from loan_book
    union all select month, '139002', -provision_fen from deal_book
    union all select month, '139002', -provision_fen from security_book
    union all select month, '280100', -provision_fen from item_book
    union all select month, account, fen from security_book
),

posted as (
    select month, account, 'CNY' as currency, fen from in_yuan
    union all
    select month, loan_account(is_bill, is_trade, is_firm, is_business), currency, fen from loan_book
    union all
    select month, deposit_account(product, is_firm), currency, -fen from deposit_book
    union all
    select month, account, currency, if(is_asset(kind), fen, -fen) from deal_book
)

select month, account, currency, sum(fen)::bigint as fen from posted group by all
-- Every payment in yuan settles through the central bank.
union all
select month, '100300', 'CNY', -sum(fen)::bigint from posted where currency = 'CNY' group by month;

create table ledger as
select getvariable('closing') as as_of, account, currency, yuan(fen) as balance
from postings
where month = getvariable('now')
order by account, currency;
