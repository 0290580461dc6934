"""One query for each cause. tests/filing/causes/long.py counts the queries of whole banks."""

import random

import pytest

from bythebook.harness.queries import explanations
from tests.support.project import tiny_project
from tests.support.tables import write_rows

# Sixty loans of 1,200 crowns, ten in each year. Loans 0 to 5 are in arrears.
BOOK = {n: (93 + n % 6, 1200, "D" if n < 6 else "ABC"[n // 6 % 3]) for n in range(60)}
RUNNING = [n for n, (_, _, status) in BOOK.items() if status == "C"]


def delivery(loans):
    lines = (f"{n};{year}0601;{amount};12;{amount / 12:.2f};{status}\n" for n, (year, amount, status) in loans.items())
    return "loan_id;date;amount;duration;payments;status\n" + "".join(lines)


def in_arrears(loans):
    return {n: (*BOOK[n][:2], "D") for n in loans}


@pytest.fixture
def book(once):
    """The book, released for 1998."""

    def make(root):
        project = tiny_project(root, delivery(BOOK))
        project.file()
        return project

    return once("book", make)


def a_year_on(project, changes, gone=()):
    loans = {n: loan for n, loan in (BOOK | changes).items() if n not in gone}
    (project.root / "data/loans.csv").write_text(delivery(loans))
    answer = project.run(period="1999")
    assert answer.code == 0, answer.out
    return answer


def variances(answer):
    return [query for query in answer.queries if query["rule"].startswith("variance-")]


def blamed(answer, query):
    [diagnosis] = [one for one in answer.json["diagnoses"] if query["id"] in one["findings"]]
    return {int(row["key"]) for row in diagnosis["rows"]}


def test_the_cells_that_one_change_has_moved_stand_beneath_one_query(book):
    answer = a_year_on(book, in_arrears(RUNNING[:10]))
    [query] = variances(answer)
    assert set(query["cells"]) == {"L1[2.3.A]", "L1[2.3.B]", "L1[2.4.A]", "L1[2.4.B]"}
    assert query["message"]["en"].startswith("Loans: status changed in 10 rows (C → D), which moved Running and")
    assert "12,000 crowns since 1998" in query["message"]["en"]
    row = next(row for row in query["rows"] if row["cell"] == "L1[2.4.B]")
    assert [row[name] for name in ("earlier", "now", "change", "share")] == ["7200", "19200", "12000", "12000"]
    assert blamed(answer, query) == set(RUNNING[:10])

    run = answer.json["run"]
    assert book("explain", run, query["id"], "--same-cause", "--text", "A bad year.", "--user", "maker").code == 0
    book.release(run)
    # A replay has no earlier run to take rows from.
    assert book("replay", run).code == 0


@pytest.mark.parametrize("seed", range(2))
def test_a_fault_in_the_same_cells_as_a_real_cause_gets_a_query_of_its_own(book, seed):
    rng = random.Random(seed)
    late, slip = rng.sample(RUNNING, 10), rng.randrange(6)
    faults = {slip: (BOOK[slip][0], 120_000, "D"), 99: (93 + rng.randrange(6), 240_000, "D")}
    answer = a_year_on(book, in_arrears(late) | faults)
    found = variances(answer)
    assert sorted((blamed(answer, query) for query in found), key=lambda rows: (len(rows), min(rows))) == [
        {slip},
        {99},
        set(late),
    ]
    assert all("L1[2.4.B]" in query["cells"] for query in found)


def test_a_query_keeps_its_id_and_its_explanation_only_while_the_rows_are_the_same(book):
    def is_open(answer):
        [query] = variances(answer)
        return query["id"] not in explanations(book.find(answer.json["run"]).journal)

    first = a_year_on(book, in_arrears(RUNNING[:10]))
    book.sign(first.json["run"])
    assert not is_open(a_year_on(book, in_arrears(RUNNING[:10]) | {6: (93, 1212, "B")}))
    other_loans = a_year_on(book, in_arrears(RUNNING[6:16]))
    [before], [after] = variances(first), variances(other_loans)
    assert before == after
    assert is_open(other_loans)


def test_a_cause_is_masked_from_a_reader_who_may_not_see_its_column(book):
    run = a_year_on(book, in_arrears(RUNNING[:10])).json["run"]
    book.edit("rulebook/tables/loans.yaml", "status: {type: code,", "status: {type: code, data_class: personal,")
    book.edit(
        "bythebook.yaml",
        "entities:",
        "access: {roles: {clerk: {people: [clerk]}}}\nentities:",
    )
    answer = book("status", run, "--user", "clerk", "--json")
    [query] = variances(answer)
    assert "L1[2.4.B]" in query["cells"]
    assert "masked" in query["message"]["en"]
    assert answer.json["diagnoses"] == []


def test_a_team_that_is_split_by_form_is_asked_each_about_its_own(shapes):
    shapes.file()
    roles = {"maker": "L1", "lister": "L2, L3", "checker": "L1, L2, L3"}
    said = ", ".join(
        f"{who}: {{people: [{who}], forms: [{own}], data_classes: [personal]}}" for who, own in roles.items()
    )
    shapes.edit("bythebook.yaml", "entities:", f"access: {{roles: {{{said}}}}}\nentities:")
    shapes.edit("data/loans.csv", "2400;24;100.00;B", "240000;24;10000.00;B")
    run = shapes.run(period="1999").json["run"]
    for who in ("maker", "lister"):
        answer = shapes("status", run, "--user", who, "--json")
        own = [query for query in variances(answer) if query["rows"]]
        assert all(cell[:2] in roles[who] for query in own for cell in query["cells"])
        assert any(blamed(answer, query) == {2} for query in own)
        assert shapes("explain", run, *(query["id"] for query in own), "--text", "Known.", "--user", who).code == 0
    assert {query["id"] for query in variances(answer)} == set(explanations(shapes.find(run).journal))


@pytest.mark.parametrize(("status", "slices"), [("D", ["D"]), ("C", [])])
def test_a_slice_is_offered_only_if_it_is_a_small_part_of_the_book(book, status, slices):
    running = {n: (year, amount, "C") for n, (year, amount, was) in BOOK.items() if was != "D"}
    run = a_year_on(book, running | {100 + n: (93, 600, status) for n in range(8)}).json["run"]
    moved = book("trace", run, "L1[1.B]", "--since", "previous", "--json").json
    assert [one["status"] for one in moved["slices"]] == slices


def test_a_fall_to_zero_is_told_by_what_became_of_the_rows(book):
    [query] = variances(a_year_on(book, {}, gone=range(6)))
    assert query["message"]["en"].startswith("Loans: 6 rows went or fell to zero")
    assert {row["why"] for row in query["rows"]} == {"variance-zero"}


def test_an_adjustment_is_named_and_no_row_is_blamed(book):
    run = a_year_on(book, {}).json["run"]
    moves = {"L1[2.1.B]": -9000, "L1[2.4.B]": 9000}
    write_rows(book.root / "moves.csv", [{"cell": cell, "by": by} for cell, by in moves.items()])
    proposal = book.change("adjust", run, "--file", "moves.csv")
    answer = a_year_on(book, {})
    [query] = variances(answer)
    assert query["message"]["en"].startswith(f"{proposal} adjusted the figures")
    assert blamed(answer, query) == set()


def test_a_changed_parameter_is_named_though_the_rows_have_changed_too(shapes):
    shapes.edit("rulebook/parameters/limits.yaml", "value: 35%}", "value: 35%}, {from: 1999-01-01, value: 100%}")
    shapes.file()
    shapes.edit("data/loans.csv", "1200;12;100.00;A", "1320;12;110.00;A")
    found = variances(shapes.run(period="1999"))
    assert found
    assert all("the parameter weight went from 0.35 to 1" in query["message"]["en"] for query in found)
