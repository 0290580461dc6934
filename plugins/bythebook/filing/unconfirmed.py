"""What a period's returns rest on that nobody here has confirmed."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from bythebook.checks.cells import CHECK_CELLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.core.record import Text
from bythebook.filing.rules import Rules
from bythebook.harness import confirmations
from bythebook.harness.approval import require_shown
from bythebook.harness.logbook import refusals_journalled
from bythebook.rulebook.definitions import is_confirmed


@dataclass(frozen=True)
class Item:
    name: str
    fingerprint: str
    says: tuple[Text, ...]
    forms: frozenset[str]
    """The forms that rest on it. A confirmation outlives its period, so those that fall due later count too."""


@dataclass(frozen=True)
class Unconfirmed:
    rules: Rules
    items: tuple[Item, ...]

    @classmethod
    def of(cls, rules: Rules) -> "Unconfirmed":
        """Whatever is frozen counts, since a version needs its definitions confirmed before it can be promoted."""
        project, entity, period = rules.project, rules.entity, rules.period
        computes = rules.registry.in_force(COMPUTE.kind, period)
        due = [
            f
            for f, skill in computes.items()
            if f in (entity.forms or computes) and period.due(form_of(skill).frequency)
        ]
        skills = [computes[form] for form in due]
        skills += [
            s
            for kind in (STAGE, CHECK_INPUTS, CHECK_CELLS)
            for s in rules.registry.in_force(kind.kind, period).values()
        ]
        bound = {ref for skill in skills for ref in skill.bundle.definitions}
        resting = _forms_by_definition(rules)
        items = [
            Item(
                one.ref,
                one.fingerprint,
                tuple(filter(None, (one.name, one.meaning, one.reading, Text.same(one.citation)))),
                frozenset(resting[one.ref] or computes),
            )
            for one in confirmations.confirmed_definitions(project).by_ref.values()
            if one.ref in bound and not is_confirmed(one.confirmed, accept_shipped=project.is_test)
        ]
        items += [
            Item(
                f"{nil.form} nil {', '.join(nil.rows)}",
                confirmations.nil_fingerprint(entity, nil),
                (nil.reason,),
                frozenset({nil.form}),
            )
            for nil in entity.nil
            if nil.form in due and not is_confirmed(nil.confirmed, accept_shipped=project.is_test)
        ]
        return cls(rules, tuple(items))

    def only(self, sees: Callable[[str], bool]) -> "Unconfirmed":
        """The items all of whose forms pass that test."""
        return Unconfirmed(self.rules, tuple(item for item in self.items if all(map(sees, item.forms))))

    @property
    def digest(self) -> str:
        return digest(sorted(item.fingerprint for item in self.items))

    def confirm(self, actor: str, shown: str) -> None:
        with refusals_journalled(self.rules.project, actor, "confirm"):
            if not self.items:
                raise Refused(f"Nothing of {self.rules.period} waits to be confirmed.")
            require_shown("what is to be confirmed", self.digest, shown)
        confirmations.confirm(self.rules.project, actor, self.digest, ((i.name, i.fingerprint) for i in self.items))


def _forms_by_definition(rules: Rules) -> dict[str, set[str]]:
    """A form rests on what its own skills bind, and on what the stages and suites of its tables bind."""
    computes, checks, stages, suites = (
        rules.registry.in_force(contract.kind, rules.period) for contract in (COMPUTE, CHECK_CELLS, STAGE, CHECK_INPUTS)
    )
    resting = defaultdict(set)
    for form in computes:
        waiting = [skills[form] for skills in (computes, checks) if form in skills]
        seen: set[str] = set()
        while waiting:
            skill = waiting.pop()
            for ref in skill.bundle.definitions:
                resting[ref].add(form)
            tables = set(skill.manifest.allow.tables) - seen
            seen |= tables
            waiting += [skills[table] for table in tables for skills in (stages, suites) if table in skills]
    return resting
