# The pack's name, its version, and what each release touches, newest first. `bythebook pack upgrade` replaces this file.
format: 1
name: returns
version: 2.1.0

changelog:
  - version: 2.1.0
    changes:
      - says:
          zh: 普惠型小微企业贷款（第 6 行）有了自己的口径，须由本行确认。数字不变。
          en: Inclusive small-business loans, in row 6, have a definition of their own, to be confirmed. No figure changes.
        periods: {from: 2024-01-01}
        forms: [S71_I]
      - says:
          zh: branch_filing 这个 DAG 创建时不再暂停，以便从工作台发起。
          en: The DAG branch_filing is not paused when it is created, so that the workbench can start it.
        periods: {from: 2024-01-01}
        forms: []

  - version: 2.0.0
    changes:
      - says:
          zh: 新增 21 张报表和 17 张数据表。升级后这些报表暂不编制，直到本行选用。
          en: There are 21 more forms and 17 more tables. An upgraded project leaves these forms out until it takes them up.
        periods: {from: 2024-01-01}
        forms: [G01_III, G01_IX, G03, G04, G04_I, G11_II, G12, G14_III, G21, G22, G23, G26, G40, G44, G4A, G4A_Ia,
                G4B_I, G4B_II, G4D, S64_I, S64_II]
      - says:
          zh: 报表按口径确定频度和期限，G11_I 为法人口径报表。合计项改为明确声明。
          en: Forms are due by scope, and G11_I is a legal-entity form. Totals are declared.
        periods: {from: 2024-01-01}
        forms: [G01, G01_II, G11_I, S63_I, S63_II, S71_I]
      - says:
          zh: 每个数量都须在合理范围内，或与另一来源核对。逾期超过 7 天的正常类贷款为红线。
          en: Each quantity is held to a range, or tied to another. A normal loan over 7 days overdue is a red line.
        periods: {from: 2024-01-01}
        forms: [G01, G01_II, G11_I, S63_I, S63_II, S71_I]
      - says:
          zh: 保险公司存放计入第 26 行和第 61 行。总账提供 historical_cny 时，外币权益按历史汇率折算。
          en: >-
            Insurers' deposits are in rows 26 and 61. Foreign equity stands at historical rates where the ledger gives
            historical_cny.
        periods: {from: 2024-01-01}
        forms: [G01]
      - says:
          zh: 可选列决定 G11_I 2.23 和 8.1，S63_I 1.2.2.1、1.2.3.1 和 1.4.1，以及 S71_I 1.1 和 6.2。
          en: Optional columns decide G11_I 2.23 and 8.1, S63_I 1.2.2.1, 1.2.3.1 and 1.4.1, and S71_I 1.1 and 6.2.
        periods: {from: 2024-01-01}
        forms: [G11_I, S63_I, S71_I]
      - says:
          zh: 授信分档改为参数，与 S63 的核对考虑了转贴现。
          en: The bands of credit line are parameters, and the ties to S63 allow for rediscount.
        periods: {from: 2024-01-01}
        forms: [S71_I]
      - says:
          zh: 各数据表可带机构号，15 张报表可由分支机构报送。标记为 inter_branch 的科目在 G01 第 23 行或第 47 行轧差填报。
          en: >-
            Tables may name each row's branch, and a branch can file fifteen forms. Accounts that are marked
            inter_branch are netted in G01 row 23 or 47.
        periods: {from: 2024-01-01}
        forms: [G01, G01_II, G11_I, S63_I, S63_II, S71_I]
      - says:
          zh: 示例报表 FIVE_AREAS 移出规则包，作为本行自有报表留在项目中。
          en: The illustrative FIVE_AREAS leaves the pack, and stays in a project as a form of its own.
        periods: {from: 2024-01-01}
        forms: [FIVE_AREAS]
    hands_over:
      - "*/FIVE_AREAS.yaml"
      - "*/five_areas.*"
      - "*/fct_area_loans*"
      - rulebook/terms.yaml#五篇大文章

  - version: 1.0.0
    changes:
      - says: {zh: 首次发布。, en: This is the first release.}
        periods: {from: 2024-01-01}
        forms: [G01, G01_II, G11_I, S63_I, S63_II, S71_I, FIVE_AREAS]
