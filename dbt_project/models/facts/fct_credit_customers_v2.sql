with borrowers as (
    select customer_id, bool_or(is_tax_link) as has_tax_link_loan
    from {{ ref('fct_business_loans', v=2) }}
    where amount > 0 and product <> 'rediscount'
    group by customer_id
)

select
    customers.customer_id,
    customers.segment,
    (customers.is_tax_link_customer and customers.credit_line > 0)
    or coalesce(borrowers.has_tax_link_loan, false) as is_tax_link
from {{ ref('dim_customers', v=1) }} as customers
left join {{ ref('stg_own_customers', v=1) }} as own on own.customer_id = customers.customer_id
left join borrowers on borrowers.customer_id = customers.customer_id
-- A line that is not drawn counts at the branch that manages the customer.
where (customers.credit_line > 0 and own.customer_id is not null) or borrowers.customer_id is not null
