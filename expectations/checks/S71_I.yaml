form: S71_I
citation: S71《银行业普惠金融重点领域贷款情况表》填报说明（2024）三、核对关系
checks:
  - {id: S71_I-001, rule: "[1.1]≤[1]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4各列"}
  - {id: S71_I-002, rule: "[1.2]≤[1]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4各列"}
  - {id: S71_I-003, rule: "[1.3]≤[1]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4各列"}
  - {id: S71_I-004, rule: "[1.1.1]≤[1.1]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4各列"}
  - {id: S71_I-005, rule: "[1.1.2]≤[1.1]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4各列"}
  - {id: S71_I-006, rule: "[3]=[3.1]+[3.2]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4、A5-C5各列"}
  - {id: S71_I-007, rule: "[3.1]≤[3]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4、A5-C5各列"}
  - {id: S71_I-008, rule: "[3.2]≤[3]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4、A5-C5各列"}
  - {id: S71_I-009, rule: "[3.3.1]≤[3.3]≤[3]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4、A5-C5各列"}
  - {id: S71_I-010, rule: "[5]=[1.3]+[3.3]，适用于A-F、A1-C1、A2-C2、A3-C3、A4-C4各列"}
  - id: S71_I-011
    rule: "[6]=[1]+[3]，适用于A5、B5、C5、D5、E5、F5列"
    note: {zh: 原文不含 F5 列，但表样的公式同样相加。, en: "The text leaves out F5, which the blank form adds up in the same way."}
  - {id: S71_I-012, rule: "[6.1]≤[6]，适用于A5、B5、D5、E5列"}
  - {id: S71_I-013, rule: "[6.2]≤[6]，适用于A5、B5、D5、E5列"}
  - {id: S71_I-014, rule: "[6.3]≤[6]，适用于A5、B5、D5、E5列"}
  - {id: S71_I-015, rule: "A=A1+A2+A3+A4，适用于[1]-[5]各行"}
  - {id: S71_I-016, rule: "B=B1+B2+B3+B4，适用于[1]-[5]各行"}
  - {id: S71_I-017, rule: "C=C1+C2+C3+C4，适用于[1]-[5]各行"}
  - {id: S71_I-018, rule: "D=D1+D2+D3+D4，适用于[1]-[5]各行"}
  - {id: S71_I-019, rule: "E=E1+E2+E3+E4，适用于[1]-[5]各行"}
  - {id: S71_I-020, rule: "F=F1+F2+F3+F4，适用于[1]-[5]各行"}
  - {id: S71_I-021, rule: "A0=A1+A2+A3，适用于[1]-[5]各行"}
  - {id: S71_I-022, rule: "B0=B1+B2+B3，适用于[1]-[5]各行"}
  - {id: S71_I-023, rule: "C0=C1+C2+C3，适用于[1]-[5]各行"}
  - {id: S71_I-024, rule: "D0=D1+D2+D3，适用于[1]-[5]各行"}
  - {id: S71_I-025, rule: "E0=E1+E2+E3，适用于[1]-[5]各行"}
  - {id: S71_I-026, rule: "F0=F1+F2+F3，适用于[1]-[5]各行"}
  - {id: S71_I-027, rule: "G0=F0/D0，适用于[1][1.1][2][3][4]各行"}
  - {id: S71_I-028, rule: "G5=F5/D5，适用于[1][1.1][2][3][4]、[6]行"}
  - {id: S71_I-029, rule: "[C]≤[A]，适用于[1]-[4]各行"}
  - {id: S71_I-030, rule: "[C0]≤[A0]，适用于[1]-[4]各行"}
  - {id: S71_I-031, rule: "[C1]≤[A1]，适用于[1]-[4]各行"}
  - {id: S71_I-032, rule: "[C2]≤[A2]，适用于[1]-[4]各行"}
  - {id: S71_I-033, rule: "[C3]≤[A3]，适用于[1]-[4]各行"}
  - {id: S71_I-034, rule: "[C4]≤[A4]，适用于[1]-[4]各行"}
  - {id: S71_I-035, rule: "A5≤A0，适用于[1]-[4]各行"}
  - {id: S71_I-036, rule: "B5≤B0，适用于[1]-[4]各行"}
  - {id: S71_I-037, rule: "C5≤C0，适用于[1]-[4]各行"}
  - {id: S71_I-038, rule: "D5≤D0，适用于[1]-[4]各行"}
  - {id: S71_I-039, rule: "E5≤E0，适用于[1]-[4]各行"}
  - {id: S71_I-040, rule: "F5≤F0，适用于[1]-[4]各行"}
  - id: S71_I-041
    rule: "[1A]≤S63_I[1C]+[1D]+[14C]+[14D]"
    severity: query
    note: &rediscount
      zh: S71 含转贴现，而原文引用的 S63 各行不含，故加上 S63_I 第 14 行的转贴现。
      en: S71 includes rediscount and the rows of S63 that the text names do not, so row 14 of S63_I is added.
    next_step: &beyond_s63
      zh: 转贴现已经计入，不是差异的原因。检查两表的手工调整，以及客户的规模和授信总额。
      en: >-
        Rediscount is allowed for, and is not the cause. Look at the adjustments to both forms, and at the
        customers' sizes and credit lines.
  - id: S71_I-042
    rule: "[1B]≤IF(S63_I[14C]+S63_I[14D]>0, S63_I[5.3C]+S63_I[5.3D], S63_I[5.3.1C]+S63_I[5.3.1D])"
    severity: query
    note:
      zh: 只有转贴现的客户是 S71 的贷款户，却不是 S63 的贷款户，故有转贴现时以授信户数为限。
      en: >-
        A customer with nothing but rediscount is a borrower in S71 and not in S63. So where there is rediscount,
        the bound is the customers with a credit line.
    next_step: *beyond_s63
  - id: S71_I-043
    rule: "[1C]≤S63_I[1.1.3C]+[1.1.4C]+[1.1.5C]+[1.1.3D]+[1.1.4D]+[1.1.5D]+[14C]+[14D]"
    severity: query
    note: *rediscount
    next_step: *beyond_s63
  - {id: S71_I-044, rule: "[3.1A]≤S63_I[1F]"}
  - {id: S71_I-045, rule: "[3.1B]≤S63_I[5.3.1F]"}
  - {id: S71_I-046, rule: "[3.1C]≤S63_I[1.1.3F]+[1.1.4F]+[1.1.5F]"}
  - {id: S71_I-047, rule: "[3.2A]≤S63_I[1G]"}
  - {id: S71_I-048, rule: "[3.2B]≤S63_I[5.3.1G]"}
  - {id: S71_I-049, rule: "[3.2C]≤S63_I[1.1.3G]+[1.1.4G]+[1.1.5G]"}
  - {id: S71_I-050, rule: "S71_I[6 A5]≤S63_I[1.C]+[1.D]+[1.F]+[1.G]"}
  - {id: S71_I-051, rule: "S71_I[6.1 A5]≤S63_I[1.2.1.C]+[1.2.1.D]+[1.2.1.F]+[1.2.1.G]"}
  - {id: S71_I-052, rule: "S71_I[6.2 A5]≤S63_I[1.4.1.C]+[1.4.1.D]+[1.4.1.F]+[1.4.1.G]"}
  - {id: S71_I-053, rule: "S71_I[6.3 A5]≤S63_I[7.1.C]+[7.1.D]+[7.1.F]+[7.1.G]"}
  - {id: S71_I-054, rule: "S71_I[6 B5]≤S63_I[5.3.1.C]+[5.3.1.D]+[5.3.1.F]+[5.3.1.G]"}
  - {id: S71_I-055, rule: "[1.2A]≤S70_I[7.D]"}
  - {id: S71_I-056, rule: "[1.2B]≤S70_I[7.C]"}
  - {id: S71_I-057, rule: "[1.2C]≤S70_I[7.G]"}
  - id: S71_I-058
    rule: "[1 C5]≤S63_I[1.1.3C]+[1.1.4C]+[1.1.5C]+[1.1.3D]+[1.1.4D]+[1.1.5D]"
    severity: query
    note: &no_bills
      zh: 原文没有这一条。以 5 结尾的列不含票据，故原文的上限对它们无须放宽。
      en: The text lacks this. The columns ending in 5 have no bills, so the regulator's bound holds for them as it is.
    next_step: *beyond_s63
  - {id: S71_I-059, rule: "[1 B5]≤S63_I[5.3.1C]+[5.3.1D]", severity: query, note: *no_bills, next_step: *beyond_s63}
  - id: S71_I-060
    rule: "[A1]≤100×[B1]，适用于[1][2][3][4]各行"
    severity: query
    note: &a_head
      zh: 原文没有这一条。授信总额单位有误时，贷款只是落入更低的档次，与 S63 的关系仍然成立；户均余额却会超出该档上限。
      en: >-
        The text lacks this. Credit lines in the wrong unit only move loans into a lower band, which breaks no tie
        to S63, but the balance for each borrower then exceeds the band.
    next_step: &credit_line
      zh: 户均余额超过该档的授信上限。检查 customers.credit_line 是否以元为单位（而不是万元），以及是否为最新额度。
      en: >-
        The balance for each borrower is above the band's highest credit line. See that customers.credit_line is in
        yuan and not in 万元, and that it is up to date.
  - {id: S71_I-061, rule: "[A2]≤500×[B2]，适用于[1][2][3][4]各行", severity: query, note: *a_head, next_step: *credit_line}
  - {id: S71_I-062, rule: "[A3]≤1000×[B3]，适用于[1][2][3][4]各行", severity: query, note: *a_head, next_step: *credit_line}
  - {id: S71_I-063, rule: "[A4]≤3000×[B4]，适用于[1][2][3][4]各行", severity: query, note: *a_head, next_step: *credit_line}
