{% set kinds = ['revocable_commitment', 'standard_card', 'unused_card', 'commitment', 'acceptance',
                'financing_guarantee', 'other_guarantee', 'letter_of_credit'] -%}

with loans as (
    select loans.loan_id, loans.acceptor, loans.days_overdue > 0 as is_overdue, details.acceptor_id
    from {{ ref('fct_loans', v=2) }} as loans
    left join {{ ref('stg_loan_details', v=1) }} as details on details.loan_id = loans.loan_id
),

items as (
    select
        items.item_id,
        case
            when items.kind = 'commitment' and items.is_long_term then parameters.exposure_factor_long_commitment
            {%- for kind in kinds %}
            when items.kind = '{{ kind }}' then parameters.exposure_factor_{{ kind }}
            {%- endfor %}
        end as factor
    from {{ ref('fct_off_balance_items', v=1) }} as items
    cross join {{ source('snapshot', 'rule_parameters') }} as parameters
),

exposures as (
    select
        exposures.source_table,
        exposures.source_key,
        -- A bill is a claim on its acceptor.
        case
            when exposures.kind not in ('discount', 'rediscount') then exposures.customer_id
            when loans.acceptor = 'commercial' then loans.acceptor_id
        end as customer_id,
        exposures.counterparty_id,
        exposures.kind,
        exposures.risk_class,
        coalesce(loans.is_overdue, false) as is_overdue,
        case when exposures.source_table = 'loans' then exposures.amount else 0 end as loan_amount,
        case
            when exposures.source_table = 'off_balance'
                then {{ exact(converted('exposures.amount', 'items.factor') ~ ' - exposures.provision') }}
            else {{ exact('exposures.net') }}
        end as before_cover
    from {{ ref('fct_exposures', v=1) }} as exposures
    left join loans on exposures.source_table = 'loans' and loans.loan_id = exposures.source_key
    left join items on exposures.source_table = 'off_balance' and items.item_id = exposures.source_key
),

covered as (
    select
        cover.source_table,
        cover.source_key,
        cover.counterparty_id,
        exposures.kind,
        exposures.risk_class,
        {{ covered('exposures.before_cover', 'cover') }} as amount
    from exposures
    inner join {{ ref('fct_cover', v=1) }} as cover
        on cover.source_table = exposures.source_table and cover.source_key = exposures.source_key
),

covered_in_all as (
    select source_table, source_key, {{ exact('sum(amount)') }} as amount from covered group by source_table, source_key
)

select
    exposures.source_table,
    exposures.source_key,
    exposures.customer_id,
    exposures.counterparty_id,
    exposures.kind,
    exposures.risk_class,
    exposures.is_overdue,
    cast(exposures.loan_amount as decimal(24, 10)) as loan_amount,
    exposures.before_cover,
    {{ exact('coalesce(covered_in_all.amount, 0)') }} as moved_out
from exposures
left join covered_in_all
    on covered_in_all.source_table = exposures.source_table and covered_in_all.source_key = exposures.source_key

union all

select
    source_table,
    source_key,
    null as customer_id,
    counterparty_id,
    kind,
    risk_class,
    false as is_overdue,
    0 as loan_amount,
    0 as before_cover,
    {{ exact('-amount') }} as moved_out
from covered
where amount > 0 and counterparty_id is not null
