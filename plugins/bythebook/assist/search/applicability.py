"""Whether a definition applies to an entity and a period, and why."""

from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.record import Record, Text
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.steps.definitions import require_bound
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.definitions import Definition, Unknown
from bythebook.rulebook.regulations import Regulations
from bythebook.rulebook.revisions import overtaken


class Applies(Record):
    applies: bool
    definition: str | None
    reasons: tuple[Text, ...]
    forms: tuple[str, ...] = ()


def applies(rules: Rules, id_: str) -> Applies:
    project, entity, period = rules.project, rules.entity, rules.period
    rulebook = confirmed_definitions(project)
    versions = rulebook.versions(id_)
    try:
        one = rulebook.in_force(id_, period, entity.scope, accept_shipped=project.is_test)
    except Unknown as unknown:
        dates = (Text.same(f"{own.ref}: {own.in_force}") for own in versions)
        return Applies(applies=False, definition=None, reasons=(unknown.reason, *dates))
    reasons = [
        Text(
            zh=f"{one.ref} 在 {period} 有效（{one.in_force}），且已确认",
            en=f"{one.ref} is in force in {period} ({one.in_force}), and confirmed",
        )
    ]
    verdicts = {
        form: _of_form(rules, one, skill) for form, skill in rules.of(COMPUTE.kind).items() if _bound(skill, id_)
    }
    reasons += [reason for _, reason in verdicts.values()]
    if not verdicts:
        reasons.append(Text(zh="没有报表以它为依据", en="no form rests on it"))
    for ref, found in overtaken(one, Regulations(project.root), period):
        reasons.append(
            Text(
                zh=f"其条文在 {ref} 中有 {len(found)} 处变动", en=f"{ref} makes {len(found)} changes to its provisions"
            )
        )
    forms = tuple(form for form, (holds, _) in verdicts.items() if holds)
    return Applies(applies=bool(forms), definition=one.ref, reasons=tuple(reasons), forms=forms)


def _of_form(rules: Rules, definition: Definition, skill: Skill) -> tuple[bool, Text]:
    form, entity, period = form_of(skill), rules.entity, rules.period
    name, ref = form.form, _bound(skill, definition.id)
    if name not in (entity.forms or [name]):
        return False, Text(zh=f"{entity.id} 不报送 {name}", en=f"{entity.id} does not file {name}")
    if not period.due(form.frequency):
        return False, Text(zh=f"{name} 在 {period} 不到期", en=f"{name} is not due in {period}")
    try:
        require_bound(definition, skill, ref, skill.bundle.definitions[ref])
    except Unknown as unknown:
        return False, unknown.reason
    return True, Text(zh=f"{name} 到期，由绑定它的 {skill.ref} 计算", en=f"{name} is due, and {skill.ref} binds it")


def _bound(skill: Skill, id_: str) -> str:
    return next((ref for ref in skill.bundle.definitions if ref.partition("@")[0] == id_), "")
