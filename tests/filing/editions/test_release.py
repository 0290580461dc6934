"""A stopped, unapproved, self-approved or since-changed run releases nothing."""

import hashlib
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bythebook.app import signing, workflows
from bythebook.compute.adjusting import Adjusted
from bythebook.compute.figures import Figures, Origin
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.states import Step
from bythebook.filing.steps import proofs
from bythebook.filing.workflow import FILING
from bythebook.harness.events import ActRefused, Approved, QueryExplained
from bythebook.harness.workflows.lifecycle import release
from tests.support.project import refused

RUN = "r-0001"


def sql(project, statement):
    with closing(sqlite3.connect(project.root / ".bythebook/records.db")) as connection, connection:
        return connection.execute(statement).fetchall()


def assert_refused(project, says, run=RUN):
    with refused(says):
        workflows.release(project.actor(), run, "out")
    assert not list(project.root.glob("out/*"))
    assert sql(project, "select * from editions") == []


def test_an_edition_is_its_files_and_their_hashes(signed):
    answer = signed("release", RUN, "--out", "out", "--json")
    [folder] = (signed.root / "out").iterdir()
    manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
    hashes = {p.name: hashlib.sha256(p.read_bytes()).hexdigest() for p in folder.iterdir() if p.suffix != ".json"}

    assert answer.json["state"] == "released"
    assert manifest["files"] == hashes
    assert set(hashes) == {"L1.xlsx", "L1.csv", "report.html"}
    assert (manifest["maker"], manifest["editions"][0]["signatures"][0]["by"]) == ("maker", "checker")
    assert manifest["digest"] == signed("status", RUN, "--json").json["digest"]
    unmarked = [line.rpartition(",")[0] for line in (folder / "L1.csv").read_text("utf-8").splitlines()]
    assert unmarked == signed("cells", RUN).out.splitlines()


def test_releasing_again_gives_the_same_edition_and_a_new_run_the_next(signed):
    for out in ("out", "out", "copy"):
        assert signed("release", RUN, "--out", out).code == 0
    assert len({path.read_bytes() for path in signed.root.glob("*/berka_*/L1.xlsx")}) == 1
    assert signed("approve", RUN, "--user", "third").code == 3

    signed.run()
    signed.sign("r-0002")
    signed("release", "r-0002", "--out", "out")
    assert sql(signed, "select form, period, number, run from editions") == [
        ("L1", "1998", 1, 1),
        ("L1", "1998", 2, 2),
    ]


def test_two_releases_at_once_make_one_edition(signed):
    with ThreadPoolExecutor(2) as pool:
        folders = list(pool.map(lambda out: release(FILING, signed.find(RUN), signed.root / out, "x"), ["a", "b"]))
    assert len({(folder / "manifest.json").read_bytes() for folder in folders}) == 1
    assert len(sql(signed, "select * from editions")) == 1


def test_unapproved(ran):
    assert_refused(ran, "has not been approved")
    assert ran.find(RUN).journal.entries()[-1].act == ActRefused.act


@pytest.mark.parametrize("name", ["maker", " MAKER ", "ｍａｋｅｒ"])
def test_the_maker_cannot_approve(ran, name):
    with refused("someone else must approve"):
        workflows.approve(ran.actor(name), RUN)
    assert_refused(ran, "has not been approved")


def test_release_does_not_trust_that_approve_was_the_way_in(signed):
    journal = signed.find(RUN).journal
    real = journal.events(Approved)[0]
    journal.append("maker", Approved(digest=real.digest, explanations=real.explanations))
    assert_refused(signed, "is the maker")


def test_an_approval_is_of_the_digest_that_was_shown(ran):
    digest = ran("status", RUN, "--json").json["digest"]
    assert ran("approve", RUN, "--user", "checker", "--digest", "0" * 12).code == 3
    ran.find(RUN).journal.append("checker", Approved(digest="0" * 64))
    assert_refused(ran, "changed since it was approved")
    assert ran("approve", RUN, "--user", "checker", "--digest", digest[:12]).code == 0


