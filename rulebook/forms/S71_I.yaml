form: S71_I
title: {zh: 普惠型小微企业和其它组织贷款, en: Inclusive loans to small businesses and other organisations}
scopes:
  domestic: {frequency: month, due_days: 6}
  branch: {frequency: month, due_days: 6}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_business_loans
measure: sum(amount)
definition: s71.loans

columns:
  # Credit line: up to 30m.
  - {id: A, zh: 3000万元以下：贷款余额, en: "Up to 30m: balance", where: {line_band: [1, 2, 3, 4]}, total: "[A1]+[A2]+[A3]+[A4]"}
  - id: B
    zh: 3000万元以下：贷款余额户数
    en: "Up to 30m: borrowers"
    measure: count(customer_id)
    where: {line_band: [1, 2, 3, 4], amount: {over: 0}}
    total: "[B1]+[B2]+[B3]+[B4]"
  - id: C
    zh: 3000万元以下：不良贷款余额
    en: "Up to 30m: non-performing"
    where: {line_band: [1, 2, 3, 4], risk_class: &bad [substandard, doubtful, loss]}
    total: "[C1]+[C2]+[C3]+[C4]"
  - id: D
    zh: 3000万元以下：当年累放贷款额
    en: "Up to 30m: drawn this year"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {line_band: [1, 2, 3, 4]}
    total: "[D1]+[D2]+[D3]+[D4]"
  - id: E
    zh: 3000万元以下：当年累放贷款户数
    en: "Up to 30m: customers who drew"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: count(customer_in_band)
    where: {line_band: [1, 2, 3, 4]}
    total: "[E1]+[E2]+[E3]+[E4]"
  - id: F
    zh: 3000万元以下：当年累放贷款年化利息收益
    en: "Up to 30m: annual interest"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: sum(annual_interest)
    where: {line_band: [1, 2, 3, 4]}
    total: "[F1]+[F2]+[F3]+[F4]"
  # Credit line: up to 10m.
  - {id: A0, zh: 1000万元以下：贷款余额, en: "Up to 10m: balance", where: {line_band: [1, 2, 3]}, total: "[A1]+[A2]+[A3]"}
  - id: B0
    zh: 1000万元以下：贷款余额户数
    en: "Up to 10m: borrowers"
    measure: count(customer_id)
    where: {line_band: [1, 2, 3], amount: {over: 0}}
    total: "[B1]+[B2]+[B3]"
  - {id: C0, zh: 1000万元以下：不良贷款余额, en: "Up to 10m: non-performing", where: {line_band: [1, 2, 3], risk_class: *bad},
     total: "[C1]+[C2]+[C3]"}
  - id: D0
    zh: 1000万元以下：当年累放贷款额
    en: "Up to 10m: drawn this year"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {line_band: [1, 2, 3]}
    total: "[D1]+[D2]+[D3]"
  - id: E0
    zh: 1000万元以下：当年累放贷款户数
    en: "Up to 10m: customers who drew"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: count(customer_in_band)
    where: {line_band: [1, 2, 3]}
    total: "[E1]+[E2]+[E3]"
  - id: F0
    zh: 1000万元以下：当年累放贷款年化利息收益
    en: "Up to 10m: annual interest"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: sum(annual_interest)
    where: {line_band: [1, 2, 3]}
    total: "[F1]+[F2]+[F3]"
  - id: G0
    zh: 1000万元以下：当年累放贷款年化利率（%）
    en: "Up to 10m: annual rate (%)"
    definition: s71.rate
    formula: "[F0]/[D0]"
    kind: percent
  # Credit line: up to 10m, no bills.
  - id: A5
    zh: 1000万元以下不含票据：贷款余额
    en: "Up to 10m, no bills: balance"
    where: {line_band: [1, 2, 3], secured_by: {not: bill}}
  - id: B5
    zh: 1000万元以下不含票据：贷款余额户数
    en: "Up to 10m, no bills: borrowers"
    measure: count(customer_id)
    where: {line_band: [1, 2, 3], secured_by: {not: bill}, amount: {over: 0}}
  - id: C5
    zh: 1000万元以下不含票据：不良贷款余额
    en: "Up to 10m, no bills: non-performing"
    where: {line_band: [1, 2, 3], secured_by: {not: bill}, risk_class: *bad}
  - id: D5
    zh: 1000万元以下不含票据：当年累放贷款额
    en: "Up to 10m, no bills: drawn this year"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {line_band: [1, 2, 3], secured_by: {not: bill}}
  - id: E5
    zh: 1000万元以下不含票据：当年累放贷款户数
    en: "Up to 10m, no bills: customers who drew"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: count(customer_id)
    where: {line_band: [1, 2, 3], secured_by: {not: bill}}
  - id: F5
    zh: 1000万元以下不含票据：当年累放贷款年化利息收益
    en: "Up to 10m, no bills: annual interest"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: sum(annual_interest)
    where: {line_band: [1, 2, 3], secured_by: {not: bill}}
  - id: G5
    zh: 1000万元以下不含票据：当年累放贷款年化利率（%）
    en: "Up to 10m, no bills: annual rate (%)"
    definition: s71.rate
    formula: "[F5]/[D5]"
    kind: percent
  # Credit line: up to 1m.
  - {id: A1, zh: 100万元以下：贷款余额, en: "Up to 1m: balance", where: {line_band: 1}}
  - id: B1
    zh: 100万元以下：贷款余额户数
    en: "Up to 1m: borrowers"
    measure: count(customer_id)
    where: {line_band: 1, amount: {over: 0}}
  - {id: C1, zh: 100万元以下：不良贷款余额, en: "Up to 1m: non-performing", where: {line_band: 1, risk_class: *bad}}
  - id: D1
    zh: 100万元以下：当年累放贷款额
    en: "Up to 1m: drawn this year"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {line_band: 1}
  - id: E1
    zh: 100万元以下：当年累放贷款户数
    en: "Up to 1m: customers who drew"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: count(customer_in_band)
    where: {line_band: 1}
  - id: F1
    zh: 100万元以下：当年累放贷款年化利息收益
    en: "Up to 1m: annual interest"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: sum(annual_interest)
    where: {line_band: 1}
  # Credit line: 1m to 5m.
  - {id: A2, zh: 100-500万元：贷款余额, en: "1m to 5m: balance", where: {line_band: 2}}
  - id: B2
    zh: 100-500万元：贷款余额户数
    en: "1m to 5m: borrowers"
    measure: count(customer_id)
    where: {line_band: 2, amount: {over: 0}}
  - {id: C2, zh: 100-500万元：不良贷款余额, en: "1m to 5m: non-performing", where: {line_band: 2, risk_class: *bad}}
  - id: D2
    zh: 100-500万元：当年累放贷款额
    en: "1m to 5m: drawn this year"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {line_band: 2}
  - id: E2
    zh: 100-500万元：当年累放贷款户数
    en: "1m to 5m: customers who drew"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: count(customer_in_band)
    where: {line_band: 2}
  - id: F2
    zh: 100-500万元：当年累放贷款年化利息收益
    en: "1m to 5m: annual interest"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: sum(annual_interest)
    where: {line_band: 2}
  # Credit line: 5m to 10m.
  - {id: A3, zh: 500-1000万元：贷款余额, en: "5m to 10m: balance", where: {line_band: 3}}
  - id: B3
    zh: 500-1000万元：贷款余额户数
    en: "5m to 10m: borrowers"
    measure: count(customer_id)
    where: {line_band: 3, amount: {over: 0}}
  - {id: C3, zh: 500-1000万元：不良贷款余额, en: "5m to 10m: non-performing", where: {line_band: 3, risk_class: *bad}}
  - id: D3
    zh: 500-1000万元：当年累放贷款额
    en: "5m to 10m: drawn this year"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {line_band: 3}
  - id: E3
    zh: 500-1000万元：当年累放贷款户数
    en: "5m to 10m: customers who drew"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: count(customer_in_band)
    where: {line_band: 3}
  - id: F3
    zh: 500-1000万元：当年累放贷款年化利息收益
    en: "5m to 10m: annual interest"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: sum(annual_interest)
    where: {line_band: 3}
  # Credit line: 10m to 30m.
  - {id: A4, zh: 1000-3000万元：贷款余额, en: "10m to 30m: balance", where: {line_band: 4}}
  - id: B4
    zh: 1000-3000万元：贷款余额户数
    en: "10m to 30m: borrowers"
    measure: count(customer_id)
    where: {line_band: 4, amount: {over: 0}}
  - {id: C4, zh: 1000-3000万元：不良贷款余额, en: "10m to 30m: non-performing", where: {line_band: 4, risk_class: *bad}}
  - id: D4
    zh: 1000-3000万元：当年累放贷款额
    en: "10m to 30m: drawn this year"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {line_band: 4}
  - id: E4
    zh: 1000-3000万元：当年累放贷款户数
    en: "10m to 30m: customers who drew"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: count(customer_in_band)
    where: {line_band: 4}
  - id: F4
    zh: 1000-3000万元：当年累放贷款年化利息收益
    en: "10m to 30m: annual interest"
    definition: s71.drawdowns
    fact: fct_drawdowns
    accrues: year
    measure: sum(annual_interest)
    where: {line_band: 4}

