"""A figure's movement by slice and by row, against the same worked out from the delivered loans."""

from fractions import Fraction

import pytest

from tests.filing.trace.test_trace import rows_of
from tests.filing.trace.years import BOOKS, NOW, THEN, arrears, years_project

AMOUNTS = ("numerator_opening", "numerator_closing", "denominator_opening", "denominator_closing")


@pytest.fixture
def years(once):
    return once("years", years_project)


def moved(project, figure, *more, run=NOW):
    answer = project("trace", run, figure, "--since", "previous", "--json", *more)
    assert answer.code == 0, answer.out
    return answer.json


def expected(chosen):
    """Those loans' four amounts, and their share of the ratio's change."""
    (bad_then, all_then), (bad_now, all_now) = (arrears(book, chosen) for book in BOOKS)
    ratio, whole = Fraction(*arrears(BOOKS[0])), arrears(BOOKS[1])[1]
    return [bad_then, bad_now, all_then, all_now, 100 * (bad_now - bad_then - ratio * (all_now - all_then)) / whole]


def figures(line, last="difference"):
    return [Fraction(line[name]) for name in (*AMOUNTS, last)]


@pytest.mark.parametrize("by", [["status"], ["duration"], ["duration", "status"], ["loan_id"]])
def test_a_ratios_slices_add_up_to_its_change(years, by):
    found = moved(years, "arrears", *(word for name in by for word in ("--by", name)))
    opening, closing = (100 * Fraction(*arrears(book)) for book in BOOKS)
    assert (found["since"], Fraction(found["opening"]), Fraction(found["closing"])) == (THEN, opening, closing)
    assert sum(Fraction(one["difference"]) for one in found["slices"]) == closing - opening != 0
    for one in found["slices"]:
        own = lambda id_, loan, one=one: all(str((loan | {"loan_id": id_})[name]) == one[name] for name in by)  # noqa: E731
        assert figures(one) == expected(own)


def test_a_slice_leads_to_the_loans_that_moved_it_most(years):
    found = moved(years, "arrears", "--where", "duration=24")
    assert figures(found["total"]) == expected(lambda _, loan: loan["duration"] == 24)
    shares = {
        id_: expected(lambda own, loan, id_=id_: own == id_ and loan["duration"] == 24) for id_ in BOOKS[0] | BOOKS[1]
    }
    movers = sorted((id_ for id_ in shares if shares[id_][-1]), key=lambda id_: (-abs(shares[id_][-1]), id_))
    assert [(row["key"], figures(row, "amount")) for row in found["rows"]] == [(id_, shares[id_]) for id_ in movers]


def test_a_cells_movement_honours_by_and_keeps_its_parts(years):
    whole, sliced = moved(years, "L1[2.4.B]"), moved(years, "L1[2.4.B]", "--by", "duration")
    assert [sliced[key] for key in ("opening", "parts", "closing")] == [
        whole[key] for key in ("opening", "parts", "closing")
    ]
    then, now = (
        {row["duration"]: row["contribution"] for row in rows_of(years, run, "L1[2.4.B]", "--by", "duration")}
        for run in (THEN, NOW)
    )
    assert {one["duration"]: (one["opening"], one["closing"]) for one in sliced["slices"]} == {
        key: (then.get(key, "0.00"), now.get(key, "0.00")) for key in then | now
    }
    assert "duration" in years("trace", NOW, "L1[2.4.B]", "--since", THEN, "--by", "duration").out


@pytest.mark.parametrize("figure", ["L1[2.4.C]", "L1[2.4.A]", "mean_size"])
def test_a_rate_a_count_and_an_average_add_up_too(years, figure):
    found = moved(years, figure, "--by", "duration")
    change = Fraction(found["closing"]) - Fraction(found["opening"])
    assert sum(Fraction(one["difference"]) for one in found["slices"]) == change != 0
    assert ("(earlier figure)" in {one["duration"] for one in found["slices"]}) == (figure == "mean_size")


def test_an_adjustment_is_a_slice_of_its_own(years):
    (years.root / "moves.csv").write_text("cell,by\nL1[2.4.B],10\nL1[3.1.B],10\n")
    years.change("adjust", NOW, "--file", "moves.csv")
    found = moved(years, "arrears", "--by", "status", run=years.run().json["run"])
    [adjusted] = [one for one in found["slices"] if one["status"] == "(adjustment)"]
    assert figures(adjusted)[:4] == [0, 10, 0, 10]
    assert Fraction(found["total"]["difference"]) == Fraction(found["closing"]) - Fraction(found["opening"])


def test_a_loan_that_entered_a_cell_is_shown_as_it_was_outside_it(years):
    id_ = next(id_ for id_, loan in BOOKS[0].items() if loan["status"] == "C" and BOOKS[1].get(id_, loan) != loan)
    rows = moved(years, "L1[2.4.B]", "--key", id_)["rows"]
    assert [(row["period"], row["values"]["status"]) for row in rows if row["table"] == "loans"] == [
        ("1997", "C"),
        ("1998", "D"),
    ]


def test_a_rates_rows_say_their_side_and_its_total(years):
    answer = years("trace", NOW, "arrears", "--rows", "--json").json
    totals = {one["side"]: Fraction(one["total"]) for one in answer["totals"]}
    assert totals == dict(zip(("numerator", "denominator"), arrears(BOOKS[1]), strict=True))
    assert totals == {
        side: sum(Fraction(row["contribution"]) for row in answer["rows"] if row["side"] == side) for side in totals
    }
    assert "denominator L1[1.B] (All loans · Amount) adds up to" in years("trace", NOW, "L1[2.4.C]", "--rows").err


@pytest.mark.parametrize(
    ("code", "more"),
    [
        (2, ["--rows", "--since", THEN]),
        (2, ["--key", "5", "--by", "status"]),
        (2, ["--key", "", "--rows"]),
        (2, ["--where", "status=D"]),
        (3, ["--key", ""]),
        (3, ["--since", ""]),
        (3, ["--by", ""]),
        (3, ["--since", THEN, "--by", "colour"]),
        (3, ["--since", THEN, "--where", "colour=red"]),
        (3, ["--since", THEN, "--where", "status"]),
        (3, ["--since", THEN, "--where", "status=C", "--where", "status=D"]),
    ],
)
def test_an_option_that_cannot_be_obeyed_is_refused(years, code, more):
    answer = years("trace", NOW, "L1[1.B]", *more)
    assert (answer.code, answer.out) == (code, "")


def test_a_hidden_column_is_in_no_slice_and_no_key(years):
    years.edit("bythebook.yaml", "entities:", "access: {roles: {clerk: {people: [ann]}}}\nentities:")
    years.edit(
        "rulebook/tables/loans.yaml", "duration: {type: integer", "duration: {data_class: personal, type: integer"
    )
    years.edit("rulebook/tables/loans.yaml", "loan_id: {type: id", "loan_id: {data_class: personal, type: id")
    for more in (
        ("--by", "duration"),
        ("--by", "loans.duration"),
        ("--where", "duration=12"),
        ("--by", "loan_id"),
        ("--key", "5"),
    ):
        assert "No role of ann" in years("trace", NOW, "arrears", "--since", THEN, "--user", "ann", *more).err
    found = moved(years, "arrears", "--by", "status", "--user", "ann")
    assert {row["key"] for row in found["rows"]} == {"***"}
