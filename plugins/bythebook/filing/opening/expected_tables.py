"""The tables that a delivery should hold, as far as that can be told before the rulebook is frozen."""

from collections.abc import Collection
from contextlib import suppress

from bythebook.checks.inputs import CHECK_INPUTS, table_of
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core import Refused
from bythebook.filing.opening.form_selection import FormSelection
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.rules_in_force import Rules
from bythebook.rulebook.tables import Table, load_tables


def deliverable_tables(rules: Rules) -> dict[str, Table]:
    """Each contract as its file stands now, unless the period has an earlier version than the newest that is frozen."""
    tables, newest = load_tables(rules.project.root), {}
    for skill in sorted(rules.registry.skills.values(), key=lambda skill: skill.manifest.order):
        if skill.manifest.kind == CHECK_INPUTS.kind:
            newest[skill.manifest.subject] = skill.hash
    for name, skill in rules.registry.in_force(CHECK_INPUTS.kind, rules.period).items():
        if name not in tables or skill.hash != newest[name]:
            tables[name] = table_of(skill)
    staged = rules.registry.in_force(STAGE.kind, rules.period)
    return {name: tables[name] for name in sorted(tables) if name not in staged}


def expected_tables(rules: Rules, deliverable: Collection[str]) -> set[str]:
    """Those that the entity's forms read, and those that are not frozen yet. With no form to go by, it is all."""
    frozen = {s.manifest.subject for s in rules.registry.skills.values() if s.manifest.kind == CHECK_INPUTS.kind}
    with suppress(Refused):
        entity = rules.entity
        filed = {form: skill for form, skill in rules.of(COMPUTE.kind).items() if entity.files(form_of(skill))}
        computes = {form: skill for form, skill in filed.items() if not entity.has_retired(form, rules.period.end)}
        if read := Inputs.of(rules, (computes | dict(FormSelection.of(rules).computes)).values()).delivered:
            return {name for name in deliverable if name in read or name not in frozen}
    return set(deliverable)
