"""Holds docs/api.md and docs/commands.md against the code, both ways."""

import json
import posixpath
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from bythebook.cli.app import application
from bythebook.orchestration.local import environment
from tests.support import ROOT

PAGE = (ROOT / "docs/api.md").read_text("utf-8")


def rows(heading):
    """Of that section's tables: for each cell, the words that stand in backticks."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    lines = (line for line in section.splitlines() if line.startswith("| `"))
    return [[re.findall("`([^`]+)`", cell) for cell in line.split("|")[1:-1]] for line in lines]


NAMES = {name: sorted(own) for [name], own, _ in rows("Python names")} | {
    f"bythebook.orchestration.operators.{name}": sorted(["project", *own]) for [name], own, _ in rows("Operators")
}


@pytest.fixture(scope="module")
def surface(tmp_path_factory):
    home, script = tmp_path_factory.mktemp("airflow"), Path(__file__).with_name("surface.py")
    done = subprocess.run([sys.executable, script, *NAMES], env=environment(home, home), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_the_names_and_their_arguments_are_just_those_listed(surface):
    assert surface["names"] == NAMES


def test_the_docs_and_the_examples_import_nothing_internal():
    used = {
        f"{module}.{name}"
        for pattern in ("README*.md", "docs/**/*.md", "dags/*.py", "examples/**/*.py")
        for path in ROOT.glob(pattern)
        for module, names in re.findall(r"from (bythebook\S*) import (\([^)]*\)|.*)", path.read_text("utf-8"))
        for name in re.findall(r"\w+", names)
    }
    assert used
    assert used <= {name.removesuffix(".of") for name in NAMES}


def test_the_routes_are_just_those_listed(surface):
    listed = set()
    for pages, _, acts in rows("Routes"):
        listed |= {f"GET {page}" for page in pages}
        listed |= {f"POST {posixpath.normpath(posixpath.join(pages[0], act))}" for act in acts}
    assert listed == {route.replace("{id_}", "{id}") for route in surface["routes"]}


def test_the_variables_are_just_those_listed():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("plugins/bythebook/**/*.py"))
    listed = {name.removesuffix("<ID>") for [name], _ in rows("Environment")}
    assert listed == set(re.findall(r"\bBYTHEBOOK_[A-Z_]+", source))


def test_the_commands_are_just_those_listed():
    served = set()
    for word, command in get_command(application()).commands.items():
        served |= {f"{word} {second}" for second in getattr(command, "commands", ())} or {word}
    groups, listed = {name.split()[0] for name in served if " " in name}, set()
    for cell in re.findall(r"^\| (`.*?) \| ", (ROOT / "docs/commands.md").read_text("utf-8"), re.MULTILINE):
        for word, *rest in map(str.split, re.findall("`([^`]+)`", cell)):
            listed |= {f"{word} {second}" for second in rest[0].split(r"\|")} if word in groups else {word}
    assert {name for name in listed if not name.startswith("--")} == served
