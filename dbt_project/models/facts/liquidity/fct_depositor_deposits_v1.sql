-- The prefixes keep a group, a customer and an insurer apart where they share an id.
with holders as (
    select
        'deposits' as source_table,
        named.customer_id as holder_id,
        coalesce('group ' || details.group_id, 'customer ' || named.customer_id) as depositor_id,
        named.name,
        named.credit_code
    from {{ ref('stg_customer_names', v=1) }} as named
    inner join {{ ref('stg_customer_details', v=1) }} as details on details.customer_id = named.customer_id
    union all
    select
        'interbank' as source_table,
        counterparty_id as holder_id,
        'insurer ' || counterparty_id as depositor_id,
        name,
        credit_code
    from {{ ref('stg_counterparties', v=1) }}
),

deposits as (
    select
        deposits.source_table,
        deposits.source_key,
        holders.depositor_id,
        holders.name,
        holders.credit_code,
        deposits.is_time or deposits.product = 'margin' as is_time_or_margin,
        deposits.amount
    from {{ ref('fct_deposit_maturities', v=1) }} as deposits
    left join holders on holders.source_table = deposits.source_table and holders.holder_id = deposits.holder_id
),

members as (
    select
        depositor_id,
        name,
        credit_code,
        row_number() over (partition by depositor_id order by sum(amount) desc, credit_code asc, name asc) as place
    from deposits
    group by depositor_id, name, credit_code
)

select
    deposits.source_table,
    deposits.source_key,
    deposits.depositor_id,
    members.name,
    members.credit_code,
    deposits.is_time_or_margin,
    deposits.amount
from deposits
left join members on members.depositor_id = deposits.depositor_id and members.place = 1
