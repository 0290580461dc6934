"""The docs, followed as they are written."""

import re

from tests.support import ROOT
from tests.support.docs import blocks, commands
from tests.support.project import exact_cells

TUTORIAL = "docs/add-a-form.md"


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


def test_both_readmes_give_the_same_commands():
    english, chinese = ([command[:3] for command in commands(name)] for name in ("README.md", "README.zh.md"))
    assert english == chinese != []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
