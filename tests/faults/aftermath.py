"""What must be true after any fault."""

import json
import re
from contextlib import closing
from dataclasses import dataclass

from bythebook.filing.run import Run
from bythebook.filing.states import CLOSING, Step
from bythebook.filing.workflow import FILING
from bythebook.rulebook.project import Project
from bythebook.store.files import hash_of


@dataclass(frozen=True)
class Baseline:
    """What the tiny project gives when nothing goes wrong."""

    digest: str
    cells: str

    @classmethod
    def of(cls, project):
        return cls(project("status", "r-0001", "--json").json["digest"], project("cells", "r-0001").out)


def journals(project):
    with closing(Project.find(project.root)) as opened:
        return {run.id: run.journal.lines() for run in Run.all(opened)}


def resume(root, run_id="r-0001"):
    """The steps that are left, as Airflow's retries would take them."""
    with closing(Project.find(root)) as project:
        run = Run.find(project, run_id)
        for step in Step:
            if step not in run.steps and (step in CLOSING or not run.is_stopped):
                FILING.advance(run, step)


def assert_refused(answer, cause):
    assert (answer.code, "Traceback" in answer.err) == (3, False), answer.err
    assert re.search(cause, answer.out + answer.err), answer.out + answer.err


def assert_intact(project, baseline, before=None):
    """The store opens, has lost nothing and passes its audit, and each edition is whole. Returns the runs' states."""
    now = journals(project)
    for run, lines in (before or {}).items():
        assert now[run][: len(lines)] == lines
    for path in project.root.glob("*/files/*/[!.]*"):
        assert hash_of(path) == path.name
    states = {run["run"]: run["state"] for run in project("runs", "--json").json["runs"]}
    released = [run for run, state in states.items() if state == "released"]
    editions = project("editions", "--json").json["editions"]
    assert [(edition["number"], edition["run"]) for edition in editions] == list(enumerate(released, 1))
    folders = {_run_of(folder, baseline): folder for folder in project.root.glob("out/[!.]*")}
    assert folders.keys() <= set(released)
    for run in states:
        _assert_audited(project, run, folders.get(run))
    return states


def assert_files(project, baseline):
    """Repeating what did not finish gives one edition of the sound figures, and leaves nothing beside it."""
    states = {run["run"]: run["state"] for run in project("runs", "--json").json["runs"]}
    finished = ((run, state) for run, state in states.items() if state not in ("running", "stopped"))
    run, state = max(finished, default=(None, None))
    if run is None:
        again = project.run()
        assert (again.code, again.json["digest"]) == (0, baseline.digest), again.out
        run, state = again.json["run"], again.json["state"]
    if state == "awaiting_signoff":
        project.sign(run)
    answer = project("release", run, "--out", "out")
    assert answer.code == 0, answer.err
    assert [path.name for path in (project.root / "out").iterdir()] == [f"berka_1998_{run}_TEST"]
    assert [*assert_intact(project, baseline).values()].count("released") == 1


def recover(project, baseline, before, resumes=False):
    """Returns the state that the fault left. A run that was cut short is resumed, or else made again."""
    state = assert_intact(project, baseline, before).get("r-0001", "no run")
    has_folder = any(project.root.glob("out/[!.]*"))
    if resumes and state == "running":
        resume(project.root)
        assert Baseline.of(project) == baseline
    assert_files(project, baseline)
    return f"{state}, with no folder yet" if state == "released" and not has_folder else state


def _run_of(folder, baseline):
    manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
    assert {path.name for path in folder.iterdir()} == {*manifest["files"], "manifest.json", "seal.json"}
    cells = [line.rpartition(",")[0] for line in (folder / "L1.csv").read_text("utf-8").splitlines()]
    assert (manifest["digest"], cells) == (baseline.digest, baseline.cells.splitlines())
    return manifest["run"]


def _assert_audited(project, run, folder):
    """A run that did not finish must fail, by the step that it did not reach."""
    audit = project("audit", run, "--user", "auditor", "--json", *(("--edition", folder) if folder else ())).json
    with closing(Project.find(project.root)) as opened:
        found = Run.find(opened, run)
        done = found.steps
        missing = [step for step in (CLOSING if found.is_stopped else Step) if step not in done]
    if missing:
        assert (audit["clean"], audit["problems"]["chain"]) == (False, [])
        assert audit["problems"]["steps"] == [f"the step {missing[0]} was never performed"]
    else:
        assert audit["clean"], audit
