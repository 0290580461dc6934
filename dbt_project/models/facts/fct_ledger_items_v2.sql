with ledger as (
    select account, currency, balance, historical_cny from {{ ref('stg_ledger', v=2) }}
),

accounts as (
    select account, g01_rows, inter_branch from {{ ref('stg_accounts', v=1) }}
),

rates as (
    select currency, rate from {{ ref('stg_fx_rates', v=1) }}
),

items as (
    select item, part_of from {{ ref('g01_items') }}
),

-- What the branches owe one another is netted in each currency, and is an other asset or an other liability.
mapped as (
    select
        ledger.account,
        ledger.currency,
        ledger.balance,
        ledger.historical_cny,
        case
            when coalesce(accounts.inter_branch, 'N') = 'N' then accounts.g01_rows
            when sum(ledger.balance) over (partition by ledger.currency, accounts.inter_branch) < 0 then '47'
            else '23'
        end as g01_rows
    from ledger
    left join accounts on accounts.account = ledger.account
),

mappings as (
    select distinct g01_rows from mapped
),

-- Only the row that holds an account passes it up. The form is at most three levels deep: 57.1, 57, 59, 60.
holders as (
    select
        mappings.g01_rows,
        concat_ws('|', mappings.g01_rows, holder.part_of, parent.part_of, grandparent.part_of) as own_items,
        -- Row 65 takes the differences between rates, so what it holds itself comes to the closing rate anyway.
        coalesce('59' in (holder.part_of, parent.part_of), false) and holder.item <> '65' as takes_historical_rates
    from mappings
    inner join items as holder on holder.item = split_part(mappings.g01_rows, '|', 1)
    left join items as parent on parent.item = holder.part_of
    left join items as grandparent on grandparent.item = parent.part_of
),

account_items as (
    select
        holders.g01_rows,
        items.item,
        holders.takes_historical_rates,
        not {{ has('holders.own_items', 'items.item') }} as is_rate_difference
    from holders
    inner join items
        on {{ has('holders.own_items', 'items.item') }}
            or (holders.takes_historical_rates and items.item = '65')
),

-- The amounts are narrower than 38 digits, because Spark would drop a decimal place from a difference of those.
balances as (
    select
        mapped.account,
        mapped.currency,
        account_items.item,
        coalesce(account_items.is_rate_difference, false) as is_rate_difference,
        cast({{ in_yuan('mapped.balance', 'rates.rate') }} as decimal(36, 10)) as closing,
        case
            when account_items.takes_historical_rates and mapped.currency <> 'CNY'
                then cast(mapped.historical_cny as decimal(36, 10))
        end as historical
    from mapped
    left join account_items on account_items.g01_rows = mapped.g01_rows
    left join rates on rates.currency = mapped.currency
),

-- The totals 59 and 60 hold both the historical amount and its difference, and so the balance sheet still balances.
converted as (
    select
        account,
        currency,
        item,
        case
            when historical is null or item in ('59', '60') then closing
            when is_rate_difference then closing - historical
            else historical
        end as amount
    from balances
    where historical is not null or not is_rate_difference
)

select
    account,
    currency,
    item,
    cast(amount as decimal(38, 10)) as debit,
    cast(-amount as decimal(38, 10)) as credit
from converted
