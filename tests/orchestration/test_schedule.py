import json
import subprocess
import sys
from datetime import date, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

from bythebook.core import Frequency, Period, Refused
from bythebook.filing.calendar import agenda, warnings
from bythebook.orchestration.local import environment
from bythebook.rulebook.calendar import CALENDAR, Calendar, Year
from bythebook.rulebook.project import Project
from bythebook.rulebook.schedules import Deadlines, OwedSchedule
from tests.support import ROOT

SHIPPED = Calendar.load(ROOT)


@pytest.mark.parametrize(
    ("day", "days", "expected"),
    [
        ("2025-09-30", 1, "2025-10-09"),
        ("2025-09-30", 3, "2025-10-11"),  # a Saturday that is worked
        ("2025-12-31", 1, "2026-01-04"),  # and a Sunday
        ("2026-07-31", 1, "2026-08-03"),
    ],
)
def test_working_days(day, days, expected):
    assert str(SHIPPED.after(date.fromisoformat(day), days, working=True)) == expected


@given(st.dates(date(2024, 1, 1), date(2027, 10, 1)), st.integers(1, 30))
def test_t_plus_n_is_the_nth_day_that_is_worked(day, days):
    end = SHIPPED.after(day, days, working=True)
    assert SHIPPED.is_worked(end)
    assert sum(SHIPPED.is_worked(day + timedelta(n + 1)) for n in range((end - day).days)) == days


def test_a_year_that_is_not_covered_is_an_error_with_early_warning():
    last = date(max(SHIPPED.years), 12, 31)
    with pytest.raises(Refused, match=f"does not cover {last.year + 1}"):
        SHIPPED.after(last, 1, working=True)
    assert SHIPPED.after(last, 1, working=False) == last + timedelta(1)
    assert SHIPPED.warning(last - timedelta(60)) is None
    assert str(last.year + 1) in SHIPPED.warning(last - timedelta(59)).en


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2026: {holidays: [2025-01-01]}", "listed under 2026"),
        ("2026: {holidays: [2026-01-03], working: [2026-01-03]}", "both a holiday"),
        ("2026: {holiday: [2026-01-01]}", "holiday"),
    ],
)
def test_a_mistyped_calendar_is_refused(tiny, text, cause):
    (tiny.root / CALENDAR).write_text(text)
    assert cause in tiny("calendar").err


def test_the_agenda_follows_a_return_and_warns_until_it_is_released(tiny):
    def seen(today):
        project = Project.find(tiny.root)
        dues = {str(due.period): (due.status, due.days_left) for due in agenda(project, project.entity(None), today)}
        return dues, [text.en for text in warnings(project, 2, today)]

    assert seen(date(1999, 1, 27)) == ({"1998": ("not_started", 3), "1999": ("open", 368)}, [])
    assert seen(date(1999, 1, 28))[1] == ["berka L1 1998 is due on 1999-01-30, and is not started"]
    tiny.file()
    assert seen(date(1999, 2, 5)) == ({"1998": ("released", -6), "1999": ("open", 359)}, [])
    assert [text.split()[2] for text in seen(date(2001, 1, 5))[1]] == ["1999"], "a year that was skipped stays listed"


SCHEDULES = st.builds(
    OwedSchedule, frequency=st.sampled_from(Frequency), due_days=st.integers(0, 45), due_in_working_days=st.booleans()
)


@given(
    day=st.dates(date(2024, 1, 1), date(2030, 12, 31)),
    frequency=st.sampled_from(Frequency),
    forms=st.lists(st.lists(SCHEDULES, min_size=1, max_size=2).map(tuple), min_size=1, max_size=4).map(tuple),
    after=st.integers(1, 10),
    closed=st.integers(0, 20),
)
def test_no_run_is_scheduled_after_its_deadline_whatever_the_holidays(day, frequency, forms, after, closed):
    period = Period.containing(day, frequency)
    holidays = [period.end + timedelta(n + 1) for n in range(closed)]
    years = {year: Year(holidays={one for one in holidays if one.year == year}) for year in range(2024, 2032)}
    deadlines = Deadlines(forms, calendar := Calendar(years=years))
    wanted, days = calendar.after(period.end, after, working=True), deadlines.of(period)
    starts = [deadlines.start(period, wanted, period.end + timedelta(after), n + 1) for n in range(len(days))]
    assert len(days) <= deadlines.most(frequency)
    for own in forms:
        if due := [one.deadline(period, calendar) for one in own if period.due(one.frequency)]:
            assert starts[days.index(min(due))] <= min(due)
    assert not days or wanted >= days[0] or starts[0] == wanted, "it is brought forward only where it must be"


