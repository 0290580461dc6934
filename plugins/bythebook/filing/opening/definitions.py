"""Resolves every cell of a plan to the one definition in force, or says that it is unknown."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bythebook.checks.cells import CHECK_CELLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core import MAX_ROWS, Finding, Period, Severity, Stop, Text, tr
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.harness.skills.skill import Contract, Skill
from bythebook.harness.workflows.steps import Work
from bythebook.rulebook.definitions import Definition, Definitions, Unknown
from bythebook.rulebook.regulations import Regulations
from bythebook.rulebook.revisions import overtaken

_BINDING: dict[Step, Contract[Any, Any]] = {
    Step.COMPUTE: COMPUTE,
    Step.STAGE: STAGE,
    Step.CHECK_INPUTS: CHECK_INPUTS,
    Step.CHECK_CELLS: CHECK_CELLS,
}
"""These kinds of skill bind definitions. Each is listed under the step that calls it."""


def resolve_definitions(run: Run) -> Work:
    """The step `definitions`."""
    in_force = definitions_in_force(run)
    definitions = in_force.definitions.values()
    inputs = run.hashes(Step.PLAN) | {f"definitions/{d.id}": d.fingerprint for d in definitions}
    doubts = list(doubted(in_force, Regulations(run.project.root), run.request.rules_of))
    return Work(in_force, doubts, definitions=[d.ref for d in definitions], inputs=inputs)


def definitions_in_force(run: Run) -> DefinitionsInForce:
    """The definitions that the run's skills bind, as the rulebook has them today."""
    rulebook, period, plan = confirmed_definitions(run.project), run.request.rules_of, run.plan
    for definition in rulebook.by_ref.values():
        run.project.settings.require_scopes(definition.scopes, definition.ref)
    resolved: dict[str, Definition] = {}
    reasons: dict[str, Text] = {}
    touched: dict[str, list[str]] = defaultdict(list)
    for skill in (skill for step, kind in _BINDING.items() for skill, _ in run.invocations(step, kind)):
        bound, unknown = bindings(rulebook, skill, period, plan.entity.scope, accept_shipped=plan.is_test)
        unknown |= dict(_bound_otherwise(resolved, bound, skill))
        resolved |= bound
        for id_, reason in unknown.items():
            reasons.setdefault(id_, reason)
            touched[id_] += cells_resting_on(id_, skill, rulebook)
    if reasons:
        raise Stop(_unknown(id_, reason, touched[id_]) for id_, reason in reasons.items())
    return DefinitionsInForce(definitions=resolved)


def _bound_otherwise(
    resolved: dict[str, Definition], bound: dict[str, Definition], skill: Skill
) -> Iterator[tuple[str, Text]]:
    """A word means one thing in a run, so a superseded definition cannot serve beside its successor."""
    for id_, own in bound.items():
        if (other := resolved.get(id_, own)).ref != own.ref:
            named = {"skill": skill.ref, "ref": own.ref, "other": other.ref}
            yield id_, tr("{skill} binds {ref}, and another skill of this run binds {other}", **named)


def bindings(
    rulebook: Definitions, skill: Skill, period: Period, scope: str, *, accept_shipped: bool
) -> tuple[dict[str, Definition], dict[str, Text]]:
    """The definitions that are in force as the skill binds them, and why each of its others is not, both by id."""
    bound, reasons = {}, {}
    for ref, fingerprint in skill.bundle.definitions.items():
        id_ = ref.partition("@")[0]
        try:
            definition = rulebook.holding(ref).in_force(id_, period, scope, accept_shipped=accept_shipped)
            require_bound(definition, skill, ref, fingerprint)
            bound[id_] = definition
        except Unknown as unknown:
            reasons[id_] = unknown.text
    return bound, reasons


def doubted(in_force: DefinitionsInForce, regulations: Regulations, period: Period) -> Iterator[Finding]:
    """Queries each definition whose provisions have changed since anyone read them."""
    for definition in in_force.definitions.values():
        for ref, found in overtaken(definition, regulations, period):
            yield Finding(
                severity=Severity.QUERY,
                rule="provision-changed",
                place=f"{definition.ref} {ref}",
                message=tr(
                    "{ref} makes {count} changes to the provisions that {definition} rests on",
                    ref=ref,
                    count=len(found),
                    definition=definition.ref,
                ),
                next_step=tr(
                    "Read them with `bythebook rulebook diff`. If the meaning stands, add {ref} to its `cites`; "
                    "otherwise write a new version.",
                    ref=ref,
                ),
                rows=tuple({"change": str(one), "new": " ".join(one.added)[:300]} for one in found[:MAX_ROWS]),
                count=len(found),
            )


def require_bound(definition: Definition, skill: Skill, ref: str, fingerprint: str) -> None:
    if definition.ref != ref:
        raise Unknown("{now} is in force, but {skill} is bound to {ref}", now=definition.ref, skill=skill.ref, ref=ref)
    if definition.fingerprint != fingerprint:
        raise Unknown("{ref} has been edited since {skill} was frozen", ref=ref, skill=skill.ref)


def cells_resting_on(id_: str, skill: Skill, rulebook: Definitions) -> list[str]:
    if skill.manifest.kind != COMPUTE.kind:
        return []
    resting = rulebook.resting_on([id_], skill.bundle.definitions)
    return [str(cell) for cell, rule in form_of(skill).cells.items() if rule.definition in resting]


def _unknown(id_: str, reason: Text, cells: list[str]) -> Finding:
    return Finding(
        rule="definition-unknown",
        place=id_,
        message=tr("the definition is unknown: {reason}", reason=reason),
        next_step=tr(
            "Leave just one confirmed version in force for the period, and run `bythebook skills bump`. A person "
            "confirms one in the workbench, or with `bythebook confirm`. If its form is no longer filed, run "
            "`bythebook rulebook retire`."
        ),
        cells=tuple(cells),
    )
