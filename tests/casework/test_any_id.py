"""The commands that take any id open no way round a workflow's own rules."""

import pytest

from bythebook.casework.procedures.batches import Batch
from bythebook.casework.rulings import CaseRulings, CasesRuled, ReviewerVerdict
from bythebook.rulebook import template
from bythebook.rulebook.project import Project
from tests.casework.procedures.test_procedures import ruled, run
from tests.support.project import ProjectDriver
from tests.support.tables import read_rows, write_rows


@pytest.fixture
def shop(tmp_path):
    """With b-0001, which is ready to sign."""
    template.init(tmp_path / "shop", template.Pack.MERCHANTS)
    project = ProjectDriver(tmp_path / "shop", "")
    ruled(project, run(project, "not_new")[0], N5="liable", N6="liable", N7="liable", N8="not_liable")
    return project


@pytest.fixture
def exported(shop):
    assert shop("approve", "b-0001", "--user", "checker").code == 0
    assert shop("case", "export", "b-0001").code == 0
    return shop


@pytest.mark.parametrize("group", ["sar", "docs"])
@pytest.mark.parametrize("act", ["approve", "reject"])
def test_another_workflows_command_changes_nothing(shop, group, act):
    assert "b-0001 is a batch" in shop(group, act, "b-0001", "--comment", "A slip.", "--user", "checker").err
    assert shop("status", "b-0001", "--json").json["state"] == "awaiting_signoff"


def test_a_ruling_that_was_added_after_the_release_is_not_exported(exported):
    batch = Batch.find(Project.find(exported.root), "b-0001")
    forged = batch.files.put_record(CaseRulings(rulings={"N8": ReviewerVerdict(outcome="liable")}))
    batch.journal.append("maker", CasesRuled(count="1", rulings=forged, comment="Forged."))
    assert "fails its audit" in exported("case", "export", "b-0001").err


def test_superseded_decisions_are_not_released_again_unless_the_later_batch_is_rejected(exported):
    rows = read_rows(exported.root / "data/not_new.csv")
    rows[0]["complaint"] += " Once more."
    write_rows(exported.root / "data/again.csv", rows)
    later = exported("case", "run", "not_new", "data/again.csv", "--user", "maker", "--json").json["batch"]
    assert "superseded" in exported("release", "b-0001", "--out", "out").err
    assert not list(exported.root.glob("out/*"))
    assert exported("reject", later, "--comment", "The wrong file.", "--user", "checker").code == 0
    assert exported("release", "b-0001", "--out", "out").code == 0
