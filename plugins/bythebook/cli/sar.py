"""Commands on suspicious-activity reports."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.casework.sar import audit as auditing
from bythebook.casework.sar import exporting
from bythebook.casework.sar.drafts import Draft, write_drafts
from bythebook.casework.sar.screening import Screening, require_cleared
from bythebook.cli.casework import listing, record_audit
from bythebook.cli.common import (
    REFUSED,
    AsJson,
    Comment,
    Data,
    EntityOption,
    LanguageOption,
    MaybeUser,
    PeriodOption,
    Shown,
    User,
    answer,
    note,
    project,
    write_new,
)
from bythebook.cli.filing import progress
from bythebook.filing.course import State
from bythebook.filing.deliveries import place_of
from bythebook.filing.records import Request
from bythebook.harness.access import Reader
from bythebook.llm.briefs import Language
from bythebook.reports.text import findings_text, printable
from bythebook.rulebook.policies import Duty

DraftId = Annotated[str, typer.Argument(metavar="DRAFT", help="Such as d-0002.")]
EitherId = Annotated[str, typer.Argument(metavar="SCREENING|DRAFT", help="Such as s-0001, or d-0002.")]


def screen(
    period: PeriodOption, user: User, data: Data = None, entity: EntityOption = None, as_json: AsJson = False
) -> None:
    """Put a period's transactions to the rules."""
    own = project().entity(entity)
    place = place_of(project(), own, period, data, Path.cwd())
    screen_request(Request(entity=own.id, period=period, data=place), user, as_json)


def screen_request(request: Request, user: str, as_json: bool) -> None:
    screening = Screening.open(project(), request, _cleared(user, "screen").acting(Duty.PREPARE))
    screening.advance(lambda entry: note(progress(entry)))
    _describe(screening, as_json)


def draft(
    screening: Annotated[str, typer.Argument(metavar="SCREENING", help="Such as s-0001.")],
    user: User,
    account: Annotated[list[str] | None, typer.Option("--account", help="Only this one. May be repeated.")] = None,
    language: LanguageOption = Language.ZH,
    as_json: AsJson = False,
) -> None:
    """Draft a report on each account in which a screening found something."""
    maker = _cleared(user, "draft").acting(Duty.PREPARE)
    rows = list(map(_row, write_drafts(Screening.find(project(), screening), maker, language, account or ())))
    answer(as_json, {"drafts": rows}, _lines(rows) or f"{screening} found nothing.")


def list_(user: MaybeUser = None, as_json: AsJson = False) -> None:
    """List the screenings and the drafts."""
    _cleared(user, "list")
    runs = [{"screening": s.id, "period": str(s.request.period), "state": s.state} for s in Screening.all(project())]
    rows = list(map(_row, Draft.all(project())))
    answer(as_json, {"screenings": runs, "drafts": rows}, _lines([*runs, *rows]) or "Nothing yet.")


