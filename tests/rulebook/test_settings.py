"""A project's regime, scopes and fiscal year reach its entities, and so the records of its runs."""

import pytest

from bythebook.core import Period, Refused
from bythebook.rulebook import documents
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.project import Settings


def entity(settings="", own="scope: consolidated"):
    text = f"format: 1\nmode: test\nrounding: half_up\n{settings}\nentities: [{{id: bank, name: Bank, {own}}}]"
    return documents.parse(text, Settings, "bythebook.yaml").entities[0]


def test_a_project_that_names_no_regime_is_chinese_and_stores_nothing_new():
    found = entity()
    assert (found.regime, found.year_end, found.scope_title.zh) == ("cn", 12, "并表")
    assert {"regime", "year_end", "scope_name"}.isdisjoint(found.model_dump())


def test_a_stored_entity_keeps_what_it_took_from_the_project():
    given = entity("regime: plain\nyear_end: 03\nscopes: {solo: by itself}", "scope: solo")
    found = Entity.model_validate_json(given.model_dump_json())
    assert (found.regime, found.year_end, found.caption(found.scope_title)) == ("plain", 3, "by itself")


def test_an_entitys_own_year_wins_and_a_month_is_put_into_it():
    month = entity("year_end: 3", "scope: domestic, year_end: 6").period(Period.parse("2026-07"))
    assert (month.number, str(month.year)) == (1, "FYE2027-06")


@pytest.mark.parametrize(
    ("settings", "own", "says"),
    [
        ("regime: uk", "scope: consolidated", "uk is no regime. There are: cn, plain"),
        ("year_end: March", "scope: consolidated", "such as 3 for March"),
        ("year_end: 13", "scope: consolidated", "such as 3 for March"),
        ("regime: plain", "scope: domestic", "bank names the scope domestic. The project's are individual"),
        ("scopes: {solo: Solo}", "scope: consolidated", "The project's are solo"),
    ],
)
def test_a_slip_is_refused_with_what_to_write(settings, own, says):
    with pytest.raises(Refused, match=says):
        entity(settings, own)
