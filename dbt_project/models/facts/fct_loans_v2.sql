with loans as (
    select
        loan_id,
        customer_id,
        branch,
        product,
        currency,
        balance,
        risk_class,
        overdue_principal,
        monthly_instalment,
        use_industry,
        region,
        security,
        acceptor,
        start_date,
        coalesce(original_maturity_date, maturity_date) as original_maturity_date,
        tags,
        merger_target,
        counter_guarantee,
        new_collateral_value,
        agri_related,
        product in ('trade_finance', 'forfaiting')
        and coalesce(bought_from_institution = 'Y', product = 'forfaiting') as is_bought_paper,
        greatest(principal_days_overdue, interest_days_overdue) as days_overdue,
        {{ is_consumer('product') }} as is_consumer
    from {{ ref('stg_loans', v=2) }}
),

customers as (
    select customer_id, industry from {{ ref('stg_customers', v=1) }}
),

rates as (
    select currency, rate from {{ ref('stg_fx_rates', v=1) }}
)

-- Left joins, so that a loan with no customer or no rate breaks the contract and does not vanish.
select
    loans.loan_id,
    customers.customer_id,
    loans.branch,
    loans.product,
    loans.currency,
    loans.region,
    loans.risk_class,
    loans.days_overdue,
    loans.is_consumer,
    {{ secured_by('loans.product', 'loans.security') }} as secured_by,
    coalesce(loans.acceptor, 'none') as acceptor,
    {{ is_long_term('loans.start_date', 'loans.original_maturity_date') }} as is_long_term,
    coalesce(loans.use_industry, customers.industry, 'none') as industry_of_use,
    coalesce(loans.tags, '') as tags,
    {{ has('loans.tags', "'extended'") }} as is_extended,
    {{ has('loans.tags', "'merger'") }} as is_merger,
    coalesce(loans.merger_target, loans.region) as merger_target,
    coalesce(loans.counter_guarantee = 'Y', false) as has_counter_guarantee,
    coalesce(loans.agri_related, 'none') as agri_related,
    case
        when loans.region = 'overseas' then 'overseas'
        when loans.is_consumer or loans.product = 'rediscount' then loans.product
        when loans.is_bought_paper then 'bought_paper'
        else left(coalesce(loans.use_industry, customers.industry), 2)
    end as sector,
    {{ in_yuan('loans.balance', 'rates.rate') }} as amount,
    case
        when loans.days_overdue = 0 then 0
        when loans.is_consumer and loans.monthly_instalment = 'Y' and loans.days_overdue <= 90
            then {{ in_yuan('loans.overdue_principal', 'rates.rate') }}
        else {{ in_yuan('loans.balance', 'rates.rate') }}
    end as overdue_amount,
    case
        when not {{ has('loans.tags', "'new_collateral'") }} then 0
        when loans.new_collateral_value < {{ in_yuan('loans.balance', 'rates.rate') }} then loans.new_collateral_value
        else {{ in_yuan('loans.balance', 'rates.rate') }}
    end as new_collateral_amount
from loans
left join customers on customers.customer_id = loans.customer_id
left join rates on rates.currency = loans.currency
