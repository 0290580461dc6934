"""What the audit verifies of any run that takes in tables by a plan of skills."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, TypeVar

from bythebook.core import Text, tr
from bythebook.filing.builtin_skills import CONTRACTS, python_skills
from bythebook.filing.states import Step
from bythebook.filing.tables.run import IntakeRun
from bythebook.harness.skills.registry import Lock
from bythebook.harness.skills.skill import Contract, Skill
from bythebook.harness.workflows.audit import AuditCheck, Auditor
from bythebook.harness.workflows.plan_audit import of_calls, of_promotions

R = TypeVar("R", bound=IntakeRun)


class IntakeAuditor(Auditor[R]):
    contracts: ClassVar[Sequence[Contract[Any, Any]]] = CONTRACTS

    def checks(self) -> dict[str, AuditCheck]:
        of_plan = {"skills": self.of_skills, "budget": self.of_budget} if self.run.hashes(Step.PLAN) else {}
        return super().checks() | of_plan

    def of_files(self) -> Iterator[Text]:
        yield from super().of_files()
        snapshot, steps = self.run.snapshot, self.run.steps
        if snapshot.tables:
            recorded = steps[Step.SNAPSHOT].inputs | {n: h for step in steps.values() for n, h in step.outputs.items()}
            delivered = {f"delivered/{table.file}": table.delivered for table in snapshot.delivered.values()}
            for name, held in (snapshot.datasets(snapshot.tables) | delivered).items():
                if recorded.get(name) != held:
                    yield tr("{name} is not the one that was taken", name=name)

    def of_skills(self) -> Iterator[Text]:
        run, plan = self.run, self.run.plan
        yield from of_calls(run, plan.plan)
        # A bundle is taken from the store, which verifies its hash.
        built_in = {skill.hash: skill for skill in python_skills()}
        names = dict.fromkeys(call.hash for call in plan.plan.calls)
        skills = [built_in.get(name) or Skill.stored(run.files, name) for name in names]
        plan.plan.verify({skill.ref: skill for skill in skills}, self.contracts, len(plan.plan.calls))
        locked = Lock.load(run.project.root).skills
        for skill in skills:
            if not skill.manifest.in_force.covers(run.request.rules_of):
                yield tr("{skill} is not in force in {period}", skill=skill.ref, period=run.request.rules_of)
            if not skill.is_built_in and locked.get(skill.ref) != skill.hash:
                said = tr("the project's lock does not hold the bundle that ran as {skill}", skill=skill.ref)
                if run.project.is_test:
                    self.notes.append(tr("{said}, which a test project may replace", said=said))
                else:
                    yield said
        if plan.promotions or not plan.is_test:
            tried = run.request.rehearsal.skills if run.request.rehearsal else {}
            promoted = (skill for skill in skills if tried.get(skill.ref) != skill.hash)
            yield from of_promotions(run.project.store, promoted, plan.promotions)

    def of_budget(self) -> Iterator[Text]:
        calls, budget = len(self.run.plan.plan.calls), self.run.plan.budget or self.run.project.settings.budget.calls
        if calls > budget:
            yield tr("the plan makes {calls} calls, and the budget was {budget}", calls=calls, budget=budget)
