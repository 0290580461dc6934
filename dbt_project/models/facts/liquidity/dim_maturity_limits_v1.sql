{# A due date rolls forward to a business day. It is therefore within a limit just when it is on or before the last
   business day within that limit, and so the limits are moved back once, and no due date need be rolled. #}
{% set limits = {
    "last_long_overdue": "period_end - recent_days - 1",
    "last_overdue": "period_end - 1",
    "end_of_b": "period_end + 7",
    "end_of_c": "period_end + 30",
    "end_of_d": "period_end + 90",
    "end_of_e": "period_end + interval '1' year",
    "end_of_f": "period_end + interval '5' year",
    "end_of_g": "period_end + interval '10' year",
} -%}

with period as (
    select reporting.period_end, cast(parameters.recently_overdue_days as integer) as recent_days
    from {{ source('snapshot', 'reporting_period') }} as reporting
    cross join {{ source('snapshot', 'rule_parameters') }} as parameters
    -- A parameter is blank only while a skill is being frozen.
    where parameters.recently_overdue_days is not null
),

exceptions as (
    select listed.date as listed_on, listed.open = 'Y' as is_open from {{ ref('stg_business_days', v=1) }} as listed
),

-- A closure of more than 60 days leaves a limit blank, which breaks the contract.
steps as (
    select steps.step
    from (values ({{ range(61) | join('), (') }})) as steps (step)
),

nearby as (
    select 'end_of_a' as name, period.period_end + 1 + steps.step as nearby_date from period cross join steps
    {% for name, limit in limits.items() -%}
    union all
    select '{{ name }}' as name, cast({{ limit }} as date) - steps.step as nearby_date from period cross join steps
    {% endfor %}
),

-- Engines number the days of the week differently, but each of them starts a week on Monday.
open_days as (
    select nearby.name, nearby.nearby_date
    from nearby
    left join exceptions on exceptions.listed_on = nearby.nearby_date
    where coalesce(exceptions.is_open, nearby.nearby_date < cast(date_trunc('week', nearby.nearby_date) as date) + 5)
)

select
    period.recent_days,
    {% for name in limits -%}
    max(case when open_days.name = '{{ name }}' then open_days.nearby_date end) as {{ name }},
    {% endfor -%}
    min(case when open_days.name = 'end_of_a' then open_days.nearby_date end) as end_of_a
from open_days
cross join period
group by period.recent_days
