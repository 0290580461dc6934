"""Resolves every cell of a plan to the one definition in force, or says that it is unknown."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.finding import MAX_ROWS, Finding, Severity, Stop
from bythebook.core.period import Period
from bythebook.core.record import Text
from bythebook.filing.records import InForce
from bythebook.harness.skills.skill import Skill
from bythebook.notation.syntax import Basis
from bythebook.rulebook.definitions import Definition, Definitions, Unknown
from bythebook.rulebook.regulations import Regulations
from bythebook.rulebook.revisions import overtaken


def resolve(
    rulebook: Definitions, skills: Iterable[Skill], period: Period, scope: Basis, *, accept_shipped: bool
) -> InForce:
    resolved: dict[str, Definition] = {}
    reasons: dict[str, Text] = {}
    touched: dict[str, list[str]] = defaultdict(list)
    for skill in skills:
        bound, unknown = bindings(rulebook, skill, period, scope, accept_shipped=accept_shipped)
        resolved |= bound
        for id_, reason in unknown.items():
            reasons.setdefault(id_, reason)
            touched[id_] += cells_resting_on(id_, skill, rulebook)
    if reasons:
        raise Stop(_unknown(id_, reason, touched[id_]) for id_, reason in reasons.items())
    return InForce(definitions=resolved)


def bindings(
    rulebook: Definitions, skill: Skill, period: Period, scope: Basis, *, accept_shipped: bool
) -> tuple[dict[str, Definition], dict[str, Text]]:
    """By id: the definitions that are in force as the skill binds them, and why each of its others is not."""
    bound, reasons = {}, {}
    for ref, fingerprint in skill.bundle.definitions.items():
        id_ = ref.partition("@")[0]
        try:
            definition = rulebook.in_force(id_, period, scope, accept_shipped=accept_shipped)
            require_bound(definition, skill, ref, fingerprint)
            bound[id_] = definition
        except Unknown as unknown:
            reasons[id_] = unknown.reason
    return bound, reasons


def doubted(in_force: InForce, regulations: Regulations, period: Period) -> Iterator[Finding]:
    """Definitions whose provisions have changed since anyone read them."""
    for definition in in_force.definitions.values():
        for ref, found in overtaken(definition, regulations, period):
            yield Finding(
                severity=Severity.QUERY,
                rule="provision-changed",
                place=f"{definition.ref} {ref}",
                message=Text(
                    zh=f"{definition.ref} 所依据的条文在 {ref} 中有 {len(found)} 处变动",
                    en=f"{ref} makes {len(found)} changes to the provisions that {definition.ref} rests on",
                ),
                next_step=Text(
                    zh=f"用 `bythebook rulebook diff` 阅读变动。口径不变的，在其 cites 中加上 {ref}；否则新增版本。",
                    en=f"Read them with `bythebook rulebook diff`. If the meaning stands, add {ref} to its `cites`; "
                    "otherwise write a new version.",
                ),
                rows=tuple({"change": str(one), "new": " ".join(one.added)[:300]} for one in found[:MAX_ROWS]),
                count=len(found),
            )


def require_bound(definition: Definition, skill: Skill, ref: str, fingerprint: str) -> None:
    if definition.ref != ref:
        raise Unknown(
            Text(
                zh=f"有效的是 {definition.ref}，但 {skill.ref} 绑定的是 {ref}",
                en=f"{definition.ref} is in force, but {skill.ref} is bound to {ref}",
            )
        )
    if definition.fingerprint != fingerprint:
        raise Unknown(
            Text(
                zh=f"{ref} 在 {skill.ref} 冻结后被改动",
                en=f"{ref} has been edited since {skill.ref} was frozen",
            )
        )


def cells_resting_on(id_: str, skill: Skill, rulebook: Definitions) -> list[str]:
    if skill.manifest.kind != COMPUTE.kind:
        return []
    resting = rulebook.resting_on([id_], skill.bundle.definitions)
    return [str(cell) for cell, rule in form_of(skill).cells.items() if rule.definition in resting]


def _unknown(id_: str, reason: Text, cells: list[str]) -> Finding:
    return Finding(
        rule="definition-unknown",
        place=id_,
        message=Text(zh=f"口径未知：{reason.zh}", en=f"the definition is unknown: {reason.en}"),
        next_step=Text(
            zh="使该期间恰有一个经确认的有效版本，并冻结绑定它的技能。确认在工作台或用 `bythebook confirm` 进行。",
            en="Leave just one confirmed version in force for the period, and freeze a skill that is bound to it. "
            "A person confirms one in the workbench, or with `bythebook confirm`.",
        ),
        cells=tuple(cells),
    )
