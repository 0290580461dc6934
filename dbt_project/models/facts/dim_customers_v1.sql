{% set figures = {"staff": 1, "revenue": 10000, "assets": 10000} -%}

with customers as (
    select customer_id, kind, industry, staff, revenue, assets, declared_size, credit_line, tags
    from {{ ref('stg_customers', v=1) }}
),

standard as (
    select
        first_code,
        last_code,
        staff_large, staff_medium, staff_small,
        revenue_large, revenue_medium, revenue_small,
        assets_large, assets_medium, assets_small
    from {{ ref('size_standard') }}
),

digits as (
    select digits.digit
    from (values ('0'), ('1'), ('2'), ('3'), ('4'), ('5'), ('6'), ('7'), ('8'), ('9')) as digits (digit)
),

codes as (
    select concat(a.digit, b.digit, c.digit, d.digit) as industry
    from digits as a cross join digits as b cross join digits as c cross join digits as d
),

-- Ranges are matched to every four-digit code, and not to each customer, so that the planner knows the result is small.
industries as (
    select codes.industry, standard.first_code
    from codes
    inner join standard on codes.industry between standard.first_code and standard.last_code
)

select
    customers.customer_id,
    case
        when customers.kind <> 'enterprise' then customers.kind
        when standard.first_code is null then customers.declared_size
        {% for figure in figures -%}
        when customers.{{ figure }} is null and standard.{{ figure }}_small is not null
            then case when {{ has('customers.tags', "'new_firm'") }} then 'medium' end
        {% endfor -%}
        {% for size in ["large", "medium", "small"] -%}
        when
            {% for figure, unit in figures.items() -%}
            {{ "and " if not loop.first -}}
            coalesce(customers.{{ figure }} >= standard.{{ figure }}_{{ size }} * {{ unit }}, true)
            {% endfor -%}
            then '{{ size }}'
        {% endfor -%}
        else 'micro'
    end as segment,
    customers.credit_line,
    {{ flags('customers.tags', ['agri', 'collective', 'cooperative', 'sci_tech', 'specialised',
                                'farmer', 'disabled']) }},
    {{ has('customers.tags', "'tax_link'") }} as is_tax_link_customer
from customers
left join industries on industries.industry = customers.industry
left join standard on standard.first_code = industries.first_code
