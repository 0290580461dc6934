select
    account,
    g01_rows,
    inter_branch
from {{ source('snapshot', 'accounts') }}
