"""What models read of tables that came by branch, against the same worked out in Python."""

import random
from collections import defaultdict
from decimal import Decimal

import pytest

from bythebook.core import Period
from bythebook.engine.engine import OTHER, Session
from bythebook.intake.naming import TableNames
from bythebook.intake.overlay import Correction, Corrections, Fate
from bythebook.intake.snapshot import EarlierOrigin, Snapshot, SnapshotTable, take
from bythebook.rulebook.project import Names
from bythebook.rulebook.tables import Table
from bythebook.store.store import Store

COLUMNS = {
    "id": {"type": "id"},
    "amount": {"type": "money"},
    "branch": {"type": "id", "optional": True, "may_be_absent": True},
}


@pytest.fixture
def files(tmp_path):
    return Store.local(tmp_path / "store").files


@pytest.fixture
def table(files, tmp_path):
    def read(by_branch, rows, *corrections, header="id,amount,branch"):
        contract = Table(
            table="t", title="T", citation="c", key=("id",), columns=COLUMNS, branch="branch", by_branch=by_branch
        )
        (tmp_path / "t.csv").write_text("\n".join([header, *(",".join(map(str, row)) for row in rows), ""]))
        changes = {"p-0001": Corrections(corrections=corrections)} if corrections else {}
        return SnapshotTable(**take(tmp_path / "t.csv", TableNames(contract, Names()), changes, files))

    return read


@pytest.fixture
def seen(files, tmp_path):
    def rows(tables, name="t", branches=()):
        source = Snapshot(tables=tables, branches=branches).source(name, list(COLUMNS), files)
        return Session(tmp_path).rows(f"select * from ({source.query()}) order by all")

    return rows


@pytest.mark.parametrize("seed", range(3))
def test_a_summed_table_has_one_row_for_each_key(table, seen, seed):
    draw = random.Random(seed)
    keys = [(id_, branch) for id_ in "abcde" for branch in "123" if draw.random() < 0.7]
    rows = [(id_, Decimal(draw.randint(-(10**15), 10**15)).scaleb(-2), branch) for id_, branch in keys]
    tables = {"t": table("summed", rows)}
    for branches in ((), ("1",), ("2", "3")):
        sums = defaultdict(Decimal)
        for id_, amount, _ in (row for row in rows if row[2] in (branches or "123")):
            sums[id_] += amount
        assert seen(tables, branches=branches) == [(id_, amount, None) for id_, amount in sorted(sums.items())]


def test_a_sum_hides_no_blank_and_a_file_without_branches_hides_no_duplicate(table, seen):
    assert seen({"t": table("summed", [("a", 1, "1"), ("a", "", "2")])}) == [("a", None, None)]
    assert len(seen({"t": table("summed", [("a", 1), ("a", 2)], header="id,amount")})) == 2


def test_a_correction_names_the_branch_and_one_made_without_it_lapses(table, seen):
    named = Correction(table="t", action="set", key=("a", "2"), old={"amount": "2.00"}, new={"amount": "5.00"})
    unnamed = Correction(table="t", action="add", key=("a",), new={"id": "a", "amount": "3.00"})
    corrected = table("summed", [("a", 1, "1"), ("a", 2, "2")], named, unnamed)
    assert corrected.fates == {"p-0001": (Fate.APPLIED, Fate.LAPSED)}
    assert [seen({"t": corrected}, branches=own)[0][1] for own in ((), ("1",), ("2",))] == [6, 1, 5]


def test_a_branch_sees_all_of_a_shared_table_and_can_tell_its_own_rows(table, seen):
    tables = {"t": table("shared", [("a", 1, "1"), ("b", 2, "2")])}
    assert seen(tables, branches=("2",)) == [("a", 1, OTHER), ("b", 2, "2")]


def test_a_row_that_has_moved_takes_its_past_with_it(table, seen):
    origin = EarlierOrigin(period=Period.parse("2025-12"), source="r-0001", fingerprint="0" * 64)
    repaid = Correction(table="t", action="set", key=("repaid",), old={"amount": "3.00"}, new={"amount": "4.00"})
    then = table("transferable", [("moved", 1, "1"), ("stays", 2, "1"), ("repaid", 3, "1")], repaid)
    now = table("transferable", [("moved", 1, "2"), ("stays", 2, "1")])
    tables = {"t": now, "year_start__t": then.model_copy(update={"earlier": origin})}
    opening = [[row[:2] for row in seen(tables, "year_start__t", (branch,))] for branch in "12"]
    assert opening == [[("repaid", 4), ("stays", 2)], [("moved", 1)]]
