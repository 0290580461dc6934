"""The manual's page on dbt, followed as it is written in a new sample project."""

import shlex

from tests.support.docs import blocks
from tests.support.project import ProjectDriver
from tests.support.stock_dbt import dbt, figures, manifest, measured

PAGE = "docs/guides/dbt.md"
FORMS = ["G01", "G01_II", "G11_I", "S63_I", "S63_II", "S71_I"]


class Terminal:
    def __init__(self, folder):
        self.folder = folder

    def type(self, block):
        """Every line must succeed. Returns what came of each of dbt's commands."""
        outcomes = {}
        for program, *words in map(shlex.split, block.splitlines()):
            if program == "cd":
                self.folder /= words[0]
            elif program == "dbt":
                outcomes[words[0]] = outcome = dbt(self.folder, *words)
                assert outcome.succeeded, outcome.warnings
            else:
                answer = ProjectDriver(self.folder, "")(*words)
                assert answer.code == 0, answer.out + answer.err
        return outcomes


def test_an_engineer_builds_documents_and_edits_the_models(tmp_path):
    terminal, bank = Terminal(tmp_path), ProjectDriver(tmp_path / "bank", "2026-09")
    start, after_the_edit, on_a_delivery, tidying, _ = blocks(PAGE, "sh")

    done = terminal.type(start)
    assert [warning for outcome in done.values() for warning in outcome.warnings] == []
    assert done["test"].having("pass") > {"loans_customer_id_relationships", "s71_i_figures_as_in_run"}
    assert figures(bank, FORMS) == measured(bank, "r-0001")
    site = manifest(bank)
    assert site["metadata"]["send_anonymous_usage_stats"] is False
    assert sorted(one["name"].upper() for one in site["exposures"].values()) == FORMS
    assert "loans.overdue@1" in site["exposures"]["exposure.returns.g01_ii"]["description"]
    assert site["sources"]["source.returns.snapshot.loans"]["meta"]["owner"] == "Credit systems"
    assert [node["name"] for node in site["nodes"].values() if _is_undescribed(node)] == []

    [(file, old, new)] = (block.splitlines() for block in blocks(PAGE, "diff"))
    bank.edit(f"dbt_project/{file.removeprefix('--- ')}", old[1:], new[1:])
    done = terminal.type(after_the_edit)
    assert "g01_ii_figures_as_in_run" in done["build"].having("warn")
    moved = done["show"].rows[0]
    assert (moved["cell"][:8], moved["difference"] < 0) == ("G01_II[2", True)

    terminal.type(on_a_delivery)
    assert figures(bank, ["G01_II"])[moved["cell"]] == moved["figure"]
    terminal.type(tidying)
    assert not (bank.root / ".bythebook/dbt").exists()


def _is_undescribed(node):
    return node["resource_type"] == "model" and not node["description"]
