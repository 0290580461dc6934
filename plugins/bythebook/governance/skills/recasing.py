"""Runs screening rules, procedures and catalogues on past casework, and says what they change."""

from collections.abc import Iterator, Sequence

from bythebook.casework.documents.runs import INSPECT, Inspection
from bythebook.casework.procedures import learning
from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.procedure import DECIDE
from bythebook.casework.sar.screening import Screening
from bythebook.core.errors import Refused
from bythebook.core.finding import red_lines
from bythebook.core.period import Frequency, Period
from bythebook.filing.masking import FindingsViewer
from bythebook.filing.states import State
from bythebook.governance.skills.regressing import Regressed, rehearsal_of
from bythebook.harness.access import Clearance
from bythebook.harness.skills.promotion import Tried, Turn, Turned
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.project import Project


def rescreen(project: Project, skills: Sequence[Skill]) -> Iterator[Regressed]:
    """The latest periods' screenings, with each account in which a rule now finds other evidence."""
    whole = {(s.request.period.end, s.request.entity): s for s in Screening.all(project) if s.state is State.SCREENED}
    for _, run in sorted(whole.items())[-project.settings.promotion.periods :]:
        with run.files.scratch() as scratch:
            after = run.again(scratch, rehearsal_of(skills, run.request.period))
            lines = tuple(map(str, red_lines(FindingsViewer(after, Clearance.signers(project)).findings)))
            old, new = (
                {f"{h.rule} {h.account}": h.transactions for h in s.hits} for s in (run, run if lines else after)
            )
            ran = frozenset(() if lines else (call.hash for call in after.plan.plan.calls))
        changed = (
            Turned(cell=hit, turn=Turn.CHANGED, before=str(len(old.get(hit, ()))), after=str(len(new.get(hit, ()))))
            for hit in sorted(old | new)
            if old.get(hit) != new.get(hit)
        )
        yield Regressed(Tried(period=run.request.period, run=run.id, cells=tuple(changed), red_lines=lines), ran)


def redecide(project: Project, skills: Sequence[Skill]) -> Iterator[Regressed]:
    """Each procedure and catalogue among them on its latest work, with the journal in place of a model."""
    for skill in (skill for skill in skills if skill.manifest.kind in (DECIDE.kind, INSPECT.kind)):
        name = skill.manifest.subject
        done: list[Batch | Inspection] = [
            *(b for b in Batch.all(project) if not b.docket.shadows),
            *Inspection.all(project),
        ]
        own = [
            one for one in done if (one.skill.manifest.kind, one.skill.manifest.subject) == (skill.manifest.kind, name)
        ]
        for past in own[-project.settings.promotion.periods :]:
            month = Period.containing(past.journal.opening.at.date(), Frequency.MONTH)
            try:
                turned = learning.under(past, skill) if isinstance(past, Batch) else past.turns(skill)
            except Refused as refusal:
                yield Regressed(Tried(period=month, run=past.id, refused=str(refusal)), frozenset())
                continue
            cells = tuple(one.model_copy(update={"cell": f"{name} {one.cell}"}) for one in turned)
            yield Regressed(Tried(period=month, run=past.id, cells=cells), frozenset([skill.hash]))
