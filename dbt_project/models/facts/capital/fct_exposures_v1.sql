with rates as (
    select currency, rate from {{ ref('stg_fx_rates', v=1) }}
),

exposures as (
    select
        'loans' as source_table,
        loans.loan_id as source_key,
        loans.product as kind,
        loans.customer_id,
        null as counterparty_id,
        loans.risk_class,
        'loan' as provisioned_as,
        'none' as deducted_as,
        loans.amount,
        details.provision
    from {{ ref('fct_loans', v=2) }} as loans
    left join {{ ref('stg_loan_details', v=1) }} as details on details.loan_id = loans.loan_id

    union all

    select
        'securities' as source_table,
        securities.security_id,
        securities.kind,
        securities.customer_id,
        securities.counterparty_id,
        securities.risk_class,
        case when securities.kind = 'equity' then 'none' else 'other' end as provisioned_as,
        case
            when securities.kind = 'equity' and securities.counterparty_id is not null then 'tier1'
            else coalesce(securities.capital_tier, 'none')
        end as deducted_as,
        {{ in_yuan('securities.book_value', 'rates.rate') }} as amount,
        securities.provision
    from {{ ref('stg_securities', v=1) }} as securities
    left join rates on rates.currency = securities.currency

    union all

    select
        'interbank' as source_table,
        deals.deal_id,
        deals.kind,
        null as customer_id,
        deals.counterparty_id,
        coalesce(deals.risk_class, 'normal') as risk_class,
        'other' as provisioned_as,
        'none' as deducted_as,
        {{ in_yuan('deals.balance', 'rates.rate') }} as amount,
        deals.provision
    from {{ ref('stg_interbank', v=1) }} as deals
    left join rates on rates.currency = deals.currency
    where deals.kind in ('due_from', 'lent', 'reverse_repo')

    union all

    select
        'off_balance' as source_table,
        items.item_id,
        items.kind,
        items.customer_id,
        null as counterparty_id,
        coalesce(items.risk_class, 'normal') as risk_class,
        case when items.kind = 'revocable_commitment' then 'none' else 'other' end as provisioned_as,
        'none' as deducted_as,
        {{ in_yuan('items.amount', 'rates.rate') }} as amount,
        items.provision
    from {{ ref('stg_off_balance', v=1) }} as items
    left join rates on rates.currency = items.currency
)

select
    source_table,
    source_key,
    kind,
    customer_id,
    counterparty_id,
    risk_class,
    provisioned_as,
    deducted_as,
    cast(amount as decimal(24, 10)) as amount,
    provision,
    cast(cast(amount as decimal(24, 10)) - provision as decimal(24, 10)) as net
from exposures
