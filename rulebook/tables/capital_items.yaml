# What the capital forms need and the ledger does not show. All seven items are required.
table: capital_items
title: {zh: 资本补充项目, en: Capital items}
citation: 数据接口 Extract contract, capital_items
key: [item]
branch: branch
by_branch: summed
columns:
  as_of: {type: date}
  # prior_cet1 is G4A[5.1] as it was filed for December of the year before.
  item:
    type: code
    codes: [prior_cet1, land_use_rights, loss_dta, legacy_at1, other_instruments, unsold_property, dividend]
  # Yuan.
  amount: {type: money}
  # A run for a branch needs this column.
  branch: {type: id, optional: true, may_be_absent: true}