rows:
  - {id: 1, zh: 普惠型小微企业法人贷款, en: Small and micro enterprises, where: {placed_segment: [small, micro]}}
  - id: 1.1
    zh: 其中：普惠型涉农小微企业法人贷款
    en: Of which agricultural
    where: {placed_segment: [small, micro], is_agri: true}
    columns: [A, B, C, D, E, F, A0, B0, C0, D0, E0, F0, G0, A5, B5, C5, D5, E5, F5, G5,
              A1, B1, C1, A2, B2, C2, A3, B3, C3, A4, B4, C4]
  - id: 1.1.1
    zh: 其中：普惠型农村集体经济组织贷款
    en: Of which rural collectives
    where: {placed_segment: [small, micro], is_agri: true, is_collective: true}
    columns: &sub_row [A, B, C, D, E, F, A0, B0, C0, A1, B1, C1, A2, B2, C2, A3, B3, C3, A4, B4, C4]
  - id: 1.1.2
    zh: 其中：普惠型农民专业合作社贷款
    en: Of which farmers' cooperatives
    where: {placed_segment: [small, micro], is_agri: true, is_cooperative: true}
    columns: *sub_row
  - id: 1.2
    zh: 其中：普惠型科创小微企业法人贷款
    en: Of which science and technology
    where: {placed_segment: [small, micro], is_sci_tech: true}
    columns: *sub_row
  - id: 1.3
    zh: 其中：小微企业法人创业担保贷款
    en: Of which guaranteed start-up loans
    where: {placed_segment: [small, micro], is_startup: true}
    columns: *sub_row
  - {id: 2, zh: 普惠型其它组织贷款, en: Other organisations, where: {placed_segment: organisation}}
  - id: 3
    zh: 普惠型个体工商户和小微企业主贷款
    en: Sole proprietors and business owners
    where: {placed_segment: [sole_proprietor, business_owner]}
    total: "[3.1]+[3.2]"
  - id: 3.1
    zh: 其中：普惠型个体工商户贷款
    en: Of which sole proprietors
    where: {placed_segment: sole_proprietor}
    columns: &persons [A, B, C, D, E, F, A0, B0, C0, A5, B5, C5, A1, B1, C1, A2, B2, C2, A3, B3, C3, A4, B4, C4]
  - {id: 3.2, zh: 其中：普惠型小微企业主贷款, en: Of which business owners, where: {placed_segment: business_owner}, columns: *persons}
  - id: 3.3
    zh: 其中：个人创业担保贷款
    en: Of which guaranteed start-up loans
    where: {placed_segment: [sole_proprietor, business_owner], is_startup: true}
    columns: *sub_row
  - id: 3.3.1
    zh: 其中：残疾人创业担保贷款
    en: Of which to people with disabilities
    where: {placed_segment: [sole_proprietor, business_owner], is_startup: true, is_disabled: true}
    columns: *sub_row
  - id: 4
    zh: 普惠型其他个人（非农户）经营性贷款
    en: Other persons who are not farmers
    where: {placed_segment: individual, is_farmer: false}
  - id: 5
    zh: 创业担保贷款合计
    en: "Memo: all guaranteed start-up loans"
    where: {placed_segment: [small, micro, sole_proprietor, business_owner], is_startup: true}
    columns: *sub_row
    total: "[1.3]+[3.3]"
  - id: 6
    zh: 普惠型小微企业贷款
    en: Inclusive small-business loans
    definition: s71.inclusive_small
    where: {placed_segment: [small, micro, sole_proprietor, business_owner]}
    columns: [A5, B5, C5, D5, E5, F5, G5]
    total: "[1]+[3]"
  - id: 6.1
    zh: 其中：信用贷款
    en: Of which unsecured
    definition: s71.inclusive_small
    where: {placed_segment: [small, micro, sole_proprietor, business_owner], secured_by: credit}
    columns: [A5, B5, D5, E5]
  - id: 6.2
    zh: 其中：中长期贷款
    en: Of which long-term
    definition: s71.inclusive_small
    where: {placed_segment: [small, micro, sole_proprietor, business_owner], is_long_term: true}
    columns: [A5, B5, D5, E5]
  - id: 6.3
    zh: 其中：无还本续贷
    en: Of which renewed without repayment
    definition: s71.inclusive_small
    where: {placed_segment: [small, micro, sole_proprietor, business_owner], is_renewal: true}
    columns: [A5, B5, D5, E5]
