"""Tasks that take transactions to signed reports. Their logs and results hold no account and no name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from airflow.sdk import Context, XComArg

from bythebook.app.filing.states import State
from bythebook.core import Refused, digest, joined, tr
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.operators.base import OnProject
from bythebook.orchestration.operators.interrupt import Interrupt, PersonsAnswer
from bythebook.orchestration.operators.opening import OfRequest, maker_of


class ScreenOperator(OfRequest):
    """Takes in a period's transactions, and puts them to the rules. Returns the screening's id."""

    spans_period = True

    def execute(self, context: Context) -> str:
        from bythebook.app.casework.sar import screen

        with self.opened() as scheduler:
            found = screen(maker_of(scheduler, context), self.request(scheduler, context), self.log.info)
            if found.state is State.STOPPED:
                heading = tr("{run} has stopped.", run=found.id)
                raise Refused(joined([heading, *found.logged], "\n\n"))
            self.log.info("%s has %d hits.", found.id, len(found.hits))
            return found.id


class _OnScreening(OnProject):
    template_fields: Sequence[str] = ("screening",)

    def __init__(self, *, screening: XComArg | str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.screening = screening


class DraftOperator(_OnScreening):
    """Drafts a report on each account, in the param `language`. Returns their ids."""

    def execute(self, context: Context) -> list[str]:
        from bythebook.app.casework.sar import draft
        from bythebook.app.languages import Language

        language = Language(context["params"].get("language") or Language.ZH)
        with self.opened() as scheduler:
            drafts = draft(scheduler, str(self.screening), language)
            kept = sum(one.screening != str(self.screening) for one in drafts)
            self.log.info("%d accounts have a draft, of which %d kept an earlier one.", len(drafts), kept)
            return [one.id for one in drafts]


class DecideDraftsOperator(_OnScreening, Interrupt):
    """Waits until each draft is signed or rejected. That is done where its text can be read, which is not here."""

    template_fields: Sequence[str] = _OnScreening.template_fields
    takes_answers = False

    def decide(self, context: Context, answer: PersonsAnswer | None) -> None:
        from bythebook.app.casework.sar import undecided

        with self.opened() as scheduler:
            waiting = undecided(scheduler, str(self.screening))
            if ids := list(waiting.drafts):
                subject = Ask.DECIDE.subject(waiting.entity, waiting.period)
                self.ask(context, subject, digest(ids), "/drafts", [f"{self.screening}: {' '.join(ids)}"])


class ExportDraftsOperator(_OnScreening):
    """Exports each signed report into `out`, and audits every draft. It fails while one is undecided."""

    def __init__(self, *, out: str | Path, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.out = str(out)

    def execute(self, context: Context) -> list[str]:
        from bythebook.app.casework.sar import export_all, lacking_fincen

        with self.opened() as scheduler:
            folders = export_all(scheduler, str(self.screening), self.out)
            if ids := lacking_fincen(scheduler, str(self.screening)):
                self.log.warning("These have no fincen.xml, and their folders say why: %s", " ".join(ids))
            return [folder.name for folder in folders]
