"""Commands on suspicious-activity reports."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import workflows
from bythebook.app.casework import drafts, screenings
from bythebook.app.casework.drafts import DraftSummary
from bythebook.app.filing import runs
from bythebook.app.languages import Language
from bythebook.app.showing import write_new
from bythebook.cli.casework.common import listing, obstacle_lines
from bythebook.cli.casework.screenings import describe_screening
from bythebook.cli.common import (
    AsJson,
    Comment,
    Data,
    EntityOption,
    LanguageOption,
    MaybeUser,
    PeriodOption,
    Shown,
    User,
    actor,
    answer,
    note,
    obstacle_data,
)
from bythebook.cli.workflows import tell_decision

DraftId = Annotated[str, typer.Argument(metavar="DRAFT", help="Such as d-0002.")]
EitherId = Annotated[str, typer.Argument(metavar="SCREENING|DRAFT", help="Such as s-0001, or d-0002.")]


def screen(
    period: PeriodOption, user: User, data: Data = None, entity: EntityOption = None, as_json: AsJson = False
) -> None:
    """Put a period's transactions to the rules."""
    maker = actor(user)
    request = runs.request(maker, period, entity=entity, data=data, start=Path.cwd())
    describe_screening(screenings.screen(maker, request, note), as_json)


def draft(
    screening: Annotated[str, typer.Argument(metavar="SCREENING", help="Such as s-0001.")],
    user: User,
    account: Annotated[list[str] | None, typer.Option("--account", help="Only this one. May be repeated.")] = None,
    language: LanguageOption = Language.ZH,
    as_json: AsJson = False,
) -> None:
    """Draft a report on each account in which a screening found something."""
    rows = list(map(_row, drafts.draft(actor(user), screening, language, account or ())))
    answer(as_json, {"drafts": rows}, _lines(rows) or f"{screening} found nothing.")


def list_(user: MaybeUser = None, as_json: AsJson = False) -> None:
    """List the screenings and the drafts."""
    found = drafts.listed(actor(user))
    screened = [{"screening": one.id, "period": str(one.period), "state": one.state} for one in found]
    in_order = sorted((own for one in found for own in one.drafts), key=lambda own: (len(own.id), own.id))
    rows = list(map(_row, in_order))
    answer(as_json, {"screenings": screened, "drafts": rows}, _lines([*screened, *rows]) or "Nothing yet.")


def show(
    id_: EitherId,
    page: Annotated[Path | None, typer.Option("--page", metavar="FILE", help="Write a draft as a new .html.")] = None,
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Show a screening's hits, or a draft's text with any that a model offers."""
    reader = actor(user)
    if workflows.kind_of(reader, id_) == "screening":
        if page:
            raise typer.BadParameter("Only a draft has a --page.")
        describe_screening(screenings.status(reader, id_), as_json)
        return
    found = drafts.detail(reader, id_)
    if page:
        write_new(page, drafts.page(reader, id_).encode())
    row = _row(found.summary)
    data = {
        **row,
        "digest": found.digest,
        "obstacles": list(map(obstacle_data, found.obstacles)),
        **found.offer.data(),
        "case": found.summary.case.model_dump(mode="json"),
    }
    text = found.offer.text(f"bythebook sar accept {found.summary.id}")
    lines = [text, "", _lines([row]), f"digest  {found.digest}", *obstacle_lines(found.obstacles)]
    answer(as_json, data, "\n".join(lines))


def accept(id_: DraftId, user: User, digest: Shown = None, as_json: AsJson = False) -> None:
    """Take the model's text in place of the template's."""
    drafts.accept(actor(user), id_, digest)
    found = drafts.detail(actor(user), id_)
    answer(as_json, {**_row(found.summary), "digest": found.digest}, f"The digest of {id_} is now {found.digest}.")


def approve(id_: DraftId, user: User, digest: Shown = None, comment: Comment = "", as_json: AsJson = False) -> None:
    """Sign a draft's text and evidence, as someone other than its maker."""
    tell_decision(workflows.approve(actor(user), id_, digest, comment), as_json, _row(drafts.summary(actor(user), id_)))


def reject(id_: DraftId, comment: Comment, user: User, as_json: AsJson = False) -> None:
    """Decide not to file a draft, and say why."""
    tell_decision(workflows.reject(actor(user), id_, comment), as_json, _row(drafts.summary(actor(user), id_)))


def export(
    id_: DraftId, out: Annotated[Path, typer.Option("--out", metavar="DIR")], user: User, as_json: AsJson = False
) -> None:
    """Write a signed report as a document, and as FinCEN XML if it has the fields."""
    folder, manifest = drafts.export(actor(user), id_, out.resolve())
    lacks = f"\nFor FinCEN it would need {'; '.join(manifest.fincen_lacks)}." if manifest.fincen_lacks else ""
    answer(as_json, {"folder": str(folder), **manifest.model_dump(mode="json")}, f"{id_} is in {folder}.{lacks}")


def batch(
    ids: Annotated[list[str], typer.Argument(metavar="DRAFT…")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .xml.")],
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Put exported reports into one FinCEN batch."""
    write_new(out, drafts.fincen_batch(actor(user), ids))
    answer(as_json, {"file": str(out)}, f"The batch is in {out}.")


def _row(one: DraftSummary) -> dict[str, str]:
    return {
        "draft": one.id,
        "account": one.case.holder.account_id,
        "rules": " ".join(one.case.matches),
        "state": one.state,
    }


def _lines(rows: list[dict[str, str]]) -> str:
    return "\n".join(listing(rows))
