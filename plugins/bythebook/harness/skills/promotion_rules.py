"""What a version must show to move from test to staging, and from there to production."""

from collections.abc import Iterable, Sequence

from bythebook.core import Refused, Text, joined, listed, tr
from bythebook.harness.skills.kinds import kind_of, skill_kinds
from bythebook.harness.skills.promotion import Promotion, Stage, stage_of, stages
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.regression import Progress, run_trial
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.project import Project

_MOST_SHOWN = 8
_STAGE_BEFORE = {Stage.STAGING: Stage.TEST, Stage.PRODUCTION: Stage.STAGING}


def select_skills(project: Project, refs: Sequence[str], at: Stage) -> list[Skill]:
    """Returns the versions named; or, with none named, each skill's highest version where that is at the stage."""
    registry, reached = Registry(project.root), stages(project.store)
    if refs:
        skills = [registry.named(ref) for ref in dict.fromkeys(refs)]
        if len({skill.manifest.name for skill in skills}) < len(skills):
            raise Refused("Take one version of a skill at a time.")
        return skills
    ordered = sorted(registry.skills.values(), key=lambda skill: skill.manifest.order)
    newest = {skill.manifest.name: skill for skill in ordered}.values()
    if skills := [skill for skill in newest if stage_of(skill, reached) is at]:
        return sorted(skills, key=lambda skill: skill.ref)
    raise Refused("No skill's newest version is at {at}. `bythebook skills list` gives the stages.", at=at)


def earned_promotion(
    project: Project, skills: Sequence[Skill], to: Stage, accept: Sequence[str], progress: Progress
) -> Promotion:
    """Returns the change to propose, with its evidence, or refuses unless the versions have earned the stage."""
    _require_one_stage_below(project, skills, to)
    rehearsals = _clean_rehearsals(project, skills) if to is Stage.PRODUCTION else ()
    trial, problems = run_trial(project, skills, accept, progress)
    if problems:
        heading = tr("Nothing is proposed.")
        raise Refused(joined([heading, *problems[:_MOST_SHOWN]], "\n"))
    if trial.open:
        raise Refused(
            "{count} cells change in past periods, and are not accepted: {open}. Read `bythebook skills regress "
            "{skills}`, then name each form, row or cell with --accept.",
            count=len(trial.open),
            open=listed(trial.open[:_MOST_SHOWN]),
            skills=" ".join(trial.skills),
        )
    count, needed = trial.regressed, project.settings.promotion.periods
    basis = f"on its cases, and regression over {count} periods"
    if count < needed:
        basis = f"on its cases and a rehearsal, since only {count} of {needed} past periods could be regressed"
    hashes = {skill.ref: skill.hash for skill in skills}
    return Promotion(to=to, skills=hashes, cases=trial.cases, periods=trial.periods, rehearsals=rehearsals, basis=basis)


def require_still_earned(project: Project, proposed: Promotion) -> None:
    registry = Registry(project.root)
    skills = [registry.named(ref) for ref in proposed.skills]
    if replaced := [skill.ref for skill in skills if skill.hash != proposed.skills[skill.ref]]:
        raise Refused("{replaced} has been frozen anew since. Propose it afresh.", replaced=replaced[0])
    if proposed.origin is None:
        _require_one_stage_below(project, skills, proposed.to)
        if proposed.to is Stage.PRODUCTION:
            _clean_rehearsals(project, skills)


def _require_one_stage_below(project: Project, skills: Iterable[Skill], to: Stage) -> None:
    if to not in _STAGE_BEFORE:
        raise Refused("To take a version back, withdraw the proposal that promoted it.")
    reached, before = stages(project.store), _STAGE_BEFORE[to]
    for skill in skills:
        if (stage := stage_of(skill, reached)) is not before:
            raise Refused(
                "{skill} is at {stage}, and only what is at {before} moves to {to}.",
                skill=skill.ref,
                stage=stage,
                before=before,
                to=to,
            )


def _clean_rehearsals(project: Project, skills: Sequence[Skill]) -> tuple[str, ...]:
    """Returns the ids of each skill's latest rehearsals since it reached staging, once each has been audited clean."""
    needed, reached = project.settings.promotion.audits, stages(project.store)
    runs = [run for kind in skill_kinds().values() if kind.rehearsals for run in kind.rehearsals(project)]
    runs.sort(key=lambda run: run.journal.opening.at, reverse=True)
    clean: set[str] = set()
    for skill in (skill for skill in skills if kind_of(skill).rehearsal_command):
        staged = reached[skill.hash].proposal.decision
        assert staged
        latest = [run for run in runs if run.journal.opening.at > staged.at and skill.hash in run.skills][:needed]
        for count, run in enumerate(latest):
            if run.journal.run not in clean and (fault := run.fault()):
                raise _too_few(skill, count, needed, tr(": {run} {fault}", run=run.journal.run, fault=fault))
            clean.add(run.journal.run)
        if len(latest) < needed:
            raise _too_few(skill, len(latest), needed, Text.same(""))
    return tuple(sorted(clean))


def _too_few(skill: Skill, clean: int, needed: int, broken: Text) -> Refused:
    return Refused(
        "{skill} has {clean} of {needed} clean audits in a row{broken}. Run `bythebook {command}`.",
        skill=skill.ref,
        clean=clean,
        needed=needed,
        broken=broken,
        command=kind_of(skill).rehearsal_command,
    )
