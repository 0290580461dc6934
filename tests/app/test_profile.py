"""`profile` reads a folder as a run does, before anything is frozen, and its drafts work once they are pasted."""

import gzip
import os
import random
import re
import shutil
import zipfile
from decimal import Decimal

import pyarrow.parquet as pq
import pytest

from bythebook.intake.naming import TableNames
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.parts.reading import grids
from bythebook.intake.table import write_table
from bythebook.rulebook import documents
from bythebook.rulebook.project import Names, Project
from bythebook.rulebook.sources import SOURCES, Registration, declarations_in, load_sources
from bythebook.rulebook.tables import load_tables
from tests.support import ROOT, docs
from tests.support.project import LOANS, ProjectDriver
from tests.support.tables import read_rows

PAGE = "docs/sources.md"
CONTRACT = """
table: accounts
title: Accounts
citation: The extract's contract
key: [account]
columns:
  account: {type: id}
  holder: {type: text, data_class: personal}
  faith: {type: code, codes: [none, other], data_class: personal}
  kind: {type: code, codes: [current, savings]}
  balance: {type: money}
  closed_on: {type: date, optional: true}
"""
HEADER = "account,holder,faith,kind,balance,closed_on\n"
ROWS = "001,Ann Smith,none,current,1.50,1900-01-01\n002,Bo Jones,other,savings,2.25,NULL\n"


@pytest.fixture
def new(tmp_path):
    """The empty project, with one contract that is not frozen."""
    root = shutil.copytree(ROOT / "examples/empty", tmp_path / "new")
    (root / "rulebook/tables").mkdir()
    (root / "rulebook/tables/accounts.yaml").write_text(CONTRACT)
    (root / "data").mkdir()
    return ProjectDriver(root, "2026-09")


def profiled(project, *more, **files):
    for name, content in files.items():
        path = project.root / "data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    answer = project("profile", "data", "--json", *more)
    assert answer.code == 0, answer.out
    return answer.json


def drafted(found):
    return documents.parse(found["sources_draft"], dict[str, Registration], "draft")


def paste(project, found):
    with (project.root / SOURCES).open("a", encoding="utf-8") as file:
        file.write(found["sources_draft"])


def rows_of(project, table):
    names, declared = Project.find(project.root).settings.names, declarations_in(load_sources(project.root))
    naming = TableNames(load_tables(project.root)[table], names, declared=declared[table])
    files = Catalog.of_folder(project.root / "data", [table], names).files_of(naming)
    write_table(grids(files, naming, project.root), naming, project.root / "typed")
    return pq.read_table(project.root / "typed").to_pylist()


def test_the_manuals_example(bank):
    shutil.rmtree(bank.root / "data")
    (bank.root / "data").mkdir()
    for name, content in zip(("customers.csv", "fx_rates.dat"), docs.blocks(PAGE, "csv"), strict=True):
        (bank.root / "data" / name).write_text(content, "utf-8")
    [command], (draft, final) = docs.commands(PAGE), docs.blocks(PAGE, "yaml")
    shown = bank(*command).out
    assert "the file says “万元”, which is not declared  文件写着" in shown
    assert re.sub(r"(?m)(#.*?)  \S*[\u4e00-\u9fff].*$", r"\1", (bank.root / "draft.yaml").read_text("utf-8")) == draft
    (bank.root / SOURCES).write_text(final, "utf-8")
    assert profiled(bank)["sources_draft"] == ""
    assert rows_of(bank, "customers")[0]["credit_line"] == Decimal("3501250.00")
    assert rows_of(bank, "fx_rates")[1]["rate"] == Decimal("7.073472")


def test_a_draft_that_is_pasted_lets_the_run_through(tiny):
    _, *rows = LOANS.replace(";", "|").splitlines(keepends=True)
    (tiny.root / "data/loans.csv").unlink()
    found = profiled(tiny, **{"loans_19981231.dat.gz": gzip.compress("".join(rows).encode())})
    assert tiny.run().rules == {"no-header"}
    paste(tiny, found)
    assert tiny.figure("L1[1.B]") == 40218


def test_nothing_need_be_frozen_and_an_edit_counts_at_once(new, tiny):
    found = profiled(new, **{"ACCT_20260930.csv": HEADER.replace("balance", "Balances (£000)") + ROWS})
    assert documents.parse(found["draft"], dict[str, Names], "draft")["names"] == Names(
        files={"accounts": "ACCT"}, columns={"accounts.balance": "Balances (£000)"}
    )
    declared = drafted(found)["accounts"]
    assert (declared.nulls, declared.column_nulls) == (("NULL",), {"closed_on": ("1900-01-01",)})
    paste(new, found)
    (new.root / "bythebook.yaml").write_text((new.root / "bythebook.yaml").read_text() + found["draft"], "utf-8")
    assert [(row["balance"], row["closed_on"]) for row in rows_of(new, "accounts")] == [(1500, None), (2250, None)]
    assert "There is no name or declaration to suggest." in new("profile", "data").out

    tiny.edit("rulebook/tables/loans.yaml", "[A, B, C, D]}", "[A, B, C]}\n  officer: {type: id}")
    columns = profiled(tiny, "--period", "1998")["tables"]["loans"]["columns"]
    assert (columns["status"]["unmapped"], columns["officer"]["header"]) == ({"D": 1}, None)


