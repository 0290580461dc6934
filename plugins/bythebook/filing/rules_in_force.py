"""The skills and approved changes that hold for one entity and period."""

from collections.abc import Collection, Iterator
from functools import cached_property

from bythebook.checks.amendments import AmendedRule, Amendment
from bythebook.checks.cells import CHECK_CELLS, Checks, checks_of, require_known_forms, require_runnable
from bythebook.checks.inputs import CHECK_INPUTS, suite_of, table_of
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core import Finding, Period, Refused, Severity, listed, tr
from bythebook.filing.builtin_skills import CHANGES, python_skills
from bythebook.filing.editions.edition import Edition, editions_of
from bythebook.filing.records import Rehearsal
from bythebook.filing.skills.implied import implied_skills
from bythebook.filing.skills.repeatability import require_repeatable
from bythebook.filing.states import Step
from bythebook.harness.confirmations import confirmed_entity
from bythebook.harness.proposals import AppliedProposal, Proposals, ProposalState
from bythebook.harness.skills.declarations import Declaration, declarations
from bythebook.harness.skills.errata import Erratum
from bythebook.harness.skills.promotion import Stage, stages
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.intake.overlay import Corrections
from bythebook.rulebook.entities import Entity, declared_absent
from bythebook.rulebook.project import Project


