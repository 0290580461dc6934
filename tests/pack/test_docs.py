"""The docs, followed as they are written."""

import re

import pytest
from typer.main import get_command

from bythebook.cli.app import application
from tests.support import ROOT
from tests.support.docs import PAGES, blocks, commands, text
from tests.support.project import ProjectDriver, exact_cells

TUTORIAL = "docs/guides/add-a-form.md"
PACKAGE = ROOT / "plugins/bythebook"
MADE_BY_THE_READER = {
    "rulebook/sources.yaml",
    "rulebook/fincen.yaml",
    "rulebook/manuals/",
    "rulebook/drafts/L2/",
    "rulebook/pack.lock",
    "rulebook/pack.base.tar.gz",
    "rulebook/superseded.yaml",
}


def test_an_analyst_adds_a_form(bank):
    (bank.root / "data").rename(bank.root / "2026-09")
    bank.edit("bythebook.yaml", "data: data/{period}", 'data: "{period}"')
    for block in blocks(TUTORIAL, "yaml"):
        (bank.root / block.splitlines()[0].removeprefix("# ")).write_text(block, "utf-8")
    for command in commands(TUTORIAL)[:4]:
        answer = bank(*command)
        assert answer.code == 0, answer.out + answer.err
    cells = exact_cells(bank, "r-0001")
    assert cells["L2[1.A]"] > cells["L2[1.1.A]"] > cells["L2[1.2.A]"] > 0


def test_a_new_regime_reaches_its_first_edition_from_the_empty_pack(tmp_path):
    page, project = "docs/guides/regimes.md", ProjectDriver(tmp_path, "2026-09")
    assert project("init", ".", "--pack", "empty").code == 0
    assert "has no form yet" in project.copy(tmp_path.with_name("bare")).run(data=".").out
    files = {"data/2026-09/deposits.csv": blocks(page, "csv")[0]}
    files |= {block.split()[1]: block for block in (*blocks(page, "yaml"), *blocks(page, "sql")) if block[0] in "#-"}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    for command in commands(page)[3:]:
        answer = project(*command)
        assert answer.code == 0, answer.out + answer.err
    assert project.cells("r-0001")["D1[1.A]"]["filed"] == "570"


def test_both_readmes_give_the_same_commands():
    english, chinese = ([command[:3] for command in commands(name)] for name in ("README.md", "README.zh.md"))
    assert english == chinese != []


def test_the_chinese_month_end_gives_the_commands_that_are_played_in_english():
    def unworded(page):
        return [re.sub(r"(--reason|--text|--comment)\t[^\t]*", r"\1", "\t".join(words)) for words in commands(page)]

    quick_start = unworded("README.md")[:4]
    assert unworded("docs/guides/month-end.zh.md") == quick_start + unworded("docs/guides/month-end.md")


def test_every_command_that_a_page_shows_takes_its_options():
    root, unknown = get_command(application()), []
    for page in PAGES:
        for words in commands(page):
            command = root.commands[words[0]]
            command = command.commands[words[1]] if hasattr(command, "commands") else command
            options = {name for parameter in command.params for name in parameter.opts}
            unknown += [(page, word) for word in words if word.startswith("--") and word not in options]
    assert unknown == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each file that the page links to, with the anchor in it."""
    found = re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", text(page))
    return [(((ROOT / page).parent / name if name else ROOT / page).resolve(), anchor) for name, anchor in found]


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    broken = [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_lists_every_page(readme):
    assert set(ROOT.glob("docs/**/*.md")) - {file for file, _ in links(readme)} == set()


@pytest.mark.parametrize("page", [page for page in PAGES if page != "CHANGELOG.md"])
def test_every_file_that_a_page_names_exists(page):
    """A path starts at the root, the package or an example. A part in capitals, such as FORM, stands for any name."""
    starts = [ROOT, PACKAGE, *ROOT.glob("examples/*")]
    folders = {path.name for start in (ROOT, PACKAGE) for path in start.iterdir() if path.is_dir()} - {".bythebook"}
    prose = re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)
    named = {word for span in re.findall(r"`([^`]+)`", prose) for word in span.split()}
    named |= set(re.findall(r"\b(?:plugins|tests|examples|benchmarks)/[\w./-]*\w", text(page)))
    paths = {name for name in named if "/" in name and name.split("/")[0] in folders} - MADE_BY_THE_READER
    missing = [
        path
        for path in paths
        if not re.search(r"\b[A-Z]{4,}", path) and not any((start / path).exists() for start in starts)
    ]
    assert missing == []
