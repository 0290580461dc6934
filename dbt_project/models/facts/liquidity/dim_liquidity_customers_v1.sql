with holdings as (
    select customer_id, currency, balance as deposited, 0 as owed from {{ ref('stg_deposits', v=1) }}
    union all
    select customer_id, currency, 0 as deposited, balance as owed from {{ ref('stg_loans', v=2) }}
    union all
    select customer_id, currency, 0 as deposited, book_value as owed
    from {{ ref('stg_securities', v=1) }}
    where customer_id is not null
    union all
    select customer_id, currency, 0 as deposited, amount as owed
    from {{ ref('stg_off_balance', v=1) }}
    where kind <> 'revocable_commitment'
),

totals as (
    select
        holdings.customer_id,
        sum({{ in_yuan('holdings.deposited', 'rates.rate') }}) as deposits,
        sum({{ in_yuan('holdings.owed', 'rates.rate') }}) as exposure
    from holdings
    left join {{ ref('stg_fx_rates', v=1) }} as rates on rates.currency = holdings.currency
    group by holdings.customer_id
)

select
    customers.customer_id,
    case
        when customers.kind = 'organisation' then 'institution'
        when customers.kind <> 'enterprise' then 'person'
        when details.retail_managed = 'Y'
            and totals.deposits <= parameters.small_business_deposit_limit
            and (
                totals.exposure = 0
                or (sizes.segment in ('small', 'micro') and totals.exposure <= parameters.small_business_exposure_limit)
            )
            then 'small_business'
        when details.retail_managed is not null then 'other_enterprise'
    end as customer_class
from {{ ref('stg_customers', v=1) }} as customers
inner join {{ ref('stg_customer_details', v=1) }} as details on details.customer_id = customers.customer_id
inner join totals on totals.customer_id = customers.customer_id
left join {{ ref('dim_customers', v=1) }} as sizes on sizes.customer_id = customers.customer_id
cross join {{ source('snapshot', 'rule_parameters') }} as parameters
