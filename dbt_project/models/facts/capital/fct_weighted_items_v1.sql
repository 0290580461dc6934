{% set classes = ['distant_person', 'retail_large', 'retail_small', 'retail_other', 'person_large', 'person_other',
                  'distant_firm', 'small_firm_large', 'small_firm_small', 'small_firm_other', 'firm_large', 'firm_other',
                  'cash', 'central_government', 'central_bank', 'policy_bank', 'sponsor', 'commercial_bank'] -%}

with items as (
    select item_id, customer_id, kind, converted, provision from {{ ref('fct_converted_items', v=1) }}
),

covered as (
    select
        items.item_id,
        items.customer_id,
        items.kind,
        cover.mitigant_id,
        cover.provider,
        {{ covered('items.converted - items.provision', 'cover') }} as converted
    from items
    inner join {{ ref('fct_cover', v=1) }} as cover
        on cover.source_table = 'off_balance' and cover.source_key = items.item_id
),

covered_in_all as (
    select item_id, {{ exact('sum(converted)') }} as converted from covered group by item_id
),

parts as (
    select
        items.item_id,
        items.customer_id,
        items.kind,
        null as mitigant_id,
        customers.customer_class as weighted_as,
        {{ exact('items.converted - coalesce(covered_in_all.converted, 0)') }} as converted,
        items.provision
    from items
    left join covered_in_all on covered_in_all.item_id = items.item_id
    left join {{ ref('dim_customer_classes', v=1) }} as customers on customers.customer_id = items.customer_id

    union all

    select item_id, customer_id, kind, mitigant_id, provider, converted, 0 as provision
    from covered
    where converted > 0
)

select
    parts.item_id,
    parts.customer_id,
    parts.kind,
    parts.mitigant_id,
    parts.weighted_as,
    case parts.weighted_as
        {%- for class in classes %}
        when '{{ class }}' then parameters.weight_{{ class }}
        {%- endfor %}
        when 'local_government' then parameters.weight_sovereign_body
    end as weight,
    parts.converted,
    parts.provision
from parts
cross join {{ source('snapshot', 'rule_parameters') }} as parameters
