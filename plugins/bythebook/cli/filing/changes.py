"""Commands that propose a change to cells or to rules."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.filing import changes
from bythebook.app.proposals import Justification
from bythebook.app.showing import finding_text
from bythebook.cli.common import (
    AsJson,
    EntityOption,
    Evidence,
    PeriodOption,
    PeriodsOption,
    Reason,
    RunId,
    User,
    actor,
)
from bythebook.cli.proposals import announce
from bythebook.core.amount import plain
from bythebook.core.finding import Severity

Authority = Annotated[str, typer.Option("--authority", help="The notice, ruling or person that allows it.")]


def adjust(
    run_id: RunId,
    reason: Reason,
    user: User,
    cell: Annotated[str | None, typer.Argument(metavar="[CELL]", help="Such as 'G01[5.A]'.")] = None,
    by: Annotated[str | None, typer.Option("--by", metavar="AMOUNT", help="In the base unit, as `exact` is.")] = None,
    to: Annotated[str | None, typer.Option("--to", metavar="AMOUNT", help="For a manual entry.")] = None,
    file: Annotated[Path | None, typer.Option("--file", metavar="FILE", help="Several: cell,by,to.")] = None,
    evidence: Evidence = None,
    as_json: AsJson = False,
) -> None:
    """Propose an adjustment or a manual entry, and show the totals that follow and the checks that would fail."""
    if (by is not None) + (to is not None) != (cell is not None) or (cell is None) == (file is None):
        raise typer.BadParameter("Give CELL with --by or --to; or --file.")
    given = file or changes.CellAdjustment(cell or "", by, to)
    proposal, preview = changes.adjust(actor(user), run_id, given, Justification(reason, evidence or ()))
    findings = preview.findings
    moves = [
        {"cell": str(m.cell), "computed": plain(m.computed), "adjustment": plain(m.adjustment)} for m in preview.moves
    ]
    more = {"moves": moves, "findings": [{"id": f.id, **f.model_dump(mode="json")} for f in findings]}
    shown = ["{cell:20} {computed:>22} {adjustment:>20}".format_map(move) for move in moves]
    announce(proposal, as_json, more, [*shown, *map(finding_text, findings)])


def enter(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A workbook, or CSV of form,row,column,value.")],
    period: PeriodOption,
    reason: Reason,
    user: User,
    form: Annotated[str | None, typer.Option("--form", help="Where the file does not say, or holds others.")] = None,
    evidence: Evidence = None,
    entity: EntityOption = None,
    as_json: AsJson = False,
) -> None:
    """Propose forms that were prepared elsewhere, so that the checks against them run."""
    why = Justification(reason, evidence or ())
    proposal, forms, cells = changes.enter(
        actor(user), file, period, why, entity=entity, form=form and form.strip().upper()
    )
    announce(proposal, as_json, {"forms": forms}, [f"{cells:,} cells of {', '.join(forms)}"])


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
    as_json: AsJson = False,
) -> None:
    """Propose another wording of a wrong check, for stated periods."""
    why = Justification(reason, evidence or (), authority)
    announce(
        changes.amend(actor(user), check.strip(), period, why, entity=entity, rule=rule, severity=severity), as_json
    )


def erratum(
    skill: Annotated[str, typer.Argument(metavar="SKILL", help="The mended one, as name@version.")],
    period: PeriodOption,
    reason: Reason,
    user: User,
    evidence: Evidence = None,
    entity: EntityOption = None,
    as_json: AsJson = False,
) -> None:
    """Propose that a released period be made again with a mended skill."""
    announce(
        changes.erratum(actor(user), skill.strip(), period, Justification(reason, evidence or ()), entity=entity),
        as_json,
    )
