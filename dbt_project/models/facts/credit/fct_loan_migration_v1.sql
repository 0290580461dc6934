{% set non_performing = "('substandard', 'doubtful', 'loss')" -%}
{% set performing = "('normal', 'special_mention')" -%}

with rates as (
    select currency, rate from {{ ref('stg_fx_rates', v=1) }}
),

contracts as (
    select
        loans.loan_id,
        loans.currency,
        loans.balance,
        loans.risk_class,
        details.original_loan_id,
        details.upgraded_from,
        details.restructured
    from {{ ref('stg_loans', v=2) }} as loans
    left join {{ ref('stg_loan_details', v=1) }} as details on details.loan_id = loans.loan_id
),

-- The amounts are narrower than 38 digits, because Spark would drop a decimal place from a difference of those.
-- The bank may have left a currency since the year start. A check of G12 stops the run for a loan that lacks its rate.
opening as (
    select
        loans.loan_id,
        loans.currency,
        loans.risk_class,
        cast({{ in_yuan('loans.balance', 'coalesce(rates.rate, 0)') }} as decimal(34, 10)) as amount,
        rates.rate is null as lacks_rate
    from {{ source('snapshot', 'year_start__loans') }} as loans
    left join rates on rates.currency = loans.currency
    where loans.balance > 0
),

closing as (
    select
        contracts.loan_id,
        coalesce(contracts.original_loan_id, contracts.loan_id) as original_loan_id,
        contracts.currency,
        contracts.risk_class,
        contracts.upgraded_from,
        contracts.restructured,
        cast({{ in_yuan('contracts.balance', 'rates.rate') }} as decimal(34, 10)) as amount
    from contracts
    left join rates on rates.currency = contracts.currency
    where not exists (select 1 from contracts as later where later.original_loan_id = contracts.loan_id)
),

drawn as (
    select
        drawdowns.loan_id,
        cast(sum({{ in_yuan('details.amount', 'coalesce(rates.rate, 0)') }}) as decimal(34, 10)) as amount,
        count(rates.rate) < count(*) as lacks_rate
    from {{ ref('stg_disbursements', v=2) }} as drawdowns
    left join {{ ref('stg_disbursement_details', v=1) }} as details
        on details.disbursement_id = drawdowns.disbursement_id
    left join rates on rates.currency = details.currency
    -- To book a replacing contract is to lend nothing new.
    where not exists (
            select 1 from contracts
            where contracts.loan_id = drawdowns.loan_id and contracts.original_loan_id is not null
        )
    group by drawdowns.loan_id
),

seen_earlier as (
    select loan_id from opening
    union
    select loan_id from drawn
),

loans as (
    select loan_id, original_loan_id, currency, risk_class, amount, upgraded_from, restructured
    from closing

    union all

    select
        loan_id,
        loan_id as original_loan_id,
        null as currency,
        'none' as risk_class,
        cast(0 as decimal(34, 10)) as amount,
        null as upgraded_from,
        'N' as restructured
    from seen_earlier
    where not exists (select 1 from closing where closing.original_loan_id = seen_earlier.loan_id)
),

matched as (
    select
        loans.loan_id,
        loans.original_loan_id,
        coalesce(opening.risk_class, 'none') as opening_class,
        case when opening.loan_id is null then 0 else opening.amount end as opening_amount,
        loans.risk_class as closing_class,
        loans.amount as closing_amount,
        case when opening.loan_id is null then 0 else least(opening.amount, loans.amount) end as kept,
        case when drawn.loan_id is null then 0 else drawn.amount end as drawn_amount,
        case
            when opening.risk_class in {{ performing }} and loans.risk_class in {{ non_performing }} then 'down'
            when opening.risk_class in {{ non_performing }} and loans.risk_class in {{ performing }} then 'up'
            when opening.risk_class in {{ performing }} and loans.upgraded_from is not null then 'down_and_up'
            else 'none'
        end as crossing,
        loans.upgraded_from,
        loans.restructured,
        loans.original_loan_id <> loans.loan_id
        and coalesce(opening.currency <> loans.currency, true) as lacks_original,
        coalesce(opening.lacks_rate or drawn.lacks_rate, false) as lacks_rate
    from loans
    left join opening on opening.loan_id = loans.original_loan_id
    left join drawn on drawn.loan_id = loans.original_loan_id
)

select
    loan_id,
    original_loan_id,
    opening_class,
    cast(opening_amount as decimal(38, 10)) as opening_amount,
    closing_class,
    cast(closing_amount as decimal(38, 10)) as closing_amount,
    cast(kept as decimal(38, 10)) as kept,
    cast(opening_amount - kept as decimal(38, 10)) as reduction,
    cast(closing_amount - kept as decimal(38, 10)) as new_amount,
    cast(
        case when drawn_amount < closing_amount - kept then 0 else drawn_amount - (closing_amount - kept) end
        as decimal(38, 10)
    ) as new_repaid,
    crossing,
    case
        when crossing in ('up', 'down_and_up') then coalesce(upgraded_from, opening_class) else 'none'
    end as upgraded_from,
    restructured = 'Y' as is_restructured,
    lacks_original,
    lacks_rate
from matched
