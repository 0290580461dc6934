select customer_id
from {{ source('snapshot', 'customers') }}
where coalesce(branch, '') <> '(other)'
