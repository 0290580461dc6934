-- Shares the bank out among as many branches as the variable `branches` says. The bank's own figures stay as they are.
-- The head office keeps its capital, bonds and reserves under the code 0000.

create macro branch_code(subject, salt) as lpad((draw(subject, salt, getvariable('branches')::ubigint) + 1)::varchar, 4, '0');

-- One facility in ten is at another branch than the one that manages its customer.
create macro lender(loan_id, customer_id) as
    case when draw(right(loan_id, 8), 'away', 10) = 0 then branch_code(right(loan_id, 8), 'lender') else branch_code(customer_id, 'home') end;

create or replace table customers as select *, branch_code(customer_id, 'home') as branch from customers;
create or replace table disbursements as select *, lender(loan_id, customer_id) as branch from disbursements;
update loans set branch = lender(loan_id, customer_id);

create or replace table accounts as
select *, null::varchar as inter_branch from accounts
union all
select '304100', '系统内往来', '23', 'Y';

-- Each branch takes these accounts in step with its loans. Some gather more deposits than they lend, and some fewer.
create or replace table ledger as
with lent as (
    select branch, currency, sum(balance) / sum(sum(balance)) over (partition by currency) as share
    from loans
    group by branch, currency
    having sum(balance) > 0
),

of_branches as (
    select branch, account, currency, sum(balance)::decimal(18, 2) as balance from loans inner join chart using (product) group by all
    union all
    select branch, account, currency, (ledger.balance * share * if(account like '200%', draw(branch, 'funding', 70) + 45, 100) / 100)::decimal(18, 2)
    from ledger
    inner join lent using (currency)
    where account in ('100100', '113100', '139000', '160100', '160200', '200100', '200200', '223100', '410300')
),

posted as (
    from of_branches
    union all
    select '0000', account, currency, sum(balance)
    from (select account, currency, balance from ledger union all select account, currency, -balance from of_branches)
    group by all
    having sum(balance) <> 0
)

select getvariable('closing') as as_of, account, currency, balance::decimal(18, 2) as balance, branch from posted
union all
select getvariable('closing'), '304100', currency, (-sum(balance))::decimal(18, 2), branch from posted group by all
order by branch, account, currency;
