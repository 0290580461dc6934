{% set kinds = ['revocable_commitment', 'standard_card', 'unused_card', 'commitment', 'acceptance',
                'financing_guarantee', 'other_guarantee', 'letter_of_credit'] -%}

with with_factors as (
    select
        items.item_id,
        items.customer_id,
        items.kind,
        items.amount,
        items.provision,
        case items.kind
            {%- for kind in kinds %}
            when '{{ kind }}' then parameters.factor_{{ kind }}
            {%- endfor %}
        end as factor
    from {{ ref('fct_off_balance_items', v=1) }} as items
    cross join {{ source('snapshot', 'rule_parameters') }} as parameters
)

select
    item_id,
    customer_id,
    kind,
    amount,
    provision,
    factor,
    {{ converted('amount', 'factor') }} as converted
from with_factors
