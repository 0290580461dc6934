table: customers
lookup: true
# Its checks read the name only to see that it is not blank, and credit_code to see that it is unique.
skill: {data_classes: [personal], definitions: [customers.size]}
title: {zh: 客户, en: Customers}
citation: 数据接口 Extract contract, customers
key: [customer_id]
branch: branch
by_branch: shared
columns:
  as_of: {type: date}
  customer_id: {type: id}
  name: {type: text, data_class: personal}
  kind: {type: code, codes: [enterprise, organisation, sole_proprietor, business_owner, individual]}
  # A GB/T 4754-2017 class. Blank only for an individual with no business.
  industry: {type: id, digits: 4, optional: true}
  # Enterprises only; money in yuan.
  staff: {type: integer, optional: true, moves: some}
  revenue: {type: money, optional: true, moves: some}
  assets: {type: money, optional: true, moves: some}
  # Used only where the size standard does not cover the industry.
  declared_size: {type: code, optional: true, codes: [large, medium, small, micro]}
  # Yuan. For a person, the business line alone.
  credit_line: {type: money, moves: some}
  tags:
    type: list
    optional: true
    codes: [agri, collective, cooperative, sci_tech, specialised, tax_link, new_firm, farmer, disabled]
  # The rest serve the forms on liquidity and capital.
  # Whether the bank manages an enterprise as it does retail customers.
  retail_managed:
    type: code
    optional: true
    may_be_absent: true
    required_where: {kind: enterprise}
    codes: [Y, N]
  # The 统一社会信用代码, or a person's identity number.
  credit_code: {type: id, may_be_absent: true, data_class: personal}
  # By S46's rule for 异地贷款.
  local: {type: code, may_be_absent: true, codes: [Y, N]}
  # Enterprises only.
  group_id: {type: id, optional: true, may_be_absent: true}
  # Yuan. The limit on all of a person's cards.
  card_limit: {type: money, optional: true, may_be_absent: true}
  # The branch that manages the customer, and so counts its credit line.
  branch: {type: id, optional: true, may_be_absent: true}
