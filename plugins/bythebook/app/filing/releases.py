"""A release as people look it up: its editions, who signed them, and what the regulator has said of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bythebook.app.actors import Actor
from bythebook.app.filing import editions
from bythebook.core import Cell, Period, Refused
from bythebook.filing.editions.edition import Edition
from bythebook.filing.editions.manifest import Signature
from bythebook.filing.editions.resubmission import resubmission_of
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.resubmission import Resubmission
from bythebook.filing.run import Run
from bythebook.harness.events import Marked, Released
from bythebook.harness.seals import seals_in
from bythebook.rulebook.grid.captions import CellCaption, caption_of

LATEST_PERIODS = 6


@dataclass(frozen=True)
class RegulatorsAnswer:
    """One mark, with all the forms that it was recorded for at once."""

    mark: Marked
    forms: list[str]


class ReleaseView:
    """It holds only the editions of the forms that its reader may see."""

    def __init__(self, actor: Actor, run_id: str, known: Sequence[Edition]) -> None:
        self.run = Run.find(actor.project, run_id)
        self.editions = [one for one in known if one.run.id == self.run.id]
        self.released = self.run.journal.first(Released)
        self._reader, self._known = actor.reader, known

    @property
    def answers(self) -> list[RegulatorsAnswer]:
        """The latest comes first."""
        own, found = {one.form for one in self.editions}, dict[object, RegulatorsAnswer]()
        for mark in (mark for mark in self.run.journal.events(Marked) if mark.part in own):
            said = mark.mark, mark.actor, mark.at.date(), mark.comment, *mark.receipts.values()
            found.setdefault(said, RegulatorsAnswer(mark, [])).forms.append(mark.part)
        return list(reversed(found.values()))

    @property
    def to_resubmit(self) -> list[Edition]:
        return [one for one in self.editions if one.is_returned and not one.is_superseded]

    @property
    def signatures(self) -> dict[Signature, list[str]]:
        """Each signature, with the forms that it covers."""
        own, found = {one.form for one in self.editions}, dict[Signature, list[str]]()
        for edition in self.run.manifest.editions if self.run.manifest else ():
            for signature in edition.signatures if edition.form in own else ():
                found.setdefault(signature, []).append(edition.form)
        return found

    @property
    def seal_keys(self) -> list[str]:
        return sorted({seal.key for seal in seals_in(self.run.journal)})

    @property
    def is_whole(self) -> bool:
        """Whether the reader may see every form, as the report and the whole folder require."""
        return all(map(self._reader.sees, self.run.forms))

    @cached_property
    def sees_evidence(self) -> bool:
        hidden = Viewer(self.run, self._reader).columns.hidden
        return self._reader.forms is None and not any(hidden[name] for name in self.run.snapshot.tables)

    @cached_property
    def unread_files(self) -> list[str]:
        """The evidence would hold these too, since they were delivered in one archive with the tables."""
        return self.run.snapshot.packed_beside(self.run.files)

    @cached_property
    def resubmission(self) -> Resubmission | None:
        """Its reason may quote any of the forms that it replaces, so only a reader of them all is shown that."""
        if not (found := resubmission_of(self.run, Viewer(self.run, self._reader).text)):
            return None
        seen = [one for one in found.replaced if self._reader.sees(one.form)]
        return replace(found, replaced=seen, reason=found.reason if len(seen) == len(found.replaced) else None)

    def successor(self, edition: Edition) -> Edition | None:
        later = (one for one in reversed(self._known) if (one.form, one.period) == (edition.form, edition.period))
        return next((one for one in later if one.number == edition.superseded_by), None)

    def caption(self, cell: Cell) -> CellCaption | None:
        return caption_of(self.run.forms, cell)


@dataclass(frozen=True)
class ReleaseListing:
    releases: Sequence[ReleaseView]
    periods: Sequence[Period]
    """All that have a release. In both lists, the latest comes first."""
    forms: Sequence[str]


def listed(actor: Actor, entity: str, period: Period | None = None, form: str = "") -> ReleaseListing:
    """With neither a period nor a form, it lists the latest periods, and whatever has still to be resubmitted."""
    known = editions.listed(actor, entity)
    periods = list({one.period.end: one.run.request.period for one in known}.values())[::-1]
    ends = {one.end for one in ([period] if period else periods if form else periods[:LATEST_PERIODS])}
    own = [one for one in known if form in ("", one.form)]
    shown = (one for one in own if one.period.end in ends or (not period and one.is_returned and not one.is_superseded))
    releases = [ReleaseView(actor, id_, own) for id_ in dict.fromkeys(one.run.id for one in shown)]
    return ReleaseListing(releases[::-1], periods, sorted({one.form for one in known}))


def detail(actor: Actor, run_id: str) -> ReleaseView:
    run = Run.find(actor.project, run_id)
    if run.manifest is None:
        raise Refused("{run} has released nothing.", run=run.id)
    actor.reader.some_of([one.form for one in run.manifest.editions], f"editions {run.id}")
    return ReleaseView(actor, run.id, editions.listed(actor, run.request.entity))


def receipt(actor: Actor, run_id: str, stored: str) -> tuple[str, bytes]:
    """A receipt's name and content. It may quote any form that it was recorded for, so it takes them all."""
    run = Run.find(actor.project, run_id)
    marks = run.journal.events(Marked)
    names = {mark.part: name for mark in marks for name, content in mark.receipts.items() if content == stored}
    if not names:
        raise Refused("{run} has no such receipt.", run=run.id)
    actor.require_forms(names, f"download {run.id}")
    return next(iter(names.values())), run.files.path(stored).read_bytes()
