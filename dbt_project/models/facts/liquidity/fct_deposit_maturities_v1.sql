with deposits as (
    select
        'deposits' as source_table,
        deposit_id as source_key,
        customer_id as holder_id,
        product,
        currency,
        balance,
        product = 'notice' or coalesce(subtype = 'flexible', false) or maturity_date is not null as is_time,
        maturity_date,
        notice_date,
        coalesce(secures, '') as secures
    from {{ ref('stg_deposits', v=1) }}
    union all
    select
        'interbank' as source_table,
        deals.deal_id,
        deals.counterparty_id,
        'insurer_deposit' as product,
        deals.currency,
        deals.balance,
        deals.maturity_date is not null as is_time,
        deals.maturity_date,
        cast(null as date) as notice_date,
        '' as secures
    from {{ ref('stg_interbank', v=1) }} as deals
    inner join {{ ref('stg_counterparties', v=1) }} as counterparties
        on counterparties.counterparty_id = deals.counterparty_id
    where deals.kind = 'due_to' and counterparties.kind = 'insurer'
)

select
    deposits.source_table,
    deposits.source_key,
    deposits.holder_id,
    deposits.product,
    deposits.currency,
    deposits.is_time,
    case
        when deposits.product <> 'notice' then {{ bucket('deposits.maturity_date') }}
        when deposits.notice_date <= limits.end_of_a then 'A'
        else 'B'
    end as bucket,
    deposits.secures,
    {{ in_yuan('deposits.balance', 'rates.rate') }} as amount
from deposits
cross join {{ ref('dim_maturity_limits', v=1) }} as limits
left join {{ ref('stg_fx_rates', v=1) }} as rates on rates.currency = deposits.currency
