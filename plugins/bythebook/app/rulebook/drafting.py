"""Drafting a form from the regulator's blank, and taking the draft into the rulebook."""

from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.assist.drafting import adoption
from bythebook.assist.drafting.blanks import read_blank
from bythebook.assist.drafting.drafts import QUESTIONS as QUESTIONS, FormDraft, write_draft
from bythebook.assist.search.index import SearchIndex
from bythebook.core import Period
from bythebook.filing.external_returns import read_rules
from bythebook.store.durable import reading


def draft(actor: Actor, form: str, workbook: Path, sheet: str | None, checks: Path, period: Period) -> FormDraft:
    """It writes files that nothing reads until a person confirms them, so it takes no name."""
    lines = read_rules(checks)
    with reading(workbook):
        blank = read_blank(workbook, form, sheet)
    return write_draft(SearchIndex(actor.project, period), form, blank, lines)


def confirm(actor: Actor, form: str) -> list[str]:
    """The result lists the files that were written."""
    name = actor.acting(Duty.APPROVE)
    actor.require_forms([form], "rulebook confirm")
    return adoption.confirm(actor.project, form, name)
