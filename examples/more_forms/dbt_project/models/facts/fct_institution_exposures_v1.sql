with parts as (
    select
        p.source_table, p.source_key, c.name, c.credit_code, p.kind as held_as, p.before_cover, p.moved_out,
        case when d.kind = 'lent' then 'financing' else coalesce(d.style, 'none') end as style,
        c.kind = 'policy_bank' and coalesce(own.deducted_as, 'none') = 'none' as is_exempt,
        case when c.kind = 'overseas_bank' then 0 else coalesce(own.amount, 0) end as amount
    from {{ ref('fct_exposure_parts', v=1) }} as p
    inner join {{ ref('stg_counterparties', v=1) }} as c on c.counterparty_id = p.counterparty_id
    left join {{ ref('fct_exposures', v=1) }} as own
        on own.source_table = p.source_table and own.source_key = p.source_key
            and own.counterparty_id = p.counterparty_id
    left join {{ ref('stg_interbank', v=1) }} as d on p.source_table = 'interbank' and d.deal_id = p.source_key
    where c.kind not in ('central_government', 'central_bank', 'local_government')
)
select
    source_table, source_key, name, credit_code, held_as, style, is_exempt, moved_out,
    {{ exact('before_cover - moved_out') }} as exposure, {{ exact('amount') }} as domestic_amount,
    {{ exact("case when style in ('none', 'settlement') or is_exempt then 0 else amount end") }} as financing
from parts
