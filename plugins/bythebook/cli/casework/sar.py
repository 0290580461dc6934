"""Commands on suspicious-activity reports."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import workflows
from bythebook.app.casework import sar
from bythebook.app.casework.sar import DraftDetail, DraftSummary, Overlap, ScreeningStatus
from bythebook.app.filing import runs
from bythebook.app.filing.states import State
from bythebook.app.languages import Language
from bythebook.app.showing import findings_text, printable, write_new
from bythebook.cli.casework.common import listing, obstacle_lines
from bythebook.cli.common import (
    REFUSED,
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


def describe_screening(found: ScreeningStatus) -> None:
    if found.is_repeat:
        note(f"Nothing has changed since the same request made {found.id}, so there is no new screening.")
    data = {
        "screening": found.id,
        "state": found.state,
        "findings": [{"id": finding.id, **finding.model_dump(mode="json")} for finding in found.findings],
        "hits": [hit.model_dump(mode="json") for hit in found.hits],
    }
    lines = [printable(f"{hit.account}  {hit.rule:14}{len(hit.transactions):>6,} transactions") for hit in found.hits]
    last = f"{found.id} is {found.state}, with {len(found.hits):,} hits."
    answer(data, "\n".join([*findings_text(found.findings, (), {}), *lines, last]))
    if found.state is State.STOPPED:
        raise typer.Exit(REFUSED)


def screen(period: PeriodOption, user: User, data: Data = None, entity: EntityOption = None) -> None:
    """Put a period's transactions to the rules."""
    maker = actor(user)
    request = runs.request(maker, period, entity=entity, data=data, start=Path.cwd(), spans_period=True)
    describe_screening(sar.screen(maker, request, note))


def draft(
    screening: Annotated[str, typer.Argument(metavar="SCREENING", help="Such as s-0001.")],
    user: User,
    account: Annotated[list[str] | None, typer.Option("--account", help="Only this one. May be repeated.")] = None,
    language: LanguageOption = Language.ZH,
) -> None:
    """Draft a report on each account in which a screening found something."""
    drafts = sar.draft(actor(user), screening, language, account or ())
    if kept := [one.id for one in drafts if one.screening != screening or one.case.language is not language]:
        note(f"These accounts' cases are unchanged, so they keep their drafts or decisions: {' '.join(kept)}.")
    rows = list(map(_row, drafts))
    answer({"drafts": rows}, _lines(rows) or f"{screening} found nothing.")


def list_(user: MaybeUser = None) -> None:
    """List the screenings and the drafts."""
    found = sar.listed(actor(user))
    screened = [{"screening": one.id, "period": str(one.period), "state": one.state} for one in found]
    in_order = sorted(
        (own for one in found for own in one.drafts if own.screening == one.id), key=lambda own: (len(own.id), own.id)
    )
    rows = list(map(_row, in_order))
    answer({"screenings": screened, "drafts": rows}, _lines([*screened, *rows]) or "Nothing yet.")


def show(
    id_: EitherId,
    page: Annotated[Path | None, typer.Option("--page", metavar="FILE", help="Write a draft as a new .html.")] = None,
    user: MaybeUser = None,
) -> None:
    """Show a screening's hits, or a draft's text with any that a model offers."""
    reader = actor(user)
    if workflows.kind_of(reader, id_) == "screening":
        if page:
            raise typer.BadParameter("Only a draft has a --page.")
        describe_screening(sar.status(reader, id_))
        return
    found = sar.detail(reader, id_)
    if page:
        write_new(page, sar.page(reader, id_).encode())
    row = _row(found.summary)
    data = {
        **row,
        "digest": found.digest,
        "obstacles": list(map(obstacle_data, found.obstacles)),
        **_notices(found),
        **found.offer.data(),
        "case": found.summary.case.model_dump(mode="json"),
    }
    text = found.offer.text(f"bythebook sar accept {found.summary.id}")
    lines = [text, "", _lines([row]), f"digest  {found.digest}", *_notice_lines(found)]
    answer(data, "\n".join([*lines, *obstacle_lines(found.obstacles)]))


