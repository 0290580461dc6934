select
    account,
    currency,
    balance,
    historical_cny
from {{ source('snapshot', 'ledger') }}
