"""Commands that propose a change to cells or to rules, list proposals, and take them back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from bythebook.app import proposals as proposing
from bythebook.app.actors import Actor
from bythebook.app.filing import changes
from bythebook.app.proposals import Justification, ProposalReceipt, ProposalSummary
from bythebook.app.showing import as_csv, finding_text, printable
from bythebook.cli.common import (
    EntityOption,
    Evidence,
    MaybePeriod,
    MaybeUser,
    PeriodOption,
    PeriodsOption,
    Reason,
    RunId,
    User,
    actor,
    answer,
)
from bythebook.core import Severity, plain
from bythebook.core.cell import form_id

Authority = Annotated[str, typer.Option("--authority", help="The notice, ruling or person that allows it.")]


def announce(proposal: ProposalReceipt, more: Mapping[str, Any] | None = None, shown: Sequence[str] = ()) -> None:
    data = {"proposal": proposal.id, "kind": proposal.kind, "digest": proposal.digest, "state": proposal.state}
    if proposal.is_repeat:
        said = f"{proposal.id} is that very change, and is {proposal.state} already, so there is no new proposal."
    else:
        hint = f"A second person reads `bythebook status {proposal.id}`, and runs `bythebook approve {proposal.id}`."
        said = f"{proposal.id} is proposed, and changes nothing yet. {hint}"
    answer(data | dict(more or {}), "\n".join([*shown, said]))


def proposals(period: MaybePeriod = None, entity: EntityOption = None, user: MaybeUser = None) -> None:
    """List corrections, adjustments and the other proposals."""
    rows = list(map(_row, proposing.listed(actor(user), entity, period)))
    lines = [printable("  ".join(row.values())) for row in rows]
    answer({"proposals": rows}, "\n".join(lines) or "No proposals yet.")


def withdraw(id_: Annotated[str, typer.Argument(metavar="PROPOSAL")], reason: Reason, user: User) -> None:
    """Take a proposal back. Once it is approved, that takes a second person too."""
    if withdrawal := proposing.withdraw(actor(user), id_, reason):
        announce(withdrawal)
    else:
        answer({"proposal": id_, "state": "withdrawn"}, f"{id_} is withdrawn.")


def describe_proposal(reader: Actor, id_: str) -> None:
    found = proposing.detail(reader, id_)
    decision, lines = found.decision, found.lines
    summary = _row(found.summary) | {
        "authority": found.authority or "",
        "decided": f"{decision.actor} {decision.comment}".strip() if decision else "",
        "digest": found.digest,
    }
    evidence = {name: str(path) for name, path in found.evidence.items()}
    facts = [*summary.items(), *(("evidence", f"{name}: {path}") for name, path in evidence.items())]
    table = as_csv([list(lines[0]), *([printable(value) for value in line.values()] for line in lines)])
    text = "\n".join([table, *(printable(f"{name:10}{value}") for name, value in facts if value)])
    answer({**summary, "evidence": evidence, "lines": lines}, text)


def _row(one: ProposalSummary) -> dict[str, str]:
    return {
        "proposal": one.id,
        "kind": one.kind,
        "entity": one.entity,
        "periods": " ".join(map(str, one.periods)),
        "state": one.state,
        "maker": one.maker,
        "reason": one.reason,
    }


def adjust(
    run_id: RunId,
    reason: Reason,
    user: User,
    cell: Annotated[str | None, typer.Argument(metavar="[CELL]", help="Such as 'G01[5.A]'.")] = None,
    by: Annotated[str | None, typer.Option("--by", metavar="AMOUNT", help="In the base unit, if bare.")] = None,
    to: Annotated[str | None, typer.Option("--to", metavar="AMOUNT", help="For a manual entry.")] = None,
    file: Annotated[Path | None, typer.Option("--file", metavar="FILE", help="Several: cell,by,to.")] = None,
    evidence: Evidence = None,
) -> None:
    """Propose an adjustment or a manual entry, and show the totals that follow and the checks that would fail."""
    if (by is not None) + (to is not None) != (cell is not None) or (cell is None) == (file is None):
        raise typer.BadParameter("Give CELL with --by or --to; or --file.")
    given = file or changes.CellAdjustment(cell or "", by, to)
    proposal, preview = changes.adjust(actor(user), run_id, given, Justification(reason, evidence or ()))
    moves = [
        {"cell": str(one.cell)} | {name: plain(getattr(one, name)) for name in ("computed", "adjustment", "after")}
        for one in preview.moves
    ]
    more = {
        "moves": moves,
        "findings": [{"id": finding.id, **finding.model_dump(mode="json")} for finding in preview.findings],
        "cleared": [finding.id for finding in preview.cleared],
    }
    shown = ["{cell:20} {computed:>22} {adjustment:>20} {after:>22}".format_map(move) for move in moves]
    cleared = (printable(f"It would clear {finding}") for finding in preview.cleared)
    announce(proposal, more, [*shown, *map(finding_text, preview.findings), *cleared])


def enter(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A workbook, or CSV of form,row,column,value.")],
    period: PeriodOption,
    reason: Reason,
    user: User,
    form: Annotated[str | None, typer.Option("--form", help="Where the file does not say, or holds others.")] = None,
    evidence: Evidence = None,
    entity: EntityOption = None,
) -> None:
    """Propose forms that were prepared elsewhere, so that the checks against them run."""
    why = Justification(reason, evidence or ())
    proposal, forms, cells = changes.enter(actor(user), file, period, why, entity=entity, form=form and form_id(form))
    announce(proposal, {"forms": forms}, [f"{cells:,} cells of {', '.join(forms)}"])


def amend(
    check: Annotated[str, typer.Argument(metavar="CHECK", help="Its id, which a finding gives as its rule.")],
    period: PeriodsOption,
    authority: Authority,
    reason: Reason,
    user: User,
    rule: Annotated[str | None, typer.Option("--rule", help="The regulator's notation; or SQL, for rows.")] = None,
    severity: Annotated[Severity | None, typer.Option("--severity", metavar="red_line|query")] = None,
    evidence: Evidence = None,
    entity: EntityOption = None,
) -> None:
    """Propose another wording of a wrong check, for stated periods."""
    why = Justification(reason, evidence or (), authority)
    announce(changes.amend(actor(user), check.strip(), period, why, entity=entity, rule=rule, severity=severity))


def erratum(
    skill: Annotated[str, typer.Argument(metavar="SKILL", help="The mended one, as name@version.")],
    period: PeriodOption,
    reason: Reason,
    user: User,
    evidence: Evidence = None,
    entity: EntityOption = None,
) -> None:
    """Propose that a released period be made again with a mended skill."""
    announce(changes.erratum(actor(user), skill.strip(), period, Justification(reason, evidence or ()), entity=entity))