def accept(id_: DraftId, user: User, digest: Shown = None) -> None:
    """Take the model's text in place of the template's."""
    sar.accept(actor(user), id_, digest)
    found = sar.detail(actor(user), id_)
    answer({**_row(found.summary), "digest": found.digest}, f"The digest of {id_} is now {found.digest}.")


def explain(id_: DraftId, comment: Comment, user: User) -> None:
    """Say why a draft is filed although a signed report has some of its transactions."""
    sar.explain(actor(user), id_, comment)
    found = sar.detail(actor(user), id_)
    lines = [*_notice_lines(found), f"The digest of {id_} is now {found.digest}."]
    answer({**_row(found.summary), "digest": found.digest, **_notices(found)}, "\n".join(lines))


def approve(id_: DraftId, user: User, digest: Shown = None, comment: Comment = "") -> None:
    """Sign a draft's text and evidence, as someone other than its maker."""
    found = sar.detail(actor(user), id_)
    for line in _notice_lines(found):
        note(line)
    tell_decision(workflows.approve(actor(user), id_, digest, comment), _row(sar.summary(actor(user), id_)))


def reject(id_: DraftId, comment: Comment, user: User) -> None:
    """Decide not to file a draft, and say why."""
    tell_decision(workflows.reject(actor(user), id_, comment), _row(sar.summary(actor(user), id_)))


def export(id_: DraftId, out: Annotated[Path, typer.Option("--out", metavar="DIR")], user: User) -> None:
    """Write a signed report as a document, and as FinCEN XML if it has the fields."""
    folder, manifest = sar.export(actor(user), id_, out.resolve())
    needs = "; ".join(manifest.fincen_lacks)
    lacks = f"\nIt has no fincen.xml. For FinCEN it would need {needs}." if needs else ""
    answer({"folder": str(folder), **manifest.model_dump(mode="json")}, f"{id_} is in {folder}.{lacks}")


def batch(
    ids: Annotated[list[str], typer.Argument(metavar="DRAFT…")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .xml.")],
    user: MaybeUser = None,
) -> None:
    """Put exported reports into one FinCEN batch."""
    write_new(out, sar.fincen_batch(actor(user), ids))
    answer({"file": str(out)}, f"The batch is in {out}.")


def _row(one: DraftSummary) -> dict[str, str]:
    return {
        "draft": one.id,
        "account": one.case.holder.account_id,
        "rules": " ".join(one.case.matches),
        "state": one.state,
    }


def _notices(found: DraftDetail) -> dict[str, object]:
    no_fincen = found.no_fincen and found.no_fincen.model_dump(mode="json")
    return {"overlaps": list(map(_overlap_data, found.overlaps)), "no_fincen": no_fincen}


def _overlap_data(one: Overlap) -> dict[str, object]:
    return {
        "draft": one.draft,
        "state": one.state,
        "account": one.case.holder.account_id,
        "period": str(one.case.period),
        "transactions": list(one.transactions),
        "explanation": one.explanation and {"by": one.explanation.actor, "text": one.explanation.text},
    }


def _notice_lines(found: DraftDetail) -> list[str]:
    """What a signer must know, beyond the text."""
    lines = [found.no_fincen.en] if found.no_fincen else []
    for one in found.overlaps:
        lines += [one.message.en, f"  {one.case.holder.account_id}  {one.case.period}  {' '.join(one.transactions)}"]
        if said := one.explanation:
            lines.append(f"  {said.actor} explained: {said.text}")
        elif one.is_signed and found.summary.state is State.AWAITING_SIGNOFF:
            lines.append(f"  To file both: bythebook sar explain {found.summary.id} --comment WHY")
    return list(map(printable, lines))


def _lines(rows: list[dict[str, str]]) -> str:
    return "\n".join(listing(rows))
