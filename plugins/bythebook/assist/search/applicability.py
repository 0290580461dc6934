"""Whether a definition applies to an entity and a period, and why."""

from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Record, Text, tr
from bythebook.filing.opening.definitions import require_bound
from bythebook.filing.rules_in_force import Rules
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.definitions import Definition, Unknown
from bythebook.rulebook.regulations import Regulations
from bythebook.rulebook.revisions import overtaken


class Applicability(Record):
    applies: bool
    definition: str | None
    reasons: tuple[Text, ...]
    forms: tuple[str, ...] = ()


def applies(rules: Rules, id_: str) -> Applicability:
    project, entity, period = rules.project, rules.entity, rules.period
    rulebook = confirmed_definitions(project)
    versions = rulebook.versions(id_)
    try:
        one = rulebook.in_force(id_, period, entity.scope, accept_shipped=project.is_test)
    except Unknown as unknown:
        every = (Text.same(f"{own.ref}: {own.in_force}") for own in versions)
        return Applicability(applies=False, definition=None, reasons=(unknown.text, *every))
    ref, dates = one.ref, one.in_force
    reasons = [tr("{ref} is in force in {period} ({in_force}), and confirmed", ref=ref, period=period, in_force=dates)]
    skills = rules.of(COMPUTE.kind)
    verdicts = {form: _of_form(rules, one, skill) for form, skill in skills.items() if _bound(skill, id_)}
    reasons += [reason for _, reason in verdicts.values()] or [tr("no form rests on it")]
    for ref, found in overtaken(one, Regulations(project.root), period):
        reasons.append(tr("{ref} makes {count} changes to its provisions", ref=ref, count=len(found)))
    forms = tuple(form for form, (holds, _) in verdicts.items() if holds)
    return Applicability(applies=bool(forms), definition=one.ref, reasons=tuple(reasons), forms=forms)


def _of_form(rules: Rules, definition: Definition, skill: Skill) -> tuple[bool, Text]:
    form, entity, period = form_of(skill), rules.entity, rules.period
    name, ref = form.form, _bound(skill, definition.id)
    if not entity.files(form) or entity.has_retired(name, period.end):
        return False, tr("{entity} does not file {name}", entity=entity.id, name=name)
    if not entity.period_of(form, period):
        return False, tr("{name} is not due in {period}", name=name, period=period)
    try:
        require_bound(definition, skill, ref, skill.bundle.definitions[ref])
    except Unknown as unknown:
        return False, unknown.text
    return True, tr("{name} is due, and {skill} binds it", name=name, skill=skill.ref)


def _bound(skill: Skill, id_: str) -> str:
    return next((ref for ref in skill.bundle.definitions if ref.partition("@")[0] == id_), "")
