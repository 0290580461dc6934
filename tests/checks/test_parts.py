"""Which of the head office's row checks stand for a branch."""

import random
from contextlib import closing, nullcontext
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bythebook.checks.inputs import InputCheck
from bythebook.checks.parts import holds_of_a_part, settle
from bythebook.engine.engine import ANY_PERIOD, Session, Source, Summing
from bythebook.engine.host import SessionHost

STANDS = [
    "select id from {batch} where amount < 0",
    "select id from {batch} where id not in (select id from codes)",
    "select l.id from {batch} as l inner join sums on sums.id = l.id where l.id > 2",
    "select l.id from {batch} as l inner join people on people.id = l.id where people.amount > 1",
    "select count(*) from codes having count(*) < 2",
]
MAY_NOT = [
    "select sum(amount) from {batch} having sum(amount) < 1",
    "select sum(amount) from {batch} where amount > 5",
    "select id from {batch} group by id having sum(amount) < 0",
    "select id from codes where id not in (select id from {batch})",
    "select codes.id from codes left join {batch} as l on l.id = codes.id where l.id is null",
    "select codes.id from {batch} as l right join codes on l.id = codes.id where l.id is null",
    "select codes.id from codes anti join {batch} as l on l.id = codes.id",
    "select id from {batch} where amount > (select max(amount) - 1 from LOANS) and amount < 1",
    "with own as (select id from {batch}) select id from codes where id not in (select id from own)",
    "select id from {batch} qualify count(*) over () = 1",
    "select id from codes except select id from {batch}",
    "select id from sums where amount < 0",
    "select id from people where branch = '(other)'",
]


def check(query):
    return InputCheck(id=query, says="It is wrong.", unexpected_rows=query)


def drawn(folder, draw):
    """The sources of a whole bank, and those of its branch A."""
    whole = {}
    for name in ("loans", "codes", "sums", "people"):
        rows = range(draw.randint(1, 5))
        columns = {
            "id": [draw.randint(1, 3) for _ in rows],
            "amount": [draw.randint(-1, 3) for _ in rows],
            "branch": [draw.choice("AB") for _ in rows],
        }
        pq.write_table(pa.table(columns), folder / name)
        whole[name] = Source(folder / name, list(columns))
    whole["sums"] = replace(whole["sums"], summed=Summing("branch", {"amount": "bigint"}, ()))
    part = {name: replace(one, only=("branch", ["A"]), keeps_others=name == "people") for name, one in whole.items()}
    return whole, part | {"codes": whole["codes"]}


def passing(session, sources):
    session.show(ANY_PERIOD, sources)
    return {query for query in STANDS + MAY_NOT if not session.rows(query.replace("{batch}", "loans"))}


@pytest.mark.parametrize("query", STANDS + MAY_NOT)
def test_only_a_check_of_row_after_row_stands_for_a_part(query, tmp_path):
    _, part = drawn(tmp_path, random.Random(0))
    assert holds_of_a_part(check(query), "loans", part) is (query in STANDS)


def test_nothing_is_settled_that_fails_on_the_part(tmp_path):
    draw, failed_only_there = random.Random(7), set()
    with closing(SessionHost(tmp_path, threads=1)) as host:
        for number in range(25):
            (folder := tmp_path / str(number)).mkdir()
            whole, part = drawn(folder, draw)
            with closing(host.open()) as of_all, closing(host.open()) as own:
                of_whole, of_part = passing(of_all, whole), passing(own, part)
                suite = {"loans": list(map(check, STANDS + MAY_NOT))}
                settled = settle(suite, of_whole, part, lambda own=own: nullcontext(own))
            assert of_whole.intersection(STANDS) <= settled <= of_part
            failed_only_there |= of_whole - of_part
    assert len(failed_only_there) >= 8


def test_a_query_that_cannot_run_is_left_for_gx(tmp_path):
    with closing(Session(tmp_path)) as session:
        assert settle({"loans": [check("select 1 from {batch}")]}, ["other"], {}, lambda: nullcontext(session)) == set()
