select
    disbursement_id,
    loan_id,
    customer_id,
    drawdowns.date as drawn_on,
    maturity_date,
    product,
    region,
    security,
    amount_cny,
    annual_rate,
    size_then,
    credit_line_then,
    tags,
    agri_related
from {{ source('snapshot', 'disbursements') }} as drawdowns
