"""Tries versions of skills on their cases and on past runs, and records what they change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from bythebook.core import Cell, Sha256, Stored, Text, tr
from bythebook.harness.entry import RECORD, SUBJECT, TEXT, Event, Outcome
from bythebook.harness.logbook import Logbook
from bythebook.harness.skills.cases import CaseRunner, load_cases
from bythebook.harness.skills.kinds import Progress as Progress, Regressed, kind_of, skill_kinds
from bythebook.harness.skills.promotion import PeriodTrial, Stage, promotions, stage_of, stages
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.project import Project


class Trial(Stored):
    """The outcome of a regression."""

    skills: tuple[str, ...]
    cases: int
    problems: tuple[str, ...]
    periods: tuple[PeriodTrial, ...]
    regressed: int
    """The fewest periods that any of the skills ran on."""
    open: tuple[str, ...]
    """The cells whose changes nobody has accepted."""

    @property
    def is_clean(self) -> bool:
        return not self.problems and not self.open

    @property
    def summary(self) -> str:
        changes = f"{len(self.open)} cells change without having been accepted"
        return f"{self.cases} cases, {self.regressed} periods regressed, {len(self.problems)} problems; {changes}."


class CasesTried(NamedTuple):
    ran: int
    failures: Sequence[Text]
    without_cases: Sequence[Skill]


class SkillsRegressed(Event):
    act = "regressed"

    skills: Annotated[str, SUBJECT]
    """The skills' refs, or `production`."""
    outcome: Outcome
    summary: Annotated[str, TEXT]
    trial: Annotated[Sha256, RECORD]


def run_trial(
    project: Project, skills: Sequence[Skill], accept: Sequence[str], progress: Progress
) -> tuple[Trial, list[Text]]:
    """Returns the trial, and its problems in both languages. With no skills, it tries production on its own past.

    `accept` holds the forms, rows, cells and rules whose changes are meant.
    """
    cases = try_on_cases(project, skills)
    progress(f"  {cases.ran} cases")
    problems, periods, times_run = [*cases.failures, *map(_without_a_case, cases.without_cases)], [], Counter[str]()
    for past in regressions(project, skills, progress):
        periods.append(past.tried)
        for line in past.red_lines:
            problems.append(tr("{period}: {rule} at {place}: {message}", period=past.tried.period, **dict(line)))
        times_run.update(set(past.skills))
    trial = Trial(
        skills=tuple(skill.ref for skill in skills),
        cases=cases.ran,
        problems=tuple(problem.en for problem in problems),
        periods=tuple(periods),
        regressed=min((times_run[skill.hash] for skill in skills), default=sum(not past.refused for past in periods)),
        open=_unaccepted(project, skills, periods, accept),
    )
    return trial, problems


def trial_on_record(project: Project, skills: Sequence[Skill], actor: str, progress: Progress) -> Trial:
    trial, _ = run_trial(project, skills, (), progress)
    event = SkillsRegressed(
        skills=" ".join(trial.skills) or Stage.PRODUCTION,
        outcome=Outcome.DONE if trial.is_clean else Outcome.STOPPED,
        summary=trial.summary,
        trial=project.store.files.put_record(trial),
    )
    Logbook.SKILLS.append(project.store, actor, event)
    return trial


def regressions(project: Project, skills: Sequence[Skill], progress: Progress) -> Iterator[Regressed]:
    """A version of one kind can change the runs of any other, as an input check changes a screening."""
    for regress in filter(None, (kind.regress for kind in skill_kinds().values())):
        for past in regress(project, skills):
            progress(f"  {past.tried.period} ({past.tried.run})")
            yield past._replace(tried=past.tried.model_copy(update={"red_lines": tuple(map(str, past.red_lines))}))


def try_on_cases(project: Project, skills: Sequence[Skill]) -> CasesTried:
    among = list(Registry(project.root).skills.values())
    if skills:
        on_trial = {skill.manifest.name: skill.manifest.order for skill in skills}
        among = [s for s in among if s.manifest.order <= on_trial.get(s.manifest.name, s.manifest.order)]
    elif project.needs_promotion:
        reached = stages(project.store)
        among = [skill for skill in among if stage_of(skill, reached) is Stage.PRODUCTION]
    count, problems, untested = 0, [], {skill.hash for skill in skills}
    if cases := load_cases(project.root):
        runner, wanted = CaseRunner(project, {s.hash for s in among}), {s.hash for s in skills or among}
        for _, case, failures in runner.run((file, case) for file, case in cases if runner.skills_of(case) & wanted):
            problems += [tr("The case “{name}” fails: {failure}", name=case.name, failure=one) for one in failures]
            untested -= runner.skills_of(case)
            count += 1
    without_cases = []
    for skill in skills:
        kind = kind_of(skill)
        if kind.assertion and kind.assertion.is_required and skill.hash in untested:
            without_cases.append(skill)
        if kind.own_cases:
            count += kind.own_cases(skill)
    return CasesTried(count, problems, without_cases)


def _without_a_case(skill: Skill) -> Text:
    day = skill.manifest.in_force.start
    return tr("No case runs {skill}. Write one, for a period from {day}.", skill=skill.ref, day=day)


def _unaccepted(
    project: Project, skills: Sequence[Skill], periods: Sequence[PeriodTrial], accept: Sequence[str]
) -> tuple[str, ...]:
    """Returns the changed cells that neither `accept` nor an earlier promotion of the same versions covers."""
    hashes, named = {skill.hash for skill in skills}, {text.strip() for text in accept}
    accepted = {
        (past.run, change.cell, change.after)
        for promotion in promotions(project.store).values()
        if not skills or hashes.intersection(promotion.skills.values())
        for past in promotion.periods
        for change in past.cells
    }
    changed = (one.cell for past in periods for one in past.cells if (past.run, one.cell, one.after) not in accepted)
    return tuple(cell for cell in dict.fromkeys(changed) if named.isdisjoint(_names_of(cell)))


def _names_of(changed: str) -> set[str]:
    """A change is accepted by its cell, row or form, or else by the rule that its text opens with."""
    place = changed.split()[0]
    if "[" not in place:
        return {place}
    cell = Cell.parse(place)
    return {cell.form, f"{cell.form}[{cell.row}]", str(cell)}
