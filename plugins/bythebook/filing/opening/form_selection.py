"""Which forms an entity owes for a period, and which others must be computed for their sake."""

from collections.abc import Mapping
from dataclasses import dataclass

from bythebook.checks.book import OutsideForms
from bythebook.compute.forms import COMPUTE, form_of, forms_needed
from bythebook.core import Period, Refused, Text, listed, tr
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.rules_in_force import Rules
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form


@dataclass(frozen=True)
class FormSelection:
    computes: Mapping[str, Skill]
    periods: Mapping[str, Period]
    """Each form that the entity owes or that another reads has its skill in the first, and its own period here."""
    due: tuple[str, ...]
    """The entity files these of them."""
    reasons: Mapping[str, Text]
    """These say why the entity does not file each of the project's other forms."""
    entered: frozenset[str]
    """The figures of these forms were prepared elsewhere, and approved for the period."""
    checked_against: Mapping[str, set[str]]
    """The forms that each form's checks read, in the entity's scopes."""
    needs: Mapping[str, set[str]]
    """The forms that each form's formulas and SQL read. One that is left out, or not in force, is not in `computes`."""

    @classmethod
    def of(cls, rules: Rules) -> "FormSelection":
        entity, period = rules.entity, rules.period
        pack = _pack(rules)
        for form, skill in rules.registry.in_force(COMPUTE.kind, period).items():
            if entity.chooses(form) and entity.owes(form_of(skill), period):
                rules.require_none_waiting(COMPUTE.kind, form)
        computes = rules.of(COMPUTE.kind)
        forms = {name: form_of(skill) for name, skill in computes.items() if not entity.leaves_out(name, period)}
        for name, held in forms.items():
            rules.project.settings.require_scopes(held.scopes, name)
        periods = {name: own for name, form in forms.items() if (own := entity.period_of(form, period))}
        due = tuple(name for name in pack if name in forms and entity.owes(forms[name], period))
        reasons = {name: _why_not_filed(rules, name, forms.get(name)) for name in pack if name not in due}
        changes = rules.proposals.in_force(period, OutsideForms).values()
        entered = frozenset(form for change in changes for form in change.subjects)
        reached, seen = list(due), {*due, *entered}
        reads, needs = {}, {}
        for reader in reached:
            reads[reader], needs[reader] = _checked_against(rules, reader), forms_needed(computes[reader])
            for form in sorted(needs[reader].difference(reached)):
                if not entity.leaves_out(form, period):
                    rules.require_none_waiting(COMPUTE.kind, form)
                if form in forms:
                    # A form that is not due has no period of its own that ends on this day.
                    periods.setdefault(form, period)
                    reached.append(form)
            for form in sorted(reads[reader].intersection(pack).difference(seen, reached)):
                seen.add(form)
                if obstacle := _why_not_computed(rules, form, computes):
                    reasons[form] = obstacle
                else:
                    reached.append(form)
        chosen = [form for form in pack if form in reached]
        skills, own_periods = {f: computes[f] for f in chosen}, {f: periods[f] for f in chosen}
        return cls(skills, own_periods, due, reasons, entered, reads, needs)


def is_the_head_offices(form: Form, entity: Entity) -> bool:
    """Capital and the like mean nothing for a branch, so no check of a branch's run can read them."""
    return bool(entity.part_of) and not form.schedules(entity.scopes)


def _checked_against(rules: Rules, form: str) -> set[str]:
    checks = (check for check in rules.checks(form).checks if check.may_bind(rules.entity.filer))
    return {name for check in checks for name in check.named_forms(form)}


def _pack(rules: Rules) -> list[str]:
    entity, skills = rules.entity, rules.registry.skills.values()
    pack = sorted({skill.manifest.subject for skill in skills if skill.manifest.kind == COMPUTE.kind})
    if unknown := ", ".join(sorted(set(entity.forms or ()) - set(pack))):
        raise Refused("The settings have {id} file {forms}, which the pack does not hold.", id=entity.id, forms=unknown)
    return pack


def _why_not_filed(rules: Rules, name: str, in_force: Form | None) -> Text:
    entity = rules.entity
    if entity.leaves_out(name, rules.period):
        return _left_out(name, entity, rules.period)
    if not entity.chooses(name):
        return tr("{form} is not filed by {entity}", form=name, entity=entity.id)
    if in_force is None:
        return _not_in_force(name, rules.period)
    if not entity.files(in_force):
        named = {"form": name, "scopes": listed(in_force.scopes), "entity": entity.id, "own": listed(entity.scopes)}
        return tr("{form} is filed in the scope {scopes}, and {entity} has the scope {own}", **named)
    return _not_due(name, rules.period)


def _why_not_computed(rules: Rules, form: str, computes: Mapping[str, Skill]) -> Text | None:
    if rules.entity.leaves_out(form, rules.period):
        return _left_out(form, rules.entity, rules.period)
    frozen = computes.get(form) or rules.registry.in_force(COMPUTE.kind, rules.period).get(form)
    if frozen and is_the_head_offices(form_of(frozen), rules.entity):
        return tr("{form} is not filed by a branch", form=form)
    if frozen and not rules.entity.period_of(form_of(frozen), rules.period):
        return _not_due(form, rules.period)
    rules.require_none_waiting(COMPUTE.kind, form)
    if form not in computes:
        return _not_in_force(form, rules.period)
    if shared := Inputs.of(rules, [computes[form]]).without_branches(computes[form], rules.entity):
        named = {"form": form, "table": shared[1], "entity": rules.entity.id}
        return tr("{form} reads {table}, which names no branch, so it cannot be computed for {entity}", **named)
    return None


def _left_out(form: str, entity: Entity, period: Period) -> Text:
    if entity.has_retired(form, period.end):
        return tr("{form} is retired from {day}", form=form, day=entity.retired_from(form))
    return tr("{form} is left out by an `absent` declaration of {entity}", form=form, entity=entity.id)


def _not_due(form: str, period: Period) -> Text:
    return tr("{form} is not due in {period}", form=form, period=period)


def _not_in_force(form: str, period: Period) -> Text:
    return tr("no version of {form} is in force in {period}", form=form, period=period)
