with counterparties as (
    select counterparties.counterparty_id, counterparties.name, counterparties.credit_code, classes.counterparty_class
    from {{ ref('stg_counterparties', v=1) }} as counterparties
    inner join {{ ref('dim_counterparty_classes', v=1) }} as classes
        on classes.counterparty_id = counterparties.counterparty_id
    where classes.counterparty_class in ('central_government', 'central_bank', 'local_government')
),

parts as (
    select
        source_table,
        source_key,
        customer_id,
        counterparty_id,
        case
            when source_table = 'loans' then 'loan'
            when source_table = 'interbank' or kind = 'equity' then 'other_asset'
            when source_table = 'securities' then 'bond'
            when kind in ('financing_guarantee', 'other_guarantee') then 'guarantee'
            when kind in ('commitment', 'revocable_commitment') then 'commitment'
            when kind = 'unused_card' then 'card'
            when kind = 'acceptance' then 'acceptance'
            when kind = 'letter_of_credit' then 'letter_of_credit'
        end as held_as,
        risk_class,
        is_overdue,
        loan_amount,
        before_cover,
        moved_out
    from {{ ref('fct_exposure_parts', v=1) }}

    union all

    -- Reserves at the central bank have no table but the ledger.
    select
        'counterparties' as source_table,
        counterparties.counterparty_id as source_key,
        null as customer_id,
        counterparties.counterparty_id,
        'other_asset' as held_as,
        'normal' as risk_class,
        false as is_overdue,
        0 as loan_amount,
        {{ exact('cells.g01_3_c') }} as before_cover,
        0 as moved_out
    from counterparties
    cross join {{ source('snapshot', 'form_cells') }} as cells
    where counterparties.counterparty_class = 'central_bank'
)

select
    parts.source_table,
    parts.source_key,
    -- A customer and a counterparty may have the same id.
    coalesce('customer ' || parts.customer_id, 'counterparty ' || parts.counterparty_id) as holder_id,
    coalesce(customers.name, counterparties.name) as name,
    coalesce(customers.credit_code, counterparties.credit_code) as credit_code,
    parts.customer_id is null as is_exempt,
    parts.held_as,
    parts.risk_class,
    parts.is_overdue,
    parts.loan_amount,
    parts.before_cover,
    parts.moved_out,
    {{ exact('parts.before_cover - parts.moved_out') }} as exposure
from parts
left join {{ ref('stg_customer_names', v=1) }} as customers on customers.customer_id = parts.customer_id
left join counterparties on counterparties.counterparty_id = parts.counterparty_id
where parts.customer_id is not null or counterparties.counterparty_id is not null
