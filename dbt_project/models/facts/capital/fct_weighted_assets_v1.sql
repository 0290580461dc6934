with loans as (
    select
        loans.loan_id,
        loans.region,
        loans.product = 'mortgage' and loans.secured_by = 'collateral' as is_mortgage,
        loans.product = 'discount' and loans.acceptor = 'bank' as is_bank_bill,
        details.top_up = 'Y' as is_top_up
    from {{ ref('fct_loans', v=2) }} as loans
    left join {{ ref('stg_loan_details', v=1) }} as details on details.loan_id = loans.loan_id
),

assets as (
    select
        assets.source_table,
        assets.source_key,
        coalesce(assets.customer_id, assets.counterparty_id) as obligor_id,
        case
            when assets.deducted_as <> 'none' then 'deducted'
            when assets.kind = 'rediscount' then 'commercial_bank'
            when assets.counterparty_id is not null then counterparties.counterparty_class
            when assets.kind = 'equity' then 'equity'
            when not customers.is_local or loans.region = 'overseas'
                then case when customers.is_person then 'distant_person' else 'distant_firm' end
            when loans.is_top_up then case when customers.is_person then 'person_top_up' else 'firm_top_up' end
            when loans.is_mortgage then 'mortgage'
            else customers.customer_class
        end as asset_class,
        loans.is_bank_bill,
        assets.amount,
        assets.provision,
        assets.net
    from {{ ref('fct_exposures', v=1) }} as assets
    left join loans on assets.source_table = 'loans' and loans.loan_id = assets.source_key
    left join {{ ref('dim_customer_classes', v=1) }} as customers on customers.customer_id = assets.customer_id
    left join {{ ref('dim_counterparty_classes', v=1) }} as counterparties
        on counterparties.counterparty_id = assets.counterparty_id
    where assets.source_table <> 'off_balance'
)

select
    source_table,
    source_key,
    obligor_id,
    asset_class,
    'whole' as part,
    null as mitigant_id,
    {{ exact('amount') }} as amount,
    provision
from assets

union all

select
    assets.source_table,
    assets.source_key,
    assets.obligor_id,
    assets.asset_class,
    cover.provider,
    cover.mitigant_id,
    {{ covered('assets.net', 'cover') }} as amount,
    0 as provision
from assets
inner join {{ ref('fct_cover', v=1) }} as cover
    on cover.source_table = assets.source_table and cover.source_key = assets.source_key
where assets.net > cover.amount_before

union all

select
    source_table,
    source_key,
    obligor_id,
    asset_class,
    'commercial_bank' as part,
    null as mitigant_id,
    {{ exact('net') }} as amount,
    0 as provision
from assets
where is_bank_bill and net > 0

union all

select
    'capital_items' as source_table,
    item as source_key,
    null as obligor_id,
    'property' as asset_class,
    'whole' as part,
    null as mitigant_id,
    {{ exact('amount') }} as amount,
    0 as provision
from {{ ref('stg_capital_items', v=1) }}
where item = 'unsold_property'
