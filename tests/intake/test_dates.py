"""Dates and timestamps as databases and spreadsheets print them give the entity's day, or the reason why not."""

from datetime import UTC, date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, strategies as st

from bythebook.intake.damage import Damaged
from bythebook.intake.dates import read_date
from bythebook.intake.files.parquet.timestamps import days_of
from bythebook.intake.naming import TableNames
from bythebook.rulebook.project import Names
from bythebook.rulebook.tables import load_tables
from tests.intake.test_values import outcome, parser
from tests.support import ROOT

SHANGHAI = ZoneInfo("Asia/Shanghai")
PRINTED = {
    "Hive": ["2026-09-30 00:00:00.0", "2026-09-30 13:05:09.123456789", "2026-09-30 00:00:00.0 Asia/Shanghai"],
    "DB2": ["2026-09-30-00.00.00.000000", "2026-09-30-24.00.00", "20260930", "+20260930.", "2026-09-30 13.05.09"],
    "Oracle": [
        *("30-SEP-26", "30-Sep-2026", "30-9月 -26", "30-9月-2026", "30-SEP-26 11.59.59.000000 PM"),
        *("30-SEP-26 12.00.00.000000 AM +08:00", "29-SEP-26 04.00.00.000000000 PM UTC"),
        *("30-SEP-26 03.00.00.000000 AM ASIA/SHANGHAI", "29-SEP-26 12.30.00 PM AMERICA/NEW_YORK EDT"),
        *(
            "30-9月 -26 12.00.00.000000 上午 +08:00",
            "29-9月 -26 04.00.00.000000 下午 +00:00",
            "30-SEP-26 01.00.00 AM PRC",
        ),
    ],
    "Spark": [
        *("2026-09-30T00:00:00.000+08:00", "2026-09-29T16:00:00.000Z", "2026-09-30T15:59:59.999Z"),
        *("2026-09-30T00:00:00.000Z", "2026-09-30T00:00:00.000", "2026-09-29T23:30:00-0500"),
    ],
    "PostgreSQL": ["2026-09-30 00:00:00+08", "2026-09-29 21:30:00+05:30", "Wed Sep 30 09:00:00 2026 CST"],
    "SQL Server": ["2026-09-30 00:00:00.0000000 +08:00", "Sep 30 2026 12:00AM", "30 Sep 2026 13:05:09:123"],
    "Java": ["Wed Sep 30 09:00:00 CST 2026", "2026-09-30T09:00+08:00[Asia/Shanghai]", "Sep 30, 2026, 1:05:09 PM"],
    "compact": ["20260930000000", "20260930235959123", "20260929T160000Z", "20260930 130509"],
    "WPS": [
        *("2026/9/30 上午 12:00", "2026/9/30 1:05 PM", "2026年9月30日 星期三", "2026/9/30 周三 13:05"),
        *("2026年9月30日13时05分09秒", "二〇二六年九月三十日", "2026年9月30日 下午1时05分"),
    ],
}


