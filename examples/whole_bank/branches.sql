-- Shares the bank out among as many branches as the variable `branches` says. Each customer does all its business at
-- one branch. The head office keeps its capital, bonds, interbank deals and reserves under the code 0000.

create macro home(customer_id) as padded(draw(customer_id, 'home', getvariable('branches')) + 1, 4);

create table loan_branches as select distinct loan_id, home(customer_id) as branch from loan_book;

update loans set branch = home(customer_id);
update deposits set branch = home(customer_id);
create or replace table customers as select *, home(customer_id) as branch from customers;
create or replace table disbursements as select *, home(customer_id) as branch from disbursements;
create or replace table off_balance as select *, home(customer_id) as branch from off_balance;
create or replace table disposals as from disposals inner join loan_branches using (loan_id) order by disposal_id;
create or replace table repayments as from repayments inner join loan_branches using (loan_id) order by loan_id, due_date;
create or replace table securities as select *, '0000' as branch from securities;
create or replace table interbank as select *, '0000' as branch from interbank;

create or replace table accounts as
select *, null::varchar as inter_branch from accounts
union all
select '304100', '系统内往来', '23', null, 'Y';

-- A branch provides for its own loans and off-balance items. Recoveries, and all else, stay with the head office.
create table branch_movements as
with levels as (
    select month, home(customer_id) as branch, 'loans' as category, provision_fen from loan_book
    union all
    select month, home(customer_id), 'other', provision_fen from item_book
),

used as (
    select month, branch, 'loans' as category, if(transfer is null, 'write_off', 'sale') as kind, fen
    from falls
    inner join loan_branches using (loan_id)
    where method = 'write_off'
),

moved as (
    from used
    union all select month, branch, category, 'charge', fen from used
    union all select month, branch, category, 'charge', provision_fen from levels
    union all select month + 1, branch, category, 'charge', -provision_fen from levels
)

select month, branch, category, kind, sum(fen)::bigint as fen
from (
    from moved
    union all select month, '0000', category, kind, -fen from moved
    union all select month, '0000', category, kind, fen from movement_book
) as every_movement
where month between getvariable('january') and getvariable('now')
group by all;

create or replace table provision_movements as
select
    'ZB' || strftime(end_of(month), '%Y%m') || branch || padded(row_number() over (partition by month, branch order by category, kind), 2)
        as movement_id,
    end_of(month) as date,
    category,
    kind,
    yuan(fen) as amount,
    branch
from branch_movements
where fen <> 0
order by movement_id;

create table branch_shares as
select home(customer_id) as branch, (sum(cny_fen) * 10000 // sum(sum(cny_fen)) over ())::bigint as share
from loan_book
where month = getvariable('now')
group by home(customer_id);

-- Loans, deposits and provisions are posted from the detail. A branch takes the rest in step with its loans.
create table branch_postings as
with of_branches as (
    select month, home(customer_id) as branch, loan_account(is_bill, is_trade, is_firm, is_business) as account, currency, fen from loan_book
    union all select month, home(customer_id), deposit_account(product, is_firm), currency, -fen from deposit_book
    union all select month, home(customer_id), '139001', 'CNY', -provision_fen from loan_book
    union all select month, home(customer_id), '280100', 'CNY', -provision_fen from item_book
    union all select getvariable('now'), branch, '670100', 'CNY', fen from branch_movements where kind = 'charge' and branch <> '0000'
    union all
    select month, branch, account, currency, part(fen, share)
    from postings
    cross join branch_shares
    where account in (
        '100100', '113200', '122100', '160100', '160200', '221100', '223100', '224100', '601103', '602101', '602102', '602103',
        '640300', '641103', '642100', '660201', '660202'
    )
)

select month, branch, account, currency, sum(fen)::bigint as fen
from (
    from of_branches
    union all select month, '0000', account, currency, -fen from of_branches
    union all select month, '0000', account, currency, fen from postings
) as every_posting
where month >= getvariable('now') - 1
group by all
having sum(fen) <> 0;

create or replace table ledger as
select getvariable('closing') as as_of, account, currency, yuan(fen) as balance, branch
from (
    from branch_postings
    union all
    select month, branch, '304100', currency, -sum(fen)::bigint from branch_postings group by all
) as balanced
where month = getvariable('now')
order by branch, account, currency;

-- The loans that the central bank funds are left out of each branch's ratio in step with its loans.
create or replace table daily_balances as
with balances as (
    select month, branch, currency, if(g01_rows like '%|61%', -fen, 0) as deposits_fen, if(g01_rows like '%|62%', fen, 0) as loans_fen
    from branch_postings
    inner join chart using (account)
    where g01_rows like '%|61%' or g01_rows like '%|62%'
),

both_ends as (
    select
        branch,
        currency,
        sum(if(month < getvariable('now'), deposits_fen, 0))::bigint as deposits_before,
        sum(if(month = getvariable('now'), deposits_fen, 0))::bigint as deposits_now,
        sum(if(month < getvariable('now'), loans_fen, 0))::bigint as loans_before,
        sum(if(month = getvariable('now'), loans_fen, 0))::bigint as loans_now
    from balances
    group by branch, currency
)

select
    date,
    currency,
    yuan(on_the_way(deposits_before, deposits_now, date, 'deposits')) as deposits,
    yuan(on_the_way(loans_before, loans_now, date, 'loans')) as loans,
    yuan(part(whole.exempt_loans * 100, coalesce(share, 0))) as exempt_loans,
    branch
from both_ends
inner join daily_balances as whole using (currency)
left join branch_shares using (branch)
order by branch, date, currency;