class Rules:
    def __init__(self, project: Project, entity: Entity, period: Period, rehearsal: Rehearsal | None = None) -> None:
        self.project = project
        self.entity = confirmed_entity(project, entity)
        self.period = entity.period(period)
        self.rehearsal = rehearsal
        self.registry = Registry(project.root, python_skills())
        self._in_force: dict[str, dict[str, Skill]] = {}
        self.proposals = Proposals(project.store, entity.id)
        is_delivered_apart = entity.delivered_with == entity.id
        self.head_office_proposals = [] if is_delivered_apart else [Proposals(project.store, entity.delivered_with)]

    @cached_property
    def promoted(self) -> dict[str, str]:
        """The proposal that took each bundle to production, by its hash."""
        found = stages(self.project.store).items() if self.project.needs_promotion else ()
        return {name: reached.proposal.id for name, reached in found if reached.stage is Stage.PRODUCTION}

    def in_force(self, kind: str) -> dict[str, Skill]:
        """The skill in force for each subject, whatever the period's editions were made with."""
        if kind not in self._in_force:
            period = self.rehearsal.rules_of if self.rehearsal else self.period
            self._in_force[kind] = self.registry.in_force(kind, period, self._among)
        return dict(self._in_force[kind])

    @cached_property
    def _among(self) -> set[str]:
        """The bundles that may run. A rehearsal runs the versions that it tries, although there are higher ones."""
        skills = sorted(self.registry.skills.values(), key=lambda skill: skill.manifest.order)
        tried = self.rehearsal.skills.values() if self.rehearsal else ()
        on_trial = {skill.manifest.name: skill.manifest.order for skill in skills if skill.hash in tried}
        reached = (s for s in skills if s.manifest.order <= on_trial.get(s.manifest.name, s.manifest.order))
        return {*tried, *(s.hash for s in reached if s.hash in self.promoted or not self.project.needs_promotion)}

    @property
    def declared(self) -> list[Declaration]:
        """The skills that the project's files call for now."""
        return declarations(self.project, self.registry, implied_skills(self.project.root))

    def of(self, kind: str) -> dict[str, Skill]:
        """The skill that runs for each subject: the one in force, except where an edition was made with another."""
        pinned = {subject: skill for (its_kind, subject), skill in self.pinned.items() if its_kind == kind}
        delivered = self.delivered if kind == STAGE.kind else ()
        return {subject: skill for subject, skill in self.in_force(kind).items() if subject not in delivered} | pinned

    def require_promoted(self, skill: Skill) -> None:
        if self.project.needs_promotion and not skill.is_built_in and skill.hash not in self.promoted:
            raise Refused("{skill} has not reached production. See `bythebook skills promote`.", skill=skill.ref)

    def require_none_waiting(self, kind: str, subject: str) -> None:
        """A version that the period is due to get, and that is not in production, must not be passed over."""
        if self.rehearsal or (kind, subject) in self.pinned:
            return
        due, used = self.registry.in_force(kind, self.period).get(subject), self.of(kind).get(subject)
        if due and (used is None or used.manifest.in_force.start < due.manifest.in_force.start):
            self.require_promoted(due)

    def required(self, kind: str, subject: str) -> Skill:
        self.require_none_waiting(kind, subject)
        skills = self.of(kind)
        if subject not in skills:
            raise Refused(
                "No registered {kind} skill is in force for {subject} in {period}. There is one for: {skills}.",
                kind=kind,
                subject=subject,
                period=self.period,
                skills=listed(skills) if skills else tr("nothing"),
            )
        return skills[subject]

    @cached_property
    def editions(self) -> list[Edition]:
        if self.rehearsal:
            return []
        return [one for one in editions_of(self.project, self.entity.id) if one.period.end == self.period.end]

    @cached_property
    def delivered(self) -> set[str]:
        """The tables that the period's editions took as delivered. It takes an erratum to stage one of them."""
        return {name for edition in self.editions for name in edition.run.snapshot.delivered}

    @cached_property
    def pinned(self) -> dict[tuple[str, str], Skill]:
        """The skills that the period's editions were made with, or that errata put in their place."""
        if self.rehearsal:
            return {}
        used: list[Skill] = []
        for edition in self.editions:
            run = edition.run
            of_forms = (*run.invocations(Step.COMPUTE, COMPUTE), *run.invocations(Step.CHECK_CELLS, CHECK_CELLS))
            used += [skill for skill, _ in of_forms if skill.manifest.subject == edition.form]
            used += [skill for skill, _ in run.invocations(Step.STAGE, STAGE)]
            used += [skill for skill, _ in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)]
        for id_, erratum in self.proposals.in_force(self.period, Erratum).items():
            skill = self.registry.skills.get(erratum.skill)
            if skill is None or skill.hash != erratum.hash:
                raise Refused(
                    "{skill} is no longer the bundle that {id} approved. Withdraw {id}.", skill=erratum.skill, id=id_
                )
            self.require_promoted(skill)
            used.append(skill)
        return {(skill.manifest.kind, skill.manifest.subject): skill for skill in used}

    def amended(self, skill: Skill) -> dict[str, AmendedRule]:
        """The amended wording of each check. A later amendment replaces an earlier one."""
        return {a.check: a.now for a in self._amendments(skill).values() if wordings(skill).get(a.check) == a.was}

    def checks(self, form: str) -> Checks:
        skill = self.required(CHECK_CELLS.kind, form)
        return checks_of(skill, self.amended(skill))

    def require_runnable(self, skill: Skill, check: str, wording: AmendedRule) -> None:
        """Holds an amended check to what freezing asks. One on cells may still read a form that it read before."""
        if skill.manifest.kind == CHECK_INPUTS.kind:
            tables = [table_of(self.required(CHECK_INPUTS.kind, name)) for name in skill.manifest.allow.tables]
            require_repeatable(skill, tables, {check: wording})
            return
        amended = checks_of(skill, {check: wording})
        only = tuple(one for one in amended.checks if one.id == check)
        alone = Checks(form=amended.form, citation=amended.citation, checks=only)
        require_runnable(alone, {name: form_of(one) for name, one in self.of(COMPUTE.kind).items()})
        pack = (s.manifest.subject for s in self.registry.skills.values() if s.manifest.kind == COMPUTE.kind)
        require_known_forms(alone, sorted({*pack, *declared_absent([self.entity]), *checks_of(skill).named_forms()}))

    def approved(self, subjects: Collection[str]) -> dict[str, AppliedProposal]:
        """The proposals that touch those forms and tables."""
        theirs = (one for own in self.head_office_proposals for one in own.of(self.period, ProposalState.APPROVED))
        approved = [one for one in theirs if one.proposed.kind in (Corrections.kind, Amendment.kind)]
        approved += self.proposals.of(self.period, ProposalState.APPROVED)
        changes = {proposal: proposal.change(CHANGES[proposal.proposed.kind]) for proposal in approved}
        return {p.id: p.approved(change) for p, change in changes.items() if change.subjects.intersection(subjects)}

    def notes(self, skill: Skill) -> Iterator[Finding]:
        newest = self.in_force(skill.manifest.kind).get(skill.manifest.subject)
        if newest and newest.hash != skill.hash:
            yield _pinned(skill.ref, newest, self.period)
        stage = self.in_force(STAGE.kind).get(skill.manifest.subject)
        if stage and stage.manifest.subject not in self.of(STAGE.kind):
            yield _pinned(f"{skill.manifest.subject} as delivered", stage, self.period)
        lapsed = {a.check for a in self._amendments(skill).values()} - self.amended(skill).keys()
        yield from (_lapsed(check, skill) for check in sorted(lapsed))

    def _amendments(self, skill: Skill) -> dict[str, Amendment]:
        is_check = skill.manifest.kind in (CHECK_CELLS.kind, CHECK_INPUTS.kind)
        return {id_: a for id_, a in self._all_amendments.items() if is_check and a.subject == skill.manifest.subject}

    @cached_property
    def _all_amendments(self) -> dict[str, Amendment]:
        every = (*self.head_office_proposals, self.proposals)
        return {id_: one for own in every for id_, one in own.in_force(self.period, Amendment).items()}


def wordings(skill: Skill) -> dict[str, AmendedRule]:
    """A validation skill's checks, as frozen."""
    if skill.manifest.kind == CHECK_CELLS.kind:
        return {check.id: check.wording for check in checks_of(skill).checks}
    return {check.id: check.wording for check in suite_of(skill)}


def _pinned(used: str, newest: Skill, period: Period) -> Finding:
    command = f"`bythebook erratum {newest.ref} --period {period}`"
    skills = {"used": used, "newest": newest.ref}
    return Finding(
        severity=Severity.NOTE,
        rule="rules-of-the-edition",
        place=used,
        message=tr("the period was released with {used}, so that runs, and not {newest} as frozen since", **skills),
        next_step=tr("If it is faulty, propose {command}.", command=command),
    )


def _lapsed(check: str, skill: Skill) -> Finding:
    return Finding(
        severity=Severity.NOTE,
        rule="amendment-lapsed",
        place=check,
        message=tr("{skill} words {check} otherwise, so its amendment has lapsed", skill=skill.ref, check=check),
        next_step=tr("If it is still needed, propose it afresh."),
    )
