select
    mortgages.account,
    mortgages.purpose,
    mortgages.months_in_arrears,
    mortgages.balance,
    cast(
        case when mortgages.advanced_on >= reporting.year_start then mortgages.advanced else 0 end as decimal(18, 2)
    ) as advanced_this_year
from {{ source('snapshot', 'mortgages') }} as mortgages
cross join {{ source('snapshot', 'reporting_period') }} as reporting
