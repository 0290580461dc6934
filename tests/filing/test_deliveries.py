"""Where a run finds its tables when nobody names a place, and which it keeps when some are sent again."""

import shutil
import zipfile
from datetime import date
from io import BytesIO

import pytest

from bythebook.app.filing import runs, starting
from bythebook.core import Period
from bythebook.filing.run import Run
from bythebook.filing.tables.mending import mended
from bythebook.intake.parts.archives import contents
from tests.support.project import LOANS, refused


@pytest.fixture
def usual(tiny):
    tiny.edit("bythebook.yaml", "legal_entity", "legal_entity\n    data: data/{period}")
    return tiny


def deliver(project, folder, files):
    for name, content in files.items():
        (path := project.root / folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [project.root / folder / name for name in files]


def place(project, period, **more):
    return runs.request(project.actor("maker"), Period.parse(period), **more).data.rpartition("/")[2]


@pytest.mark.parametrize(
    ("there", "asked", "taken"),
    [
        (["2026-09"], "2026-Q3", "2026-09"),
        (["2026-Q3"], "2026-09", "2026-Q3"),
        (["2026-12"], "2026", "2026-12"),
        (["2026-06", "2026-Q2"], "2026-H1", "2026-06"),
        (["2026-09", "2026-Q3"], "2026-Q3", "2026-Q3"),
        (["2026-09"], "2026-09-T3", "2026-09"),
        (["2026-09-T3"], "2026-09", "2026-09"),
        (["2026-Q3"], "2026-08", "2026-08"),
        ([], "2026-Q3", "2026-Q3"),
    ],
)
def test_periods_that_end_on_one_day_share_their_delivery(usual, there, asked, taken):
    (usual.root / "data" / asked).mkdir()
    for folder in there:
        deliver(usual, f"data/{folder}", {"loans.csv": LOANS})
    assert place(usual, asked) == taken


def test_two_deliveries_of_one_day_that_differ_are_refused(usual):
    deliver(usual, "data", {"2026-09/loans.csv": LOANS, "2026-09-T3/loans.csv": "", "2026-Q3/.DS_Store": "x"})
    assert (place(usual, "2026-Q3"), place(usual, "2026-09-T3")) == ("2026-09", "2026-09-T3")
    deliver(usual, "data/2026-Q3", {"loans.csv": LOANS.replace("1200", "1300")})
    with refused("data/2026-09 and data/2026-Q3 both hold the delivery of 2026-09-30, and they differ in loans.csv"):
        place(usual, "2026-09")
    assert place(usual, "2026-09", data="data/2026-Q3") == "2026-Q3"


def test_a_url_is_shared_too_but_no_quarter_is_screened_on_its_last_month(usual):
    usual.edit("bythebook.yaml", "data/{period}", f"file://{usual.root}/data/{{period}}")
    deliver(usual, "data/2026-09", {"loans.csv": LOANS})
    assert (place(usual, "2026-Q3"), place(usual, "2026-Q3", spans_period=True)) == ("2026-09", "2026-Q3")


@pytest.mark.parametrize("typed", ["2026-09", "2026年9月", "2026/9", "202609", " ２０２６．９", "2026-09-30"])
def test_a_period_is_read_as_people_type_it(tiny, typed):
    assert str(starting.period_meant(tiny.actor("maker"), None, typed)) == "2026-09"


@pytest.mark.parametrize("typed", ["", "9月", "2026-13", "2026-09-15", "2026-09 2026-10", "20269"])
def test_what_is_no_one_period_is_refused(tiny, typed):
    with refused("is not a period"):
        starting.period_meant(tiny.actor("maker"), None, typed)


def test_forms_that_are_just_those_of_a_deadline_are_asked_for_by_it(new_bank):
    def asked(forms):
        request = starting.simplified(actor, runs.request(actor, Period.parse("2026-09"), forms=forms))
        return request.forms, request.due

    actor = new_bank.actor("maker")
    offer = starting.offer(actor, "bank", "2026-09", (), date(2026, 10, 8))
    assert asked(offer.chosen) == ((), date(2026, 10, 6))
    assert asked([form for own in offer.forms.values() for form in own]) == ((), None)
    assert asked(["G01", "G11_I"]) == (("G01", "G11_I"), None)


def packed(**members):
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(f"out/{name}.csv", text)
    return content.getvalue()


def after(project, before, sent, **more):
    """The files of the next run: each as `old` or `new`, and an archive as its members."""
    deliver(project, "first", before if isinstance(before, dict) else dict.fromkeys(before, "old"))
    actor = project.actor("maker")
    run = Run.find(actor.project, runs.open_run(actor, runs.request(actor, Period.parse("1998"), data="first")))
    paths = deliver(project, "sent", sent if isinstance(sent, dict) else dict.fromkeys(sent, "new"))
    files = {name: run.files.path(stored) for name, stored in mended(run, paths, **more).files.items()}
    return {name: contents(path) if name.endswith(".zip") else path.read_text() for name, path in files.items()}


PARTS = ["loans_1.csv", "loans_2.csv", "loans_3.csv"]


@pytest.mark.parametrize(
    ("before", "sent", "kept"),
    [
        (["loans.csv", "notes.txt"], ["loans.csv"], ["notes.txt"]),
        (["loans.csv", "loans.xlsx"], ["loans.csv"], []),
        (["loans.csv", "loans.ok"], ["loan.asc"], ["loans.ok"]),
        (["loans.csv", "loans.csv.ok"], ["loans_19981231.xlsx", "loans.ok"], []),
        (["loans_1130.csv"], ["loans_1231.csv"], []),
        (["loans.csv"], PARTS, []),
        (PARTS, ["loans.parquet"], []),
        (PARTS, ["loans_1.xlsx"], PARTS[1:]),
        (PARTS[1:], PARTS[:1], PARTS[1:]),
        (PARTS, ["loans_1_of_2.csv", "loans_2_of_2.csv"], []),
        (["loans.csv", "loans_part2.csv"], ["loans.csv"], ["loans_part2.csv"]),
        (["loans/part-0.csv", "loans/part-1.csv", "loans/_SUCCESS"], ["loans.csv"], []),
        ([], ["loans.csv"], []),
    ],
)
def test_a_file_that_is_sent_again_replaces_its_own_table_alone(tiny, before, sent, kept):
    expected = dict.fromkeys([*kept, "controls.csv"], "old") | dict.fromkeys(sent, "new")
    assert after(tiny, [*before, "controls.csv"], sent) == expected


def test_parts_that_are_said_to_be_the_whole_table_leave_no_other(tiny):
    assert after(tiny, PARTS, PARTS[:2], is_whole=True) == dict.fromkeys(PARTS[:2], "new")


@pytest.mark.parametrize("name", ["loans_1_v2.csv", "loans_1（更正）.csv", "loans_part1.csv"])
def test_one_part_under_a_new_name_does_not_replace_them_all(tiny, name):
    with refused("would replace all of loans_"):
        after(tiny, PARTS, [name])


def test_a_part_goes_back_into_its_folder(tiny):
    assert after(tiny, ["loans/a.csv", "loans/b.csv"], ["b.csv"]) == {"loans/a.csv": "old", "loans/b.csv": "new"}


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ({"loans.csv": "new"}, {"all.zip": ["out/controls.csv"], "loans.csv": "new"}),
        ({"all.zip": packed(loans="new")}, {"kept_all.zip": ["out/controls.csv"], "all.zip": ["out/loans.csv"]}),
        ({"loans.csv": "new", "controls.csv": "new"}, {"loans.csv": "new", "controls.csv": "new"}),
    ],
)
def test_an_archive_keeps_its_other_tables(tiny, sent, expected):
    assert after(tiny, {"all.zip": packed(loans="old", controls="old")}, sent) == expected


def test_a_file_that_would_replace_nothing_is_refused(tiny):
    with refused("loans (1).csv is named for no table"):
        after(tiny, ["loans.csv"], ["loans (1).csv"])


def test_kept_control_totals_are_held_against_the_new_table_and_the_release_audits_and_replays(tiny):
    def again(run, files):
        place = starting.upload_over(tiny.actor("maker"), run, deliver(tiny, "sent", files))
        return tiny.run(data=place)

    totals = "table,measure,total\nloans,rows,{}\n".format
    deliver(tiny, "data", {"loans.csv": LOANS.replace(";B", ";X"), "controls.csv": totals(4)})
    first = tiny.run().json["run"]
    shutil.rmtree(tiny.root / "data")
    second = again(first, {"loan.asc": LOANS + "5;980101;600;12;50.00;A\n"})
    assert second.rules == {"loans.control.rows"}
    third = again(second.json["run"], {"controls.csv": totals(5)}).json["run"]
    tiny.release(third)
    assert [tiny(command, third).code for command in ("audit", "replay")] == [0, 0]