SCRIPT = """
import json, sys, pendulum
from unittest import mock
from airflow.serialization.encoders import encode_timetable
from airflow.serialization.decoders import decode_timetable
from airflow.timetables.base import TimeRestriction
from bythebook.core import Frequency
from bythebook.orchestration.timetable import FilingTimetable

def runs(frequency, start, count, catchup=True, **more):
    stored = json.dumps(encode_timetable(FilingTimetable.of(sys.argv[1], frequency, **more)))
    table = decode_timetable(json.loads(stored))
    last, found, restriction = None, [], TimeRestriction(pendulum.parse(start), None, catchup)
    for _ in range(count):
        info = table.next_dagrun_info(last_automated_data_interval=last, restriction=restriction)
        last = info.data_interval
        found.append([str(table.period_at(last.start)), *(t.isoformat() for t in (info.run_after, *last))])
    return found

found = {f: runs(f, "2024-01-01", 200, working_days=True) for f in Frequency}
found["calendar days"] = runs("month", "2025-09-01", 1, after=3, at="00:00")
found["second batch"] = runs("month", "2026-07-02", 1, working_days=True, batch=2)
for now in ("2025-09-30T21:59", "2025-09-30T22:00"):
    with mock.patch("pendulum.now", return_value=pendulum.parse(now)):
        found[now] = runs("month", "2024-01-01", 1, catchup=False, working_days=True)
print(json.dumps(found))
"""


def test_the_timetable_as_the_scheduler_reads_it(tmp_path):
    own = environment(tmp_path, tmp_path)
    printed = subprocess.run([sys.executable, "-c", SCRIPT, ROOT], env=own, capture_output=True, text=True)
    assert printed.returncode == 0, printed.stderr
    found = json.loads(printed.stdout.splitlines()[-1])
    for runs in found.values():
        assert all(earlier[3] == later[2] and earlier[1] <= later[1] for earlier, later in pairwise(runs))
        assert all(run_after >= end for _, run_after, _, end in runs)
    for period, run_after, _, _ in found["month"]:
        assert datetime.fromisoformat(run_after).date() < Period.parse(period).end + timedelta(6)
    september = ["2025-09", "2025-09-30T22:00:00+00:00", "2025-08-31T16:00:00+00:00", "2025-09-30T16:00:00+00:00"]
    assert september in found["month"]
    assert found["calendar days"][0][:2] == ["2025-09", "2025-10-02T16:00:00+00:00"]
    assert [found[now][0][0] for now in ("2025-09-30T21:59", "2025-09-30T22:00")] == ["2025-08", "2025-09"]
    assert ["2026-07", "2026-08-02T22:00:00+00:00"] in [run[:2] for run in found["month"]], "the first working day"
    assert found["second batch"][0][:2] == ["2026-09", "2026-10-06T22:00:00+00:00"]


def test_each_entity_has_a_dag_in_its_own_time_zone(bank, tmp_path):
    other = "  - {id: village, name: {zh: 村镇银行, en: Village}, scope: domestic, timezone: Asia/Urumqi,\n"
    other += "     forms: [G01, S63_II]}\n"
    bank.edit("bythebook.yaml", "entities:\n", f"entities:\n{other}")
    script = """
import json
from airflow.dag_processing.dagbag import DagBag
dags = DagBag("dags/scheduled_filings.py").dags
print(json.dumps({id_: [dag.get_task("open_run").entity, dag.timetable.summary] for id_, dag in dags.items()}))
"""
    own = environment(tmp_path, tmp_path)
    printed = subprocess.run([sys.executable, "-c", script], env=own, cwd=bank.root, capture_output=True, check=True)
    assert json.loads(printed.stdout.splitlines()[-1]) == {
        "bank_each_month": ["bank", "Each month, at T+1 working days, 06:00 Asia/Shanghai"],
        "village_each_month": ["village", "Each month, at T+1 working days, 06:00 Asia/Urumqi"],
        "bank_each_month_batch_2": ["bank", "Each month, the day after its deadline no. 1, 06:00 Asia/Shanghai"],
        "village_each_month_batch_2": ["village", "Each month, the day after its deadline no. 1, 06:00 Asia/Urumqi"],
    }
