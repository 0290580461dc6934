select
    account,
    purpose,
    months_in_arrears,
    balance,
    cast(case when advanced_on >= year_start then advanced else 0 end as decimal(18, 2)) as advanced_this_year
from {{ source('snapshot', 'mortgages') }}
cross join {{ source('snapshot', 'reporting_period') }}