def test_an_amount_is_marked_if_one_that_is_not_read_fits_as_well(new):
    found = profiled(new, **{"accounts.del": ROWS.replace(",1900", ",9.75,1900").replace(",NULL", ",8.25,NULL")})
    assert re.search("- balance +# .: a guess by its place; a column that is not read", found["sources_draft"])


def test_a_column_that_a_folder_gives_is_not_among_those_to_declare_and_a_pipe_is_not_opened(new):
    found = profiled(new, **{"accounts/kind=current/000000_0": ROWS.replace(",current", "").replace(",savings", "")})
    assert drafted(found)["accounts"].columns == ("account", "holder", "faith", "balance", "closed_on")
    shutil.rmtree(new.root / "data/accounts")
    os.mkfifo(new.root / "data/other.csv")
    assert profiled(new)["unread"] == ["other.csv"]


def test_the_draft_keeps_what_is_registered(new):
    (new.root / SOURCES).write_text("accounts: {owner: Retail, controls: [rows], column_nulls: {balance: -1}}")
    entry = drafted(profiled(new, **{"accounts.csv": HEADER + ROWS}))["accounts"]
    assert (entry.owner, entry.controls, [*entry.column_nulls]) == ("Retail", ("rows",), ["balance", "closed_on"])


def test_parts_archives_total_rows_and_the_zone_are_read_as_in_a_run(new):
    new.edit("bythebook.yaml", "timezone: UTC", "timezone: Asia/Tokyo")
    with zipfile.ZipFile(new.root / "data/accounts.zip", "w") as archive:
        archive.writestr("accounts_1.csv", HEADER + ROWS + "Total,,,,3.75,\n")
        archive.writestr("accounts_2.csv", HEADER + "003,Cy Dee,none,loan,3.00,1899-12-31T15:00:00Z\n")
    table = profiled(new)["tables"]["accounts"]
    assert (table["rows"], table["columns"]["kind"]["unmapped"]) == (3, {"loan": 1})
    assert table["columns"]["closed_on"]["markers"] == {"1900-01-01": 2, "NULL": 1}


def test_a_date_in_a_name_is_held_only_to_a_period_that_is_given(new):
    assert profiled(new, **{"accounts_20240131.csv": HEADER + ROWS})["tables"]["accounts"]["rows"] == 2
    assert "is dated 20240131" in profiled(new, "--period", "2026-09")["tables"]["accounts"]["problem"]


def test_the_columns_of_a_shuffled_file_are_told_apart_or_marked_as_rivals(bank):
    rows = read_rows(bank.root / "data/loans.csv")
    shutil.rmtree(bank.root / "data")
    (bank.root / "data").mkdir()
    names = [name for name, column in load_tables(bank.root)["loans"].columns.items() if not column.may_be_absent]
    for order in (names, random.Random(19).sample(names, len(names))):
        content = "".join("\x01".join(row[name] or "\\N" for name in order) + "\n" for row in rows)
        found = profiled(bank, **{"LN_BAL/000000_0": content})
        columns, guessed = found["tables"]["loans"]["columns"], drafted(found)["loans"].columns
        assert order != names or list(guessed) == names
        assert all(true in (name, *columns[name]["rivals"]) for name, true in zip(guessed, order, strict=True))


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "001,Ann Smith,Quaker,current,1.50,\n",
        HEADER.replace("holder", "kinds").replace("kind,", "x,") + "001,Quaker,none,7,1.50,\n",
        "001,Quaker,Quaker,Quaker,1.50,\n002,Quaker,Quaker,Quaker,2.50,\n",
        "Quaker,Quaker One,Quaker Two\nQuakers,Quaker Six,Quaker Ten\n",
    ],
)
def test_no_masked_value_is_shown(new, content):
    roles = "access:\n  roles: {head: {people: [ann], data_classes: [personal]}, clerk: {people: [bo]}}\n"
    new.edit("bythebook.yaml", "entities:", roles + "entities:")
    profiled(new, **{"accounts.csv": content})
    for asker in ((), ("--json",), ("--user", "bo")):
        assert "Quaker" not in new("profile", "data", *asker).out
    assert "Quaker" in new("profile", "data", "--user", "ann").out


def test_no_file_crashes_it(new):
    chance = random.Random(19)
    pieces = [
        *(HEADER + ROWS).encode().split(b","),
        *(bytes([byte]) for byte in b',,,,\n\n|"\x00\x01\xff'),
        b"PK\x03\x04",
    ]
    for _ in range(40):
        name = chance.choice(["accounts", "other"]) + chance.choice(
            [".csv", ".dat", ".xlsx", ".parquet", ".zip", ".gz"]
        )
        found = profiled(new, **{name: b"".join(chance.choices(pieces, k=chance.choice([0, 1, 5, 60])))})
        assert not found["sources_draft"] or drafted(found)
        (new.root / "data" / name).unlink()


@pytest.mark.parametrize(("name", "file"), [("accounts.csv.ok", ".ok"), ("day_20260930.flg", "day_{date}.flg")])
def test_a_flag_is_drafted_and_a_trailer_is_no_row(new, name, file):
    found = profiled(new, **{"accounts.csv": f"{HEADER}{ROWS}TRL,2\n", name: "accounts.csv 2"})
    assert (found["tables"]["accounts"]["rows"], found["unread"]) == (2, [])
    assert drafted(found)["accounts"].flag.file == file
