"""What is verified of any piece of casework that one skill does in one step."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bythebook.casework.rulings import Reviewing
from bythebook.core.names import folded
from bythebook.filing.states import Step
from bythebook.harness import audit as any_run
from bythebook.harness.audit import Check
from bythebook.harness.journal import Act, Journal
from bythebook.harness.skills.plan import Plan
from bythebook.harness.skills.skill import Skill


def of_casework(
    journal: Journal,
    plan: Plan,
    files: Sequence[str],
    promotion: str | None,
    review: Callable[[], Reviewing],
    is_test: bool,
) -> dict[str, Check]:
    """`promotion` is None where the skill need not have had one."""

    def skills() -> Iterator[str]:
        yield from any_run.of_calls(journal, plan, Step.PLAN)
        own = [Skill.stored(journal.store.files, call.hash) for call in plan.calls]
        if promotion is not None:
            yield from any_run.of_promotions(journal, own, {own[0].ref: promotion} if promotion else {})

    def people() -> Iterator[str]:
        yield from any_run.of_approvals(review().signoff, Step.REVIEW)
        yield from () if is_test else any_run.of_identities([journal])
        if any(folded(entry.actor) == folded(journal.opening.actor) for entry in journal.entries(Act.RULED)):
            yield "its maker ruled on it"

    return {
        "steps": partial(any_run.of_steps, journal, [Step.REVIEW], ()),
        "files": partial(any_run.of_files, journal, files, ()),
        "skills": skills,
        "approvals": people,
    }
