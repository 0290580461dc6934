{# Mitigants are used in this order. One from any other provider is not eligible. -#}
{% set providers = ['cash', 'central_government', 'central_bank', 'policy_bank', 'local_government',
                    'sponsor', 'commercial_bank'] -%}

with exposures as (
    select 'loans' as source_table, loan_id as source_key, maturity_date
    from {{ ref('stg_loans', v=2) }}
    where product not in ('discount', 'rediscount')

    union all

    select 'off_balance' as source_table, item_id as source_key, maturity_date
    from {{ ref('stg_off_balance', v=1) }}
),

in_force as (
    select
        mitigants.mitigant_id,
        exposures.source_table,
        exposures.source_key,
        mitigants.counterparty_id,
        case when mitigants.counterparty_id is null then 'cash' else classes.counterparty_class end as provider,
        mitigants.amount
    from {{ ref('stg_mitigants', v=1) }} as mitigants
    inner join exposures on exposures.source_key = mitigants.exposure_id
    left join {{ ref('dim_counterparty_classes', v=1) }} as classes
        on classes.counterparty_id = mitigants.counterparty_id
    cross join {{ source('snapshot', 'reporting_period') }} as reporting_period
    where mitigants.maturity_date is null
        or mitigants.maturity_date >= greatest(exposures.maturity_date, reporting_period.period_end)
),

in_turn as (
    select
        mitigant_id,
        source_table,
        source_key,
        counterparty_id,
        provider,
        amount,
        case provider
            {%- for provider in providers %}
            when '{{ provider }}' then {{ loop.index }}
            {%- endfor %}
        end as turn
    from in_force
)

select
    mitigant_id,
    source_table,
    source_key,
    counterparty_id,
    provider,
    amount,
    cast(
        sum(amount) over (partition by source_table, source_key order by turn, mitigant_id) - amount as decimal(18, 2)
    ) as amount_before
from in_turn
where turn is not null
