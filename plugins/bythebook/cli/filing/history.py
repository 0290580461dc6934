"""Commands on what was filed before."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.filing import changes, history, reports
from bythebook.app.proposals import Justification
from bythebook.app.showing import finding_text, indicators_text, printable
from bythebook.cli.common import REFUSED, EntityOption, MaybePeriod, MaybeUser, RunId, User, actor, answer, note
from bythebook.cli.proposals import announce
from bythebook.core import Period


def import_(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    user: User,
    entity: EntityOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Take figures that differ from an earlier import.")
    ] = False,
    tables: Annotated[
        bool, typer.Option("--tables", help="Propose the folder's input tables as those of --period.")
    ] = False,
    period: MaybePeriod = None,
    reason: Annotated[str | None, typer.Option("--reason", help="With --tables: why, for the approver.")] = None,
) -> None:
    """Import a folder of filed workbooks, or CSVs of cells, as history. With --tables, propose opening tables."""
    if tables:
        if period is None:
            raise typer.BadParameter("say whose tables they are, as in --period 2025-12", param_hint="--tables")
        why = Justification(
            f"The opening tables of {period}, from {folder.resolve().name}" if reason is None else reason
        )
        _propose_tables(folder, period, why, user, entity)
        return
    if period or reason:
        raise typer.BadParameter("it goes with --tables", param_hint="--period" if period else "--reason")
    outcome = history.import_returns(actor(user), folder, entity, replace=replace)
    for line in outcome.skipped:
        note(printable(f"Left out: {line.en}"))
    data = {
        "run": outcome.run,
        "imported": [one.model_dump(mode="json") for one in outcome.imported],
        "skipped": [line.en for line in outcome.skipped],
    }
    answer(data, "\n".join(printable(f"{o.form}  {o.period}  {o.cells} cells  {o.file}") for o in outcome.imported))


def _propose_tables(folder: Path, period: Period, why: Justification, user: str, entity: str | None) -> None:
    proposal, findings = changes.import_tables(actor(user), folder, period, why, note, entity=entity)
    data = {"findings": [{"id": finding.id, **finding.model_dump(mode="json")} for finding in findings]}
    shown = [f"{finding_text(finding)}\n" for finding in findings]
    if proposal is None:
        answer(
            {"proposal": None, **data}, "\n".join([*shown, "Nothing is proposed. Mend the files, and import again."])
        )
        raise typer.Exit(REFUSED)
    announce(proposal, data, shown)


def list_(entity: EntityOption = None) -> None:
    """List each form's earlier periods, and where their figures come from."""
    priors = history.earlier_returns(actor(), entity)
    lines = [printable(f"{prior.form}  {prior.period}  {prior.origin.en}") for prior in priors]
    answer({"history": [p.model_dump(mode="json") for p in priors]}, "\n".join(lines) or "No history yet.")


def indicators(run_id: RunId, user: MaybeUser = None) -> None:
    """Print the supervisory ratios that a run's forms allow, each with its limit and its previous value."""
    found = reports.indicators(actor(user), run_id)
    data = {
        "run": run_id,
        "indicators": [one.model_dump(mode="json", exclude={"reason"}) for one in found if not one.reason],
        "unavailable": [one.model_dump(mode="json", include={"id", "name", "reason"}) for one in found if one.reason],
    }
    answer(data, indicators_text(found))


def movements(run_id: RunId, user: MaybeUser = None) -> None:
    """Print each filed cell against the previous period, last year and the year's start, as CSV."""
    found = reports.movements(actor(user), run_id)
    lines = (",".join(value or "" for value in row) for row in found.rows)
    answer({"run": run_id, "movements": found.lines}, "\n".join(lines))
