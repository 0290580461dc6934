-- A December return counts its own year as complete.
with latest as (
    select extract(year from period_end + interval '1' day) - 1 as complete_year
    from {{ source('snapshot', 'reporting_period') }}
),

income as (
    select
        income.year,
        latest.complete_year - income.year + 1 as years_back,
        income.net_interest,
        income.net_fees + income.trading_gains + income.securities_gains - income.banking_book_sales
        + income.other_income as net_non_interest
    from {{ ref('stg_annual_income', v=1) }} as income
    cross join latest
)

select
    income.year,
    cast(income.years_back as bigint) as years_back,
    income.net_interest,
    cast(income.net_non_interest as decimal(20, 2)) as net_non_interest,
    cast(income.net_interest + income.net_non_interest as decimal(20, 2)) as gross_income
from income
