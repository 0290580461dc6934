select loan_id, currency, amount
from {{ ref('fct_loans', v=2) }}
where loan_id in (select pledged.loan_id from {{ ref('fct_pledged_deposits', v=1) }} as pledged)