@pytest.mark.parametrize(
    "statement",
    [
        "update journal set entry = replace(entry, '\"maker\"', '\"other\"') where position = 0",
        "update journal set entry = replace(entry, 'checker', 'other')",
        "delete from journal where position = 4",
        "delete from journal where position = (select max(position) from journal)",
        "update journal set position = 99 where position = 2",
    ],
)
def test_a_changed_journal(signed, statement):
    sql(signed, statement)
    assert_refused(signed, "hash chain breaks")


@pytest.mark.parametrize(("step", "output"), [(Step.ROUND, "round"), (Step.SNAPSHOT, "snapshot/loans")])
def test_a_changed_record_or_snapshot(signed, step, output):
    run = signed.find(RUN)
    path = run.files.path(run.steps[step].outputs[output])
    path.chmod(0o644)
    path.write_bytes(path.read_bytes().replace(b"40218", b"40219") + b" ")
    assert_refused(signed, "has changed since it was written")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("dbt_project/models/fct_granted_v1.sql", "    amount", "    amount * 2 as amount"),
        ("rulebook/definitions/loans.yaml", "  confirmed: shipped\n", ""),
        ("bythebook.yaml", "legal_entity", "consolidated"),
    ],
)
def test_rules_changed_since(signed, name, old, new):
    signed.edit(name, old, new)
    assert_refused(signed, "changed since")


def test_data_changed_since(signed):
    signed.edit("data/loans.csv", "930705;1200;12;100.00", "930705;2400;12;200.00")
    assert_refused(signed, "loans.csv")

    signed.run()
    shutil.rmtree(signed.root / "data")
    assert_refused(signed, "superseded: r-0002")
    signed.sign("r-0002")
    assert signed("release", "r-0002", "--out", "out").code == 0


def test_a_folder_that_cannot_be_written_releases_nothing(signed):
    (signed.root / "out").write_text("a file")
    assert_refused(signed, "cannot be written")
    assert signed("status", RUN, "--json").json["state"] == "approved"


def test_a_query_needs_an_explanation_which_the_approval_then_binds(queried):
    [query], maker, checker = queried.queries(RUN), queried.actor("maker"), queried.actor("checker")
    with refused(query):
        workflows.approve(checker, RUN)
    with refused("is empty"):
        signing.explain(maker, RUN, [query], " ")
    signing.explain(maker, RUN, [query], "One large loan.")
    workflows.approve(checker, RUN)
    with refused("has been signed, so its explanations stand"):
        signing.explain(maker, RUN, [query], "Another reason.")
    queried.find(RUN).journal.append("maker", QueryExplained(finding=query, text="Another reason."))
    assert_refused(queried, "changed since it was approved")


def without_definition(record):
    return DefinitionsInForce(definitions={"granted": record.definitions["granted"]})


def made_up(record):
    return type(record)(figures=(record.figures[0].model_copy(update={"origin": Origin.NIL}), *record.figures[1:]))


@pytest.mark.parametrize(
    ("step", "kind", "forge", "lacking"),
    [
        (Step.DEFINITIONS, DefinitionsInForce, without_definition, {"proof-definition", "proof-journal"}),
        (Step.COMPUTE, Figures, made_up, {"proof-skill"}),
        (Step.ADJUST, Adjusted, made_up, {"proof-source", "proof-skill"}),
    ],
)
def test_each_proof_can_be_found_missing(signed, step, kind, forge, lacking):
    run = signed.find(RUN)
    assert proofs.missing_proofs(run) == []
    forged = run.files.put_record(forge(run.record(step, kind)))
    run.journal.append("other", run.steps[step].model_copy(update={"record": forged}))
    assert {finding.rule for finding in proofs.missing_proofs(signed.find(RUN))} == lacking
    assert_refused(signed, "cannot be proved" if step is Step.ADJUST else "has changed since its review report")
