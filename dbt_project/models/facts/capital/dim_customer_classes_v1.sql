with claims as (
    select
        customer_id,
        case when source_table = 'loans' then amount else 0 end as loans,
        {{ exact('amount') }} as total
    from {{ ref('fct_exposures', v=1) }}
    where source_table in ('loans', 'securities') and kind not in ('rediscount', 'equity')

    union all

    select customer_id, 0 as loans, converted as total from {{ ref('fct_converted_items', v=1) }}
),

balances as (
    select customer_id, sum(loans) as loans, sum(total) as total from claims group by customer_id
),

customers as (
    select
        customers.customer_id,
        customers.segment,
        details.local = 'Y' as is_local,
        details.group_id,
        cast(coalesce(balances.loans, 0) as decimal(24, 10)) as loan_balance,
        {{ exact('coalesce(balances.total, 0)') }} as own_total
    from {{ ref('dim_customers', v=1) }} as customers
    left join {{ ref('stg_customer_details', v=1) }} as details on details.customer_id = customers.customer_id
    left join balances on balances.customer_id = customers.customer_id
),

group_totals as (
    select group_id, {{ exact('sum(own_total)') }} as total from customers group by group_id
),

deducted as (
    select coalesce(sum(amount), 0) as amount from {{ ref('fct_exposures', v=1) }} where deducted_as <> 'none'
),

off_balance as (
    select coalesce(sum(converted), 0) as converted from {{ ref('fct_converted_items', v=1) }}
),

prior_capital as (
    select min(amount) as amount from {{ ref('stg_capital_items', v=1) }} where item = 'prior_cet1'
),

-- The bank's whole exposure is G4B_I[14.A] + G4B_II[3.C]. Those forms rest on this model, so it adds up their parts.
bank as (
    select
        {{ exact('cells.g01_25_c') }} + {{ exact('cells.g01_24_c') }}
        - {{ exact('cells.g4a_2_1_a') }} - {{ exact('cells.g4a_2_2_a') }} - {{ exact('cells.g4a_2_3_a') }}
        - {{ exact('deducted.amount') }} + {{ exact('off_balance.converted') }} as exposure,
        prior_capital.amount as prior_cet1
    from {{ source('snapshot', 'form_cells') }} as cells
    cross join deducted
    cross join off_balance
    cross join prior_capital
),

{% set total = 'coalesce(group_totals.total, customers.own_total)' -%}
sized as (
    select
        customers.customer_id,
        customers.is_local,
        customers.loan_balance,
        {{ total }} as total,
        {{ is_person('customers.segment') }} as is_person,
        ({{ is_person('customers.segment') }} or customers.segment in ('small', 'micro'))
        and {{ total }} <= parameters.retail_limit
        and {{ against_share(total, 'parameters.retail_share', 'bank.exposure') }} <= 0 as qualifies,
        {{ against_share('customers.loan_balance', 'parameters.large_customer_share', 'bank.prior_cet1') }}
        >= 0 as is_large,
        customers.loan_balance <= parameters.small_customer_limit as is_small
    from customers
    left join group_totals on group_totals.group_id = customers.group_id
    cross join bank
    cross join {{ source('snapshot', 'rule_parameters') }} as parameters
)

select
    customer_id,
    is_person,
    is_local,
    is_large,
    loan_balance,
    total,
    case
        when not is_local then case when is_person then 'distant_person' else 'distant_firm' end
        when qualifies and is_large then case when is_person then 'retail_large' else 'small_firm_large' end
        when qualifies and is_small then case when is_person then 'retail_small' else 'small_firm_small' end
        when qualifies then case when is_person then 'retail_other' else 'small_firm_other' end
        when is_large then case when is_person then 'person_large' else 'firm_large' end
        when is_person then 'person_other'
        else 'firm_other'
    end as customer_class
from sized
