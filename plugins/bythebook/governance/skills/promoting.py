"""What a version must show to move from test to staging, and from there to production."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, takewhile

from bythebook.casework.documents.runs import INSPECT
from bythebook.casework.procedures import audit as batch_audit
from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.procedure import DECIDE, procedure_of
from bythebook.casework.sar import audit as sar_audit
from bythebook.casework.sar.rules import SCREEN
from bythebook.casework.sar.screening import Screening
from bythebook.compute.skill import COMPUTE
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.record import Stored
from bythebook.filing.audit import audit
from bythebook.filing.run import Run
from bythebook.filing.states import State, Step
from bythebook.filing.tables.records import REHEARSALS
from bythebook.governance.skills.cases import cases_of
from bythebook.governance.skills.recasing import redecide, rescreen
from bythebook.governance.skills.regressing import regress
from bythebook.harness.journal import Act, Entry, Outcome
from bythebook.harness.logbook import Logbook
from bythebook.harness.skills.promotion import Promotion, Stage, Tried, Turned, promotions, stages
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.project import Project

SHOWN = 8
_BEFORE = {Stage.STAGING: Stage.TEST, Stage.PRODUCTION: Stage.STAGING}

Progress = Callable[[str], None]


class Trial(Stored):
    """Skills on their cases and on past periods."""

    skills: tuple[str, ...]
    cases: int
    problems: tuple[str, ...]
    periods: tuple[Tried, ...]
    regressed: int
    """The fewest periods that any of them ran on."""
    open: tuple[str, ...]
    """The cells whose changes nobody has accepted."""

    @property
    def is_clean(self) -> bool:
        return not self.problems and not self.open

    @property
    def summary(self) -> str:
        changes = f"{len(self.open)} cells change without having been accepted"
        return f"{self.cases} cases, {self.regressed} periods regressed, {len(self.problems)} problems; {changes}."


def chosen(project: Project, refs: Sequence[str], at: Stage) -> list[Skill]:
    """Those named; or else, of each skill, the highest version, where that is at the stage."""
    registry, reached = Registry(project.root), stages(project.store)
    if refs:
        skills = [registry.named(ref) for ref in dict.fromkeys(refs)]
        if len({skill.manifest.name for skill in skills}) < len(skills):
            raise Refused("Take one version of a skill at a time.")
        return skills
    ordered = sorted(registry.skills.values(), key=lambda skill: skill.manifest.order)
    newest = {skill.manifest.name: skill for skill in ordered}.values()
    if skills := [s for s in newest if (reached[s.hash].stage if s.hash in reached else Stage.TEST) is at]:
        return sorted(skills, key=lambda skill: skill.ref)
    raise Refused("No skill's newest version is at {at}. `bythebook skills list` gives the stages.", at=at)


def trial(project: Project, skills: Sequence[Skill], accept: Sequence[str], progress: Progress) -> Trial:
    """With no skills, production against its baseline. `accept` holds forms, rows, cells and screening rules."""
    cases, problems = _cases(project, skills)
    progress(f"  {cases} cases")
    periods, ran = [], Counter[str]()
    for one in chain(*(way(project, skills) for way in (regress, rescreen, redecide))):
        progress(f"  {one.tried.period} ({one.tried.run})")
        periods.append(one.tried)
        ran.update(one.skills)
    problems += [f"{one.period}: {line}" for one in periods for line in one.red_lines]
    hashes = {skill.hash for skill in skills}
    earlier = (p for p in promotions(project.store).values() if not skills or hashes.intersection(p.skills.values()))
    accepted = {(one.run, cell.cell, cell.after) for p in earlier for one in p.periods for cell in one.cells}
    open_ = (
        c.cell for t in periods for c in t.cells if (t.run, c.cell, c.after) not in accepted and not _is_in(c, accept)
    )
    return Trial(
        skills=tuple(skill.ref for skill in skills),
        cases=cases,
        problems=tuple(problems),
        periods=tuple(periods),
        regressed=min((ran[name] for name in hashes), default=sum(not one.refused for one in periods)),
        open=tuple(dict.fromkeys(open_)),
    )


def trial_on_record(project: Project, skills: Sequence[Skill], actor: str, progress: Progress) -> Trial:
    found = trial(project, skills, (), progress)
    Logbook.SKILLS.write(
        project.store,
        actor,
        Act.REGRESSED,
        subject=" ".join(found.skills) or Stage.PRODUCTION,
        outcome=Outcome.DONE if found.is_clean else Outcome.STOPPED,
        text=found.summary,
        record=project.store.files.put_record(found),
    )
    return found


def promotion(
    project: Project, skills: Sequence[Skill], to: Stage, accept: Sequence[str], progress: Progress
) -> Promotion:
    _require_at(project, skills, to)
    rehearsals = _clean_rehearsals(project, skills) if to is Stage.PRODUCTION else ()
    found, needed = trial(project, skills, accept, progress), project.settings.promotion.periods
    if found.problems:
        raise Refused("\n".join(["Nothing is proposed.", *found.problems[:SHOWN]]))
    if found.open:
        raise Refused(
            "{count} cells change in past periods, and are not accepted: {open}. Read `bythebook skills regress "
            "{skills}`, then name each form, row or cell with --accept.",
            count=len(found.open),
            open=", ".join(found.open[:SHOWN]),
            skills=" ".join(found.skills),
        )
    basis = f"on its cases, and regression over {found.regressed} periods"
    if found.regressed < needed:
        basis = (
            f"on its cases and a rehearsal, since only {found.regressed} of {needed} past periods could be regressed"
        )
    named = {skill.ref: skill.hash for skill in skills}
    return Promotion(to=to, skills=named, cases=found.cases, periods=found.periods, rehearsals=rehearsals, basis=basis)


def require_still_earned(project: Project, proposed: Promotion) -> None:
    registry = Registry(project.root)
    skills = [registry.named(ref) for ref in proposed.skills]
    if replaced := [skill.ref for skill in skills if skill.hash != proposed.skills[skill.ref]]:
        raise Refused("{replaced} has been frozen anew since. Propose it afresh.", replaced=replaced[0])
    if proposed.origin is None:
        _require_at(project, skills, proposed.to)
        if proposed.to is Stage.PRODUCTION:
            _clean_rehearsals(project, skills)


def _require_at(project: Project, skills: Iterable[Skill], to: Stage) -> None:
    if to not in _BEFORE:
        raise Refused("To take a version back, withdraw the proposal that promoted it.")
    reached = stages(project.store)
    for skill in skills:
        stage = reached[skill.hash].stage if skill.hash in reached else Stage.TEST
        if stage is not _BEFORE[to]:
            raise Refused(
                "{skill} is at {stage}, and only what is at {before} moves to {to}.",
                skill=skill.ref,
                stage=stage,
                before=_BEFORE[to],
                to=to,
            )


def _cases(project: Project, skills: Sequence[Skill]) -> tuple[int, list[str]]:
    frozen = list(Registry(project.root).skills.values())
    if skills:
        versions = {skill.manifest.name: skill.manifest.order for skill in skills}
        among = [s for s in frozen if s.manifest.order <= versions.get(s.manifest.name, s.manifest.order)]
    else:
        live = {name for name, reached in stages(project.store).items() if reached.stage is Stage.PRODUCTION}
        among = [skill for skill in frozen if skill.hash in live or not project.needs_promotion]
    outcomes = list(cases_of(project.root, skills or among, {skill.hash for skill in among}))
    problems = [f"The case “{one.case.name}” fails: {failure}" for one in outcomes for failure in one.failures]
    ran = {ref for one in outcomes for ref in one.skills}
    untried = (skill for skill in skills if skill.manifest.kind in (COMPUTE.kind, SCREEN.kind) and skill.ref not in ran)
    problems += [f"No case runs {s.ref}. Write one, for a period from {s.manifest.in_force.start}." for s in untried]
    own = (len(procedure_of(skill).cases) for skill in skills if skill.manifest.kind == DECIDE.kind)
    return len(outcomes) + sum(own), problems


def _clean_rehearsals(project: Project, skills: Sequence[Skill]) -> tuple[str, ...]:
    """Each skill's latest since it reached staging. They are audited now, whatever was said of them then."""
    needed, reached = project.settings.promotion.audits, stages(project.store)
    runs: list[Run | Screening] = [*Run.all(project, REHEARSALS), *Screening.all(project, REHEARSALS)]
    runs.sort(key=lambda run: -run.journal.number)
    shadows = [batch for batch in reversed(Batch.all(project)) if batch.docket.shadows]
    faults: dict[str, str | None] = {}

    def is_clean(run: Run | Screening | Batch) -> bool:
        if run.id not in faults:
            faults[run.id] = _fault(run)
        return faults[run.id] is None

    # A catalogue only points people to passages, so regression is all that it needs.
    for skill in (skill for skill in skills if skill.manifest.kind != INSPECT.kind):
        since = reached[skill.hash].proposal.decision
        latest = list(_rehearsals_of(skill, [*runs, *shadows], since))[:needed]
        if (clean := len(list(takewhile(is_clean, latest)))) < needed:
            broken = f": {latest[clean].id} {faults[latest[clean].id]}" if clean < len(latest) else ""
            command = "case shadow" if skill.manifest.kind == DECIDE.kind else "skills rehearse"
            raise Refused(
                "{skill} has {clean} of {needed} clean audits in a row{broken}. Run `bythebook {command}`.",
                skill=skill.ref,
                clean=clean,
                needed=needed,
                broken=broken,
                command=command,
            )
    return tuple(sorted(faults))


