"""Putting a period's transactions to the screening rules, and seeing what they found."""

from collections.abc import Sequence
from dataclasses import dataclass

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing.runs import Request
from bythebook.app.workflows import Tell, permitted, telling
from bythebook.casework.sar.rules import Hit
from bythebook.casework.sar.screening import SCREENINGS, Screening, require_cleared
from bythebook.casework.sar.workflow import open_screening
from bythebook.core.finding import Finding, red_lines
from bythebook.filing.masking import FindingsViewer
from bythebook.filing.states import State
from bythebook.harness.access import Clearance
from bythebook.pages.terminal import finding_text


@dataclass(frozen=True)
class Screened:
    id: str
    state: State
    findings: Sequence[Finding]
    hits: Sequence[Hit]
    logged: Sequence[str]
    """Its red lines, as a log that anyone may read can show them."""
    is_repeat: bool = False
    """The request only repeated this screening's, so no new one was made."""


def maker(actor: Actor) -> str:
    """Their name, if they may screen. A page asks this before it starts a DAG for them."""
    clear(actor, "screen")
    return actor.acting(Duty.PREPARE)


def screen(actor: Actor, asked: Request, tell: Tell) -> Screened:
    """A repeated request finishes, or shows, the earlier screening."""
    screening, is_repeat = open_screening(actor.project, asked, maker(actor))
    screening.advance(telling(tell))
    return _screened(screening, is_repeat=is_repeat)


def status(actor: Actor, id_: str) -> Screened:
    return _screened(permitted(actor, SCREENINGS, id_))


def clear(actor: Actor, what: str) -> None:
    """Everything about a report names its subject, so each use case first asks for the form and the data classes."""
    if not actor.is_scheduler:
        require_cleared(actor.reader, f"sar {what}")


def _screened(screening: Screening, *, is_repeat: bool = False) -> Screened:
    state, findings = screening.state, screening.findings
    hits = screening.hits if state in (State.SCREENED, State.REHEARSED) else ()
    lines = (
        red_lines(FindingsViewer(screening, Clearance.anyone(screening.project)).findings)
        if red_lines(findings)
        else ()
    )
    return Screened(screening.id, state, findings, hits, list(map(finding_text, lines)), is_repeat)
