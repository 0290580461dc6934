"""Whatever was done to a table, the corrections that undo it give the table back."""

import cProfile
import pstats
import tempfile
from pathlib import Path

from hypothesis import given, settings, strategies as st

from bythebook.core import Period
from bythebook.core.spreadsheets import guarded, unguarded
from bythebook.engine.engine import Engine
from bythebook.intake.correcting import CorrectableTable, resolve
from bythebook.intake.files.short_lists import ListRow
from bythebook.intake.naming import TableNames
from bythebook.intake.snapshot import SnapshotTable, take
from bythebook.rulebook.project import Names
from bythebook.rulebook.tables import Table
from bythebook.store.files import Files

COLUMNS = {"day": {"type": "date"}, "id": {"type": "id"}, "sum": {"type": "money"}}
TABLE = Table(table="t", title={"zh": "t", "en": "t"}, citation="none", key=("day", "id"), columns=COLUMNS)
NAMING = TableNames(TABLE, Names())
FAULTS = st.sampled_from(["sound", "wrong", "blank", "damaged", "lost", "twice", "stray"])


def taken(folder, rows, corrections):
    (folder / "t.csv").write_text("day,id,sum\n" + "".join(f"2026-09-30,{id_},{sum_}\n" for id_, sum_ in rows))
    files = Files(folder)
    table = SnapshotTable(**take(folder / "t.csv", NAMING, corrections, files))
    return table.source(files, ["id", "sum"]), files.path(table.parquet)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(-999, 999), FAULTS), min_size=1, max_size=8), st.booleans())
def test_undoing_gives_the_clean_table_and_changes_nothing_once_the_source_is_fixed(plan, at_once):
    clean, dirty, lines = [("99", 0)], [("99", 0)], [{"key": "2026-09-30|98", "action": "exclude"}]
    dirty.append(("98", 1))
    for index, (amount, fault) in enumerate(plan):
        id_, key = f"0{index}", {"key": f"2026/9/30|0{index}"}
        spoiled = {"wrong": amount + 1, "blank": "", "damaged": "1.2345"}.get(fault, amount)
        clean += [(id_, amount)] * (fault != "stray")
        dirty += [(id_, spoiled)] * {"lost": 0, "twice": 2}.get(fault, 1)
        if fault in ("twice", "stray"):
            lines.append(key | {"action": "exclude", "row": len(dirty) + 1})
        elif fault != "sound":
            lines.append(key | {"column": "sum", "old": spoiled, "new": amount, "action": "add" * (fault == "lost")})
    with tempfile.TemporaryDirectory() as name:
        folder, proposals = Path(name), {}
        _, parquet = taken(folder, dirty, {})
        for number, part in enumerate([lines] if at_once else [[line] for line in lines]):
            asked = [ListRow("", {"table": "t", **line}) for line in part]
            proposals[f"p-{number}"] = resolve(asked, [CorrectableTable(NAMING, parquet)], proposals, lambda *_: None)
        tables = {name: taken(folder, rows, proposals)[0] for name, rows in (("dirty", dirty), ("clean", clean))}
        engine = Engine(folder / "engine", Period.parse("2026"), tables)
        assert engine.rows("from dirty order by all") == engine.rows("from clean order by all") == sorted(clean)


def calls_to_restore(folder, count):
    """Every row has one key, and each pair is alike. One of each pair gets its id back, and the other is excluded."""
    rows = [("1.33985E+17", number // 2) for number in range(count)]
    restored = {"column": "id", "old": "1.33985E+17"}
    lines = [
        {"table": "t", "key": "2026-09-30|1.33985E+17", "row": number + 2}
        | ({"action": "exclude"} if number % 2 else restored | {"new": f"L{number // 2}"})
        for number in range(count)
    ]
    folder.mkdir()
    _, parquet = taken(folder, rows, {})
    with cProfile.Profile() as profile:
        asked = [ListRow("", line) for line in lines]
        proposals = {"p-1": resolve(asked, [CorrectableTable(NAMING, parquet)], {}, lambda *_: None)}
        tables = {"dirty": taken(folder, rows, proposals)[0]}
        taken(folder, rows[::2], proposals)
    found = Engine(folder / "engine", Period.parse("2026"), tables).rows("from dirty order by sum")
    assert found == [(f"L{number}", number) for number in range(count // 2)]
    return pstats.Stats(profile).total_calls


def test_corrections_of_rows_that_share_a_key_take_work_in_proportion(tmp_path):
    assert calls_to_restore(tmp_path / "many", 1000) < 4.4 * calls_to_restore(tmp_path / "few", 250)


@given(st.text("'=+-@1.a\t", max_size=5))
def test_guarding_against_formulas_loses_nothing(text):
    assert unguarded(guarded(text)) == text
    assert not guarded(text).startswith(("=", "+", "@", "\t", "-a"))
