-- The facts of the six forms, tuned by hand for DuckDB: enums for codes, bits for tags, a number for each customer,
-- and no column that no cell reads. An unknown code fails its cast. floor.py makes the sources and their enums.

create type segment as enum (
    'large', 'medium', 'small', 'micro', 'organisation', 'sole_proprietor', 'business_owner', 'individual'
);
create type secured as enum ('credit', 'guarantee', 'collateral', 'bill');
create type band as enum ('1', '2', '3', '4', 'above');

create macro require(holds, what) as case when not holds then error(what) end;
create macro is_set(bits, number) as (bits & (1 << number)) <> 0;
create macro bits_of(codes) as coalesce(list_sum([1 << enum_code(code)::integer for code in codes]), 0)::integer;
create macro is_consumer(product) as product >= 'credit_card'::loans_product;
create macro in_yuan(money, rate) as money::decimal(20, 2) * rate;
create macro secured_by(product, security) as case
    when product in ('discount'::loans_product, 'rediscount'::loans_product) then 'bill'::secured
    when contains(security, 'collateral') then 'collateral'::secured
    when contains(security, 'guarantee') then 'guarantee'::secured
    else 'credit'::secured
end;
create macro line_band(line) as case
    when line <= 1000000 then '1'::band
    when line <= 5000000 then '2'::band
    when line <= 10000000 then '3'::band
    when line <= 30000000 then '4'::band
    else 'above'::band
end;

select require(count(*) = count(distinct loan_id), 'a loan is blank or repeated') from loans;
select require(count(*) = count(distinct customer_id), 'a customer is blank or repeated') from customers;
select require(count(*) = count(distinct disbursement_id), 'a drawdown is blank or repeated') from disbursements;
select require(count(*) = count(distinct (account, currency)), 'a balance is repeated') from ledger;
select require(count(*) = count(distinct account), 'an account is repeated') from accounts;
select require(count(*) = count(distinct currency), 'a rate is repeated') from fx_rates;
select require(count(*) = 0, 'an account is unknown') from ledger anti join accounts using (account);
select max(string_split(security, '|')::loans_security[])
from (select distinct security from loans union select distinct security from disbursements);

create table loan_tags as
select tags, bits_of(string_split(tags, '|')::loans_tags[]) as bits
from (select distinct tags from loans union select distinct tags from disbursements);

create table customer_tags as
select tags, bits_of(string_split(tags, '|')::customers_tags[]) as bits from (select distinct tags from customers);

create table standards as
select industry, size_standard.*
from (select distinct industry from customers) inner join size_standard on industry between first_code and last_code;

create table people as
select
    customer_id,
    try_cast(left(industry, 2) as tinyint) as division,
    case
        when kind <> 'enterprise' then kind::customers_kind::segment
        when first_code is null then declared_size::customers_declared_size::segment
        when (staff is null and staff_small is not null) or (revenue is null and revenue_small is not null)
            or (assets is null and assets_small is not null) then 'medium'::segment
        when coalesce(staff >= staff_large, true) and coalesce(revenue >= revenue_large * 10000, true)
            and coalesce(assets >= assets_large * 10000, true) then 'large'::segment
        when coalesce(staff >= staff_medium, true) and coalesce(revenue >= revenue_medium * 10000, true)
            and coalesce(assets >= assets_medium * 10000, true) then 'medium'::segment
        when coalesce(staff >= staff_small, true) and coalesce(revenue >= revenue_small * 10000, true)
            and coalesce(assets >= assets_small * 10000, true) then 'small'::segment
        else 'micro'::segment
    end as segment,
    line_band(credit_line) as line_band,
    credit_line > 0 as has_line,
    coalesce(bits, 0)::smallint as traits
from customers left join standards using (industry) left join customer_tags using (tags);

create table book as
select
    people.rowid::integer as customer_id,
    product::loans_product as product,
    region::loans_region as region,
    risk_class::loans_risk_class as risk_class,
    acceptor::loans_acceptor as acceptor,
    greatest(principal_days_overdue, interest_days_overdue)::integer as days_overdue,
    secured_by(product::loans_product, security) as secured_by,
    maturity_date > start_date + interval 1 year as is_long_term,
    coalesce(try_cast(left(use_industry, 2) as tinyint), division) as division,
    coalesce(bits, 0)::smallint as bits,
    segment,
    line_band,
    traits,
    in_yuan(balance, rate) as amount,
    case when monthly_instalment::loans_monthly_instalment = 'Y' then overdue_principal end as instalments_due,
    rate
from loans left join people using (customer_id) left join fx_rates using (currency) left join loan_tags using (tags);

create table drawn as
select
    people.rowid::integer as customer_id,
    product::loans_product as product,
    region::loans_region as region,
    secured_by(product::loans_product, security) as secured_by,
    maturity_date > date + interval 1 year as is_long_term,
    coalesce(bits, 0)::smallint as bits,
    segment,
    case when segment <= 'micro'::segment then size_then::segment else segment end as placed_segment,
    line_band(credit_line_then) as line_band,
    traits,
    amount_cny as amount,
    annual_rate
from disbursements left join people using (customer_id) left join loan_tags using (tags);

select require(count(*) = count(customer_id) and count(*) = count(rate), 'a loan refers to nothing') from book;
select require(count(*) = count(customer_id), 'a drawdown has no customer') from drawn;

create view fct_loans_v2 as
select
    product, region, risk_class, days_overdue, amount, {loan_flags},
    region as merger_target,
    is_consumer(product) as is_consumer,
    case
        when region = 'overseas'::loans_region then 'overseas'
        when product = 'forfaiting'::loans_product then 'bought_paper'
        when is_consumer(product) or product = 'rediscount'::loans_product then product::varchar
        else lpad(division::varchar, 2, '0')
    end as sector,
    case
        when days_overdue = 0 then 0
        when is_consumer(product) and days_overdue <= 90 then coalesce(in_yuan(instalments_due, rate), amount)
        else amount
    end as overdue_amount
from book;

create view fct_business_loans_v2 as
select
    book.* replace (coalesce(acceptor::varchar, 'none') as acceptor), segment as placed_segment, {loan_flags}, {traits},
    false as has_counter_guarantee,
    amount as new_collateral_amount
from book
where region = 'domestic'::loans_region and not is_consumer(product);

create view fct_drawdowns_v2 as
select
    drawn.*, {loan_flags}, {traits},
    customer_id * 8 + enum_code(line_band) as customer_in_band,
    in_yuan(amount, annual_rate) as annual_interest
from drawn
where region = 'domestic'::loans_region and not is_consumer(product);

create view fct_credit_customers_v2 as
with borrowers as (
    select customer_id, bool_or(is_tax_link) as has_loan
    from fct_business_loans_v2
    where amount > 0 and product <> 'rediscount'::loans_product
    group by customer_id
)

select
    people.rowid as customer_id,
    segment,
    (is_set(traits, enum_code('tax_link'::customers_tags)) and has_line) or coalesce(has_loan, false) as is_tax_link
from people left join borrowers on borrowers.customer_id = people.rowid
where has_line or borrowers.customer_id is not null;