@pytest.mark.parametrize("source", PRINTED)
def test_the_last_day_of_september(source):
    found = {text: outcome(parser("date"), text) for text in PRINTED[source]}
    assert found == dict.fromkeys(found, date(2026, 9, 30))


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        (date.max, ["infinity", "9999-12-31T23:59:59Z", "9999-12-30T16:00:00.000Z", "9999-12-31 00:00:00+14"]),
        (date.max, ["+10000-01-01T07:59:59.000+08:00", "10000-01-01 07:59:59+08", "31-DEC-9999", "99991231235959"]),
        (date.min, ["-infinity", "0001-01-01T00:00:00.000+08:05:43", "0001-01-01 03:00:00+08"]),
        (date(1988, 7, 1), ["1988-07-01 00:00:00+09", "1988-06-30T15:00:00Z", "1988-06-30T16:00:00Z"]),
        (date(1988, 7, 1), ["Fri Jul 01 00:00:00 CDT 1988", "1988-07-01T00:00:00+08:00"]),
        (date(1900, 1, 1), ["1900-01-01 00:00:00+08:05:43", "1900-01-01T00:00:00.000+08:05"]),
        (date(2056, 10, 21), ["21-OCT-56", "21-10月-56", "二〇五六年十月二十一日"]),
        ("ambiguous-century", ["31-DEC-99", "15-MAR-98", "15-MAR-70", "01-JAN-00", "01-1月 -01"]),
        ("ambiguous-date", ["09/30/2026", "01/05/2026 1:05 PM", "26-09-30", "09 30 2026 12:00AM"]),
        ("ambiguous-timestamp", ["2026-09-30 20:00:00 IST", "2026-09-30 20:00:00 Mars/Olympus"]),
        ("not-a-date", ["0000-00-00", "31-SEP-26", "20260930250000", "2026-09-30 BC", "1790697600000", "SEP-26"]),
        ("not-a-date", ["2026-09-30 00:00:00+08 BC", "2026-09-30 " * 20]),
    ],
)
def test_the_hard_ones(meant, texts):
    found = {text: outcome(parser("date"), text) for text in texts}
    assert found == dict.fromkeys(found, meant)


@pytest.mark.parametrize(("pack", "refused"), [("", set()), ("examples/sar", {"opened_on", "born_on"})])
def test_a_year_of_two_digits_is_read_only_as_the_day_of_a_contract_or_an_entry(pack, refused):
    parsers = [
        item for table in load_tables(ROOT / pack).values() for item in TableNames(table, Names()).parsers.items()
    ]
    found = {(name, outcome(parse, "15-MAR-56")) for name, parse in parsers if parse.column.type == "date"}
    assert {(name, day) for name, day in found if day != date(2056, 3, 15)} == {
        (name, "ambiguous-century") for name in refused
    }


def test_a_declared_century_settles_a_year_of_two_digits():
    born = parser("date", century="19")
    assert [born("15-MAR-56").year, born("15-MAR-98").year, born("15-MAR-2001").year] == [1956, 1998, 2001]


@given(
    st.datetimes(datetime.fromisoformat("1970-01-02"), datetime.fromisoformat("2069-12-30"), timezones=st.just(UTC)),
    st.integers(-48, 56),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S.%f%z", "%d-%b-%Y %I.%M.%S.%f %p %z", "%Y-%m-%d-%H.%M.%S.%f%z"]),
)
def test_an_instant_has_one_day_in_whatever_zone_it_is_printed(instant, quarters, form):
    moment = instant.replace(second=1).astimezone(timezone(timedelta(minutes=15 * quarters)))
    assert parser("date")(moment.strftime(form)) == moment.astimezone(SHANGHAI).date()


@given(st.text("0123456789-/.:+ TZAPMSEJN年月日十上午", max_size=30))
def test_no_text_is_a_crash(text):
    assert isinstance(outcome(parser("date"), "2026-09-30" + text), date | str)


@pytest.mark.parametrize("moment", ["1988-06-30 15:00Z", "1988-06-30 16:00Z"])
def test_a_midnight_of_chinas_summer_time_is_read_by_either_clock(moment):
    assert days_of([datetime.fromisoformat(moment)], SHANGHAI) == [date(1988, 7, 1)]


@pytest.mark.parametrize("text", ["2026-09-30T03:00:00+08:00", "2026-09-29T16:00:00Z"])
def test_an_entity_that_names_no_zone_is_given_no_day_that_depends_on_one(text):
    with pytest.raises(Damaged, match="depends on the time zone"):
        read_date(text, ZoneInfo("UTC"))
    assert read_date(text, ZoneInfo("Etc/UTC")) == date(2026, 9, 29)
    assert read_date("2026-09-30T00:00:00+08:00", ZoneInfo("UTC")) == date(2026, 9, 30)
