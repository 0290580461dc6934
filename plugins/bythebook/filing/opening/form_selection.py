"""Which forms a period's run can compute: those that the entity files, and those that their checks read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bythebook.checks.book import OutsideForms
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.errors import Refused
from bythebook.core.messages import tr
from bythebook.core.period import Period
from bythebook.core.record import Text
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.rules_in_force import Rules
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.entities import CASES


@dataclass(frozen=True)
class Selection:
    computes: Mapping[str, Skill]
    periods: Mapping[str, Period]
    """Each form that the entity owes or that a check reads has its skill in the first, and its own period here."""
    due: tuple[str, ...]
    """The entity files these of them."""
    reasons: Mapping[str, Text]
    """These say why the entity does not file each of the project's other forms."""
    entered: frozenset[str]
    """The figures of these forms were prepared elsewhere, and approved for the period."""

    @classmethod
    def of(cls, rules: Rules) -> "Selection":
        entity, period = rules.entity, rules.period
        pack = _pack(rules)
        for form, skill in rules.registry.in_force(COMPUTE.kind, period).items():
            if entity.files(form) and period.due(form_of(skill).frequency):
                rules.require_none_waiting(COMPUTE.kind, form)
        computes = rules.of(COMPUTE.kind)
        periods = {form: own for form, skill in computes.items() if (own := period.due(form_of(skill).frequency))}
        due = tuple(form for form in pack if form in periods and entity.files(form))
        reasons = {form: _why_not_filed(rules, form, form in computes) for form in pack if form not in due}
        changes = rules.proposals.in_force(period, OutsideForms).values()
        entered = frozenset(form for change in changes for form in change.subjects)
        reached, seen = list(due), {*due, *entered}
        for reader in reached:
            for form in sorted(rules.checks(reader).named_forms().intersection(pack) - seen):
                seen.add(form)
                if obstacle := _why_not_computed(rules, form, computes):
                    reasons[form] = obstacle
                else:
                    reached.append(form)
        chosen = [form for form in pack if form in reached]
        return cls({f: computes[f] for f in chosen}, {f: periods[f] for f in chosen}, due, reasons, entered)


def linked(filed: Iterable[str], links: Mapping[str, set[str]]) -> list[str]:
    """The filed forms, and every form that a check ties to them, in either direction."""
    reached = set(filed)
    while more := {
        form
        for form, others in links.items()
        if form not in reached and (others & reached or any(form in links[known] for known in reached))
    }:
        reached |= more
    return [form for form in links if form in reached]


def _pack(rules: Rules) -> list[str]:
    entity, skills = rules.entity, rules.registry.skills.values()
    pack = sorted({skill.manifest.subject for skill in skills if skill.manifest.kind == COMPUTE.kind})
    if unknown := ", ".join(sorted(set(entity.forms or ()) - set(pack))):
        raise Refused("The settings have {id} file {forms}, which the pack does not hold.", id=entity.id, forms=unknown)
    if unknown := ", ".join(sorted(entity.signoff.keys() - {*pack, CASES})):
        raise Refused("The settings name who signs {unknown}, which the pack does not hold.", unknown=unknown)
    return pack


def _why_not_filed(rules: Rules, form: str, is_in_force: bool) -> Text:
    if not rules.entity.files(form):
        return tr("{form} is not filed by {entity}", form=form, entity=rules.entity.id)
    return _not_due(form, rules.period) if is_in_force else _not_in_force(form, rules.period)


def _why_not_computed(rules: Rules, form: str, computes: Mapping[str, Skill]) -> Text | None:
    frozen = computes.get(form) or rules.registry.in_force(COMPUTE.kind, rules.period).get(form)
    if frozen and not rules.period.due(form_of(frozen).frequency):
        return _not_due(form, rules.period)
    rules.require_none_waiting(COMPUTE.kind, form)
    if form not in computes:
        return _not_in_force(form, rules.period)
    if shared := Inputs.of(rules, [computes[form]]).without_branches(computes[form], rules.entity):
        named = {"form": form, "table": shared[1], "entity": rules.entity.id}
        return tr("{form} reads {table}, which names no branch, so it cannot be computed for {entity}", **named)
    return None


def _not_due(form: str, period: Period) -> Text:
    return tr("{form} is not due in {period}", form=form, period=period)


def _not_in_force(form: str, period: Period) -> Text:
    return tr("no version of {form} is in force in {period}", form=form, period=period)
