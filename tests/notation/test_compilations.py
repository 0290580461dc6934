"""The checks of the 1104 compilations, and the regulator's blanks, which show what a range means."""

import re
from pathlib import Path

import openpyxl
import pytest
import yaml

from benchmarks import notation
from bythebook.notation.parser import parse_rule
from bythebook.notation.syntax import Rule, references


@pytest.fixture(scope="module")
def lines(reference):
    return notation.compiled_lines(reference)


@pytest.mark.parametrize(("year", "total", "least"), [("2022", 666, 0.90), ("2024", 2096, 0.95)])
def test_the_share_that_is_parsed(lines, year, total, least):
    parsed, found = notation.tally(lines, year)
    assert found == total
    assert parsed >= least * total


def test_each_canonical_form_means_what_its_line_means(lines):
    assert [
        line.number for line in lines if isinstance(line.rule, Rule) and parse_rule(str(line.rule)) != line.rule
    ] == []


def test_each_refused_line_of_2024_is_accounted_for_once(lines):
    account = yaml.safe_load(Path(__file__).with_name("refused_2024.yaml").read_text("utf-8"))
    named = [number for causes in account.values() for numbers in causes.values() for number in numbers]
    assert sorted(named) == [line.number for line in lines if line.year == "2024" and not isinstance(line.rule, Rule)]


def test_a_seed_draws_its_own_hundred_lines(lines):
    drawn = notation.sample(lines, 1)
    assert len({line.text for line in drawn}) == 100
    assert drawn == notation.sample(lines, 1) != notation.sample(lines, 2)


def test_a_bare_cell_is_the_forms_row_and_column_and_not_the_worksheets(lines, reference):
    """The total of G19 adds A1, A2 and so on. The blank's own formula adds the rows of those numbers, from D7 down."""
    sheet = openpyxl.load_workbook(reference / "reference/cn-1104/blanks/G19.xlsx", read_only=True).active
    rows = list(sheet.iter_rows(max_col=4, values_only=True))
    formula = next(row[3] for row in rows if str(row[0]) == "703")
    added = {(str(rows[int(line) - 1][0]), "A") for line in re.findall(r"D([0-9]+)", formula)}
    _, *parts = references(next(line.rule for line in lines if (line.year, line.number) == ("2024", 20686)))
    assert {(ref.row, ref.column) for ref in parts} == added
