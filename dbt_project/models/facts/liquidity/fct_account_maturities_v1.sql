{# The first of these that an account counts in decides. The rows of `detailed` have tables of their own. #}
{% set categories = {
    "cash": ["1"],
    "gold": ["2"],
    "reserves": ["3"],
    "shares": ["12.2"],
    "other_investments": ["12.3"],
    "detailed": ["4", "6", "7", "8", "10", "12", "13", "23.4", "26", "27", "28", "29", "30", "31", "33", "34", "46", "47.2"],
    "receivables": ["5", "11"],
    "other_assets": ["25"],
    "payables": ["36", "37", "38", "40", "41"],
    "other_liabilities": ["49"],
} -%}

with balances as (
    select
        account,
        currency,
        case
            {% for category, items in categories.items() -%}
            when bool_or(item in ('{{ items | join("', '") }}'))
                then '{{ category }}'
            {% endfor %}
        end as category,
        cast(sum(case item when '25' then debit when '49' then credit end) as decimal(34, 10)) as amount
    from {{ ref('fct_ledger_items', v=2) }}
    group by account, currency
),

-- Left joins, so that a dated part of any but an other account breaks the contract and does not vanish.
dated as (
    select
        parts.account,
        parts.currency,
        parts.due_date,
        balances.category,
        {{ in_yuan('parts.amount', 'rates.rate') }} as amount
    from {{ ref('stg_ledger_maturities', v=1) }} as parts
    left join balances
        on balances.account = parts.account
            and balances.currency = parts.currency
            and balances.category in ('receivables', 'other_assets', 'payables', 'other_liabilities')
    left join {{ ref('stg_fx_rates', v=1) }} as rates on rates.currency = parts.currency
),

dated_totals as (
    select account, currency, cast(sum(amount) as decimal(34, 10)) as amount from dated group by account, currency
),

parts as (
    select
        'ledger' as source_table,
        concat_ws('|', balances.account, balances.currency) as source_key,
        balances.currency,
        balances.category,
        case when balances.category in ('cash', 'gold', 'reserves') then 'A' else 'I' end as bucket,
        false as is_long_overdue,
        balances.amount - coalesce(dated_totals.amount, 0) as amount
    from balances
    left join dated_totals on dated_totals.account = balances.account and dated_totals.currency = balances.currency
    where balances.category <> 'detailed'
    union all
    select
        'ledger_maturities' as source_table,
        concat_ws('|', dated.account, dated.currency, cast(dated.due_date as varchar(10))) as source_key,
        dated.currency,
        dated.category,
        case
            when dated.category in ('receivables', 'other_assets') then {{ asset_bucket('dated.due_date') }}
            else {{ bucket('dated.due_date') }}
        end as bucket,
        {{ is_long_overdue('dated.due_date') }} as is_long_overdue,
        dated.amount
    from dated
    cross join {{ ref('dim_maturity_limits', v=1) }} as limits
    union all
    -- Required reserves belong to no one account, so they move from the next day to the undated column as two parts.
    select
        'required_reserves' as source_table,
        required.currency as source_key,
        required.currency,
        'reserves' as category,
        moves.bucket,
        false as is_long_overdue,
        {{ in_yuan('required.amount * moves.direction', 'rates.rate') }} as amount
    from {{ ref('stg_required_reserves', v=1) }} as required
    cross join (values ('A', -1), ('I', 1)) as moves (bucket, direction)
    left join {{ ref('stg_fx_rates', v=1) }} as rates on rates.currency = required.currency
)

select
    source_table,
    source_key,
    currency,
    category,
    bucket,
    bucket in ('A', 'B', 'C') or (bucket = 'J' and not is_long_overdue) as is_due,
    cast(amount as decimal(38, 10)) as amount
from parts
