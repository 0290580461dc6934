with loans as (
    select
        valued.loan_id,
        valued.customer_id,
        valued.product,
        valued.currency,
        valued.risk_class in ('normal', 'special_mention') as is_performing,
        valued.days_overdue,
        terms.maturity_date,
        (valued.product = 'credit_card' and coalesce(details.interest_free = 'Y', false))
        or {{ has('valued.tags', "'overdraft'") }} as is_on_demand,
        -- These are narrower than 38 digits, because Spark would drop a decimal place from a difference of those.
        cast(valued.amount as decimal(34, 10)) - cast(valued.overdue_amount as decimal(34, 10)) as remainder,
        valued.overdue_amount
    from {{ ref('fct_loans', v=2) }} as valued
    inner join {{ ref('stg_loans', v=2) }} as terms on terms.loan_id = valued.loan_id
    inner join {{ ref('stg_loan_details', v=1) }} as details on details.loan_id = valued.loan_id
),

instalments as (
    select repayments.loan_id, {{ bucket('repayments.due_date') }} as bucket, repayments.principal
    from {{ ref('stg_repayments', v=1) }} as repayments
    cross join {{ ref('dim_maturity_limits', v=1) }} as limits
),

scheduled as (
    select loans.loan_id, instalments.bucket, {{ in_yuan('sum(instalments.principal)', 'rates.rate') }} as amount
    from loans
    inner join instalments on instalments.loan_id = loans.loan_id
    left join {{ ref('stg_fx_rates', v=1) }} as rates on rates.currency = loans.currency
    where loans.remainder > 0 and not loans.is_on_demand
    group by loans.loan_id, instalments.bucket, rates.rate
),

scheduled_totals as (
    select loan_id, cast(sum(amount) as decimal(34, 10)) as amount from scheduled group by loan_id
),

parts as (
    select loan_id, 'J' as bucket, overdue_amount as amount from loans
    union all
    select loan_id, bucket, amount from scheduled
    union all
    select
        loans.loan_id,
        case when loans.is_on_demand then 'A' else {{ bucket('loans.maturity_date') }} end as bucket,
        loans.remainder - coalesce(scheduled_totals.amount, 0) as amount
    from loans
    cross join {{ ref('dim_maturity_limits', v=1) }} as limits
    left join scheduled_totals on scheduled_totals.loan_id = loans.loan_id
)

select
    loans.loan_id,
    loans.customer_id,
    loans.product,
    loans.currency,
    loans.is_performing,
    parts.bucket,
    loans.days_overdue > limits.recent_days as is_long_overdue,
    cast(parts.amount as decimal(38, 10)) as amount
from loans
inner join parts on parts.loan_id = loans.loan_id
cross join {{ ref('dim_maturity_limits', v=1) }} as limits
where parts.amount <> 0
