"""Ranges and kinds of filer, as `bythebook check` and a form's own checks evaluate them."""

import random
from decimal import Decimal

import pytest

from bythebook.checks.external_returns import ExternalReturn, RuleLine, Tolerance, sheet_of
from bythebook.notation.parser import parse_expression, parse_rule
from bythebook.notation.text import Unreadable
from tests.support.project import ProjectDriver

FLAT = {"1": (9, 4, 5), "2": (3, 1, 2), "3": (2, 2, 0), "4": (4, 1, 3), "5": (7, 1, 1)}


def tally(rule, rows, columns="ABC"):
    values = {
        (row, column): None if figure is None else Decimal(figure)
        for row, figures in rows.items()
        for column, figure in zip(columns, figures, strict=True)
    }
    sheets = {None: {"F1": sheet_of(values, Tolerance.EXACT, None, filers=False)}}
    return ExternalReturn(sheets).tally(RuleLine(1, rule, parse_rule(rule)))


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("[1.A]=SUM(A2:A4)", (1, 0, 0)),
        ("[1.A]≥SUM(A2:A5)", (0, 1, 0)),
        ("[1.A]=SUM(B1:C1)", (1, 0, 0)),
        ("[1.A]=SUM(A2:A3)+A4", (1, 0, 0)),
        ("[1]=SUM(2:4)", (3, 0, 0)),
        ("[1]=SUM(2:5)-[5]，适用于B列", (1, 0, 0)),
        ("[A]=Σ(B··C)", (4, 1, 0)),
        ("A=B+C，适用于1、2…4行", (4, 0, 0)),
        ("A=B+C，适用于1、2…7行", (4, 1, 2)),
        ("A=B+C，适用于除2…5以外的各行", (1, 0, 0)),
        ("[1.A]≥SUM(A4:A6)", (0, 0, 1)),
        ("[A]≥Σ(B··D)", (0, 0, 5)),
        ("[1.A]=[1.B]+[1.C]，即[1.B]=[1.A]+[1.C]", (1, 1, 0)),
    ],
)
def test_a_range_counts_the_forms_rows_and_columns(rule, expected):
    found = tally(rule, FLAT)
    assert (found.passed, found.failed, found.not_evaluated) == expected


@pytest.mark.parametrize(
    ("rule", "rows", "columns", "says"),
    [
        ("[1.A]≥SUM(A2:A4)", FLAT | {"2.1": (0, 0, 0)}, "ABC", "takes 2.1"),
        ("[A]≥Σ(B··C)", {"1": (9, 1, 1, 1)}, ["A", "B", "B1", "C"], "takes B1"),
        ("[4.A]≥SUM(A1:A3)", dict.fromkeys("1234", (0, 0)), ["A", "A1"], "A1 may be a column or a cell"),
        ("[1.A]≥SUM(A2:A4)", FLAT | {"3": (None, 1, 1)}, "ABC", "F1[3.A] is blank"),
    ],
)
def test_a_range_that_the_figures_do_not_settle_has_not_passed(rule, rows, columns, says):
    found = tally(rule, rows, columns)
    assert (found.passed, found.failed) == (0, 0)
    assert says in found.details[0].reason.en


def test_sub_rows_outside_a_sum_or_within_a_counted_scope_are_left_alone():
    outline = FLAT | {"1.1": (1, 7, 7), "4.1": (1, 7, 7)}
    assert tally("[1.A]=SUM(A2:A4)", outline).passed == 1
    counted, in_order = tally("A=B+C，适用于1、2…4行", outline), tally("A=B+C，适用于1-4行", outline)
    assert (counted.passed, counted.failed, in_order.passed, in_order.failed) == (4, 0, 4, 1)


def test_a_range_is_the_sum_of_its_rows():
    draw = random.Random(19)
    for _ in range(100):
        figures = [draw.randint(-99, 99) for _ in range(25)]
        first, last = sorted(draw.sample(range(1, 26), 2))
        error = draw.choice((0, 1))
        rows = {str(n): (one,) for n, one in enumerate(figures, 1)} | {"30": (sum(figures[first - 1 : last]) + error,)}
        found = tally(f"[30.A]=SUM(A{first}:A{last})", rows, "A")
        assert (found.passed, found.failed) == (1 - error, error)


def test_a_cells_formula_takes_no_range_since_nothing_would_question_it():
    with pytest.raises(Unreadable, match="only a check sums a range"):
        parse_expression("SUM(1:3)")


@pytest.mark.parametrize(
    ("options", "code", "says"),
    [
        ((), 3, "it is not known whether the filer is “大型银行”"),
        (("--is", "大型银行"), 3, "it is not known whether the filer is “村镇银行”"),
        (("--is", "大型银行", "--is-not", "村镇银行"), 0, "passed"),
        (("--is", "村镇银行"), 3, "does not apply to this kind"),
        (("--is", "小型银行"), 2, "No rule names"),
        (("--is", "大型银行", "--is-not", "大型银行"), 2, "both"),
    ],
)
def test_a_rule_for_a_kind_of_filer_waits_to_be_told_the_kind(tmp_path, options, code, says):
    (tmp_path / "rules.txt").write_text("F1[1.A]=F2(a)第I部分[1.A]（大型银行适用），村镇银行不适用", "utf-8")
    (tmp_path / "cells.csv").write_text("form,row,column,value\nF1,1,A,5\nF2(a)_I,1,A,5\n", "utf-8")
    answer = ProjectDriver(tmp_path, "")("check", "cells.csv", "--rules", "rules.txt", *options)
    assert answer.code == code
    assert says in answer.out + answer.err


def test_a_forms_checks_sum_ranges_and_follow_the_entitys_kinds(tiny):
    rules = [
        "[1]=SUM(3.1:3.6)，适用于A…B列",
        "[1.A]=0（大型银行适用）",
        "[1.A]=4（村镇银行适用）",
        "[1.A]=4，外资银行不适用",
    ]
    added = "".join(f'  - {{id: N{number}, rule: "{rule}"}}\n' for number, rule in enumerate(rules))
    tiny.edit("expectations/checks/L1.yaml", "checks:\n", f"checks:\n{added}")
    tiny.edit("bythebook.yaml", "legal_entity\n", "legal_entity\n    kinds: {大型银行: false, 村镇银行: true}\n")
    assert tiny("skills", "bump").code == 0

    answer = tiny.run()
    assert answer.code == 0, answer.out
    (idle,) = (query for query in answer.queries if query["rule"] == "check-not-evaluated")
    assert [row["check"] for row in idle["rows"]] == ["N3"]

    tiny.edit("bythebook.yaml", "大型银行: false", "大型银行: true")
    assert tiny.run().rules == {"N1"}


def test_freezing_refuses_a_range_with_a_sub_row_in_it(tiny):
    tiny.edit(
        "rulebook/forms/L1.yaml",
        "  - {id: 2.3,",
        "  - {id: 2.2.1, zh: 其中, en: Of which, where: {status: B}}\n  - {id: 2.3,",
    )
    tiny.edit("expectations/checks/L1.yaml", "[2.1]+[2.2]+[2.3]+[2.4]", "SUM(2.1:2.4)")
    answer = tiny("skills", "bump")
    assert answer.code == 3
    assert "whether SUM([2.1]:[2.4]) takes 2.2.1" in answer.out + answer.err