def _fault(run: Run | Screening | Batch) -> str | None:
    if isinstance(run, Batch):
        found = batch_audit.audit(run)
    elif run.state is not State.REHEARSED:
        return f"is {run.state}"
    else:
        found = sar_audit.audit(run) if isinstance(run, Screening) else audit(run)
    return None if found.is_clean else f"fails its audit: {found}"


def _rehearsals_of(
    skill: Skill, runs: Iterable[Run | Screening | Batch], since: Entry | None
) -> Iterator[Run | Screening | Batch]:
    assert since
    return (run for run in runs if run.journal.opening.at > since.at and skill.hash in _tried_by(run))


def _tried_by(run: Run | Screening | Batch) -> Iterable[str]:
    """One that stopped before it had a plan counts against all that it was to try."""
    if isinstance(run, Batch):
        return [run.skill.hash]
    assert run.request.rehearsal
    planned = run.steps.get(Step.PLAN)
    return (planned.skills if planned and planned.skills else run.request.rehearsal.skills).values()


def _is_in(turned: Turned, accept: Sequence[str]) -> bool:
    place = turned.cell.split()[0]
    if "[" not in place:
        return place in accept
    cell = Cell.parse(place)
    return not {cell.form, f"{cell.form}[{cell.row}]", str(cell)}.isdisjoint(text.strip() for text in accept)