def show(
    id_: EitherId,
    page: Annotated[Path | None, typer.Option("--page", metavar="FILE", help="Write a draft as a new .html.")] = None,
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Show a screening's hits, or a draft's text with any that a model offers."""
    found = _find(id_, user)
    if isinstance(found, Screening):
        _describe(found, as_json)
        return
    if page:
        write_new(page, exporting.page(found).encode())
    data = {**_row(found), "digest": found.digest, **found.offer.data(), "case": found.case.model_dump(mode="json")}
    text = found.offer.text(f"bythebook sar accept {found.id}")
    answer(as_json, data, f"{text}\n\n{_lines([_row(found)])}\ndigest  {found.digest}")


def accept(id_: DraftId, user: User, digest: Shown = None, as_json: AsJson = False) -> None:
    """Take the model's text in place of the template's."""
    actor = _cleared(user, "accept").acting(*Duty)
    (found := Draft.find(project(), id_)).accept(actor, digest)
    answer(as_json, {**_row(found), "digest": found.digest}, f"The digest of {found.id} is now {found.digest}.")


def approve(id_: DraftId, user: User, digest: Shown = None, comment: Comment = "", as_json: AsJson = False) -> None:
    """Sign a draft's text and evidence, as someone other than its maker."""
    actor = _cleared(user, "approve").acting(Duty.APPROVE)
    (found := Draft.find(project(), id_)).approve(actor, comment, digest)
    text = f"{actor} has approved {found.id}, digest {found.digest}. {found.signoff.waiting}"
    answer(as_json, {**_row(found), "digest": found.digest}, text)


def reject(id_: DraftId, comment: Comment, user: User, as_json: AsJson = False) -> None:
    """Decide not to file a draft, and say why."""
    actor = _cleared(user, "reject").acting(Duty.APPROVE)
    (found := Draft.find(project(), id_)).reject(actor, comment)
    answer(as_json, _row(found), f"{actor} has rejected {found.id}.")


def export(
    id_: DraftId, out: Annotated[Path, typer.Option("--out", metavar="DIR")], user: User, as_json: AsJson = False
) -> None:
    """Write a signed report as a document, and as FinCEN XML if it has the fields."""
    actor = _cleared(user, "export").acting(*Duty)
    folder, manifest = exporting.export(Draft.find(project(), id_), out, actor)
    lacks = f"\nFor FinCEN it would need {'; '.join(manifest.fincen_lacks)}." * bool(manifest.fincen_lacks)
    answer(as_json, {"folder": str(folder), **manifest.model_dump(mode="json")}, f"{id_} is in {folder}.{lacks}")


def batch(
    ids: Annotated[list[str], typer.Argument(metavar="DRAFT…")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .xml.")],
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Put exported reports into one FinCEN batch."""
    _cleared(user, "batch")
    write_new(out, exporting.batch([Draft.find(project(), id_) for id_ in ids]))
    answer(as_json, {"file": str(out)}, f"The batch is in {out}.")


def audit(id_: EitherId, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Verify a screening or a draft from its stored records. Exit 3 unless they are whole and lawful."""
    found = auditing.audit(_find(id_, user))
    record_audit(found, user, as_json)


def replay(id_: EitherId, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Make it again from the store alone, with no model. Exit 3 unless it is the same."""
    differing = auditing.replay(_find(id_, user))
    text = f"{id_} differs: {'; '.join(differing)}." if differing else f"{id_} replays to what is recorded."
    answer(as_json, {"id": id_, "same": not differing, "differing": differing}, text)
    if differing:
        raise typer.Exit(REFUSED)


def _cleared(user: str | None, what: str) -> Reader:
    require_cleared(reader := Reader.named(project(), user), f"sar {what}")
    return reader


def _find(id_: str, user: str | None) -> Screening | Draft:
    _cleared(user, id_)
    return Screening.find(project(), id_) if id_.startswith("s-") else Draft.find(project(), id_)


def _describe(screening: Screening, as_json: bool) -> None:
    hits = screening.hits if screening.state in (State.SCREENED, State.REHEARSED) else ()
    data = {
        "screening": screening.id,
        "state": screening.state,
        "findings": [{"id": finding.id, **finding.model_dump(mode="json")} for finding in screening.findings],
        "hits": [hit.model_dump(mode="json") for hit in hits],
    }
    lines = [printable(f"{hit.account}  {hit.rule:14}{len(hit.transactions):>6,} transactions") for hit in hits]
    last = f"{screening.id} is {screening.state}, with {len(hits):,} hits."
    answer(as_json, data, "\n".join([*findings_text(screening.findings, (), {}), *lines, last]))
    if screening.is_stopped:
        raise typer.Exit(REFUSED)


def _row(one: Draft) -> dict[str, str]:
    return {
        "draft": one.id,
        "account": one.case.holder.account_id,
        "rules": " ".join(one.case.matches),
        "state": one.state,
    }


def _lines(rows: list[dict[str, str]]) -> str:
    return "\n".join(listing(rows))
