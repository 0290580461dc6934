"""A signed report as files: a document, a page, its evidence, and FinCEN's XML where the case has the fields."""

import io
from collections.abc import Iterator, Sequence

from bythebook.casework.sar import fincen
from bythebook.casework.sar.cases import Case, Transaction
from bythebook.casework.sar.drafts import Draft, ReportManifest
from bythebook.core import Refused, tr
from bythebook.harness.events import Rejected, Released
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.harness.workflows.states import State
from bythebook.pages.host import Host
from bythebook.pages.narratives import READING
from bythebook.pages.tables import as_csv, marked_as_test
from bythebook.pages.terminal import printable
from bythebook.rulebook.entities import SAR

TITLE = tr("Suspicious activity report")
TEST = tr("A test project: not to be filed")
EVIDENCE = tr("The evidence")
HEADINGS = {
    "transaction_id": tr("Transaction"),
    "posted_on": tr("Date"),
    "payer": tr("Payer"),
    "payee": tr("Payee"),
    "amount": tr("Amount"),
    "currency": tr("Currency"),
    "channel": tr("Channel"),
}
_MOST_ROWS = 500
"""The document shows this many transactions, as the page does. The CSV has them all."""


def page(draft: Draft, state: State | None = None) -> str:
    return Host().render(
        "bythebook.casework",
        "draft.html",
        draft=draft,
        case=draft.case,
        offer=draft.offer,
        state=state or draft.state,
        obstacles=[] if state else draft.open_obstacles(),
        overlaps=draft.overlaps(),
        no_fincen=fincen.absence(draft.case, draft.offer.in_force),
        line=draft.signoff.chains[SAR],
        rejections=draft.journal.events(Rejected),
        words={"title": TITLE, "test": TEST},
    )


def batch(drafts: Sequence[Draft]) -> bytes:
    """Makes one FinCEN batch of reports that have each been exported."""
    if not drafts:
        raise Refused("Choose the exported reports that the batch is to hold.")
    for draft in drafts:
        if draft.manifest is None:
            raise Refused("{draft} has not been exported.", draft=draft.id)
        if draft.manifest.digest != draft.digest:
            raise Refused("{draft} has changed since it was exported.", draft=draft.id)
    return fincen.batch({one.id: (one.case, one.offer.in_force) for one in drafts}, drafts[0].case.entity.today)


def folder_name(draft: Draft) -> str:
    suffix = f"_{DoNotSend.TEST.name}" if draft.manifest and draft.manifest.marked_as_test else ""
    return f"{draft.case.entity.id}_{SAR}_{draft.id}{suffix}"


def make_report(draft: Draft) -> Released:
    case, signoff, files = draft.case, draft.signoff, draft.files
    today, lacks = case.entity.today, tuple(need.en for need in fincen.lacking(case, draft.offer.in_force))
    contents = dict(_contents(draft))
    if absence := fincen.absence(case, draft.offer.in_force):
        contents["NO_FINCEN_XML.txt"] = f"{draft.id}\n{absence.en}\n{absence.zh}\n".encode("utf-8-sig")
    else:
        contents["fincen.xml"] = fincen.batch({draft.id: (case, draft.offer.in_force)}, today)
    manifest = ReportManifest(
        draft=draft.id,
        digest=signoff.digest,
        test_project=case.is_test,
        maker=draft.maker,
        signers=tuple(entry.actor for entry in signoff.chains[SAR].signed),
        written_by=draft.offer.in_force.written_by,
        filed_on=today,
        files={name: files.put_bytes(content) for name, content in contents.items()},
        fincen_lacks=lacks,
        marked_as_test=case.is_test,
    )
    return Released(digest=signoff.digest, manifest=files.put_record(manifest), outputs=manifest.files)


def _contents(draft: Draft) -> Iterator[tuple[str, bytes]]:
    yield "report.docx", _document(draft)
    yield "report.html", page(draft, state=State.RELEASED).encode()
    rows = list(_table(draft.case))
    yield "transactions.csv", as_csv(marked_as_test(rows) if draft.case.is_test else rows).encode("utf-8-sig")


def _table(case: Case) -> Iterator[list[str]]:
    yield [*Transaction.model_fields, "rules"]
    met = {rule: set(match.transactions) for rule, match in case.matches.items()}
    for one in case.transactions:
        rules = " ".join(rule for rule, ids in met.items() if one.transaction_id in ids)
        yield [*(value or "" for value in one.model_dump(mode="json").values()), rules]


def _document(draft: Draft) -> bytes:
    import docx
    from docx.shared import Pt

    case, offer, document = draft.case, draft.offer, docx.Document()
    said, narrative = case.language.of, offer.in_force
    document.core_properties.author, document.core_properties.comments = printable(said(case.entity.name)), ""
    document.add_heading(said(TITLE), 0)
    notice = [said(TEST)] if case.is_test else []
    lines = [f"{said(case.entity.name)} · {case.period} · {draft.id}", *notice, said(offer.byline)]
    signed = said(tr("Signed by"))
    lines += [f"{signed}: {entry.actor}, {entry.at:%Y-%m-%d %H:%M} UTC" for entry in draft.signoff.chains[SAR].signed]
    document.add_paragraph("\n".join(map(printable, [*lines, draft.digest]))).runs[0].font.size = Pt(9)
    reading = [(said(READING), narrative.reading)] if narrative.reading else []
    for title, text in [*((one.title, one.text) for one in narrative.paragraphs), *reading]:
        document.add_heading(title, 2)
        document.add_paragraph(printable(text))
    shown = case.transactions[:_MOST_ROWS]
    document.add_heading(f"{said(EVIDENCE)} ({len(shown):,} / {len(case.transactions):,})", 2)
    table = document.add_table(0, len(HEADINGS), "Light List")
    rows = ([printable(str(getattr(one, name) or "")) for name in HEADINGS] for one in shown)
    for row in [list(map(said, HEADINGS.values())), *rows]:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.paragraphs[0].add_run(text).font.size = Pt(8)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()
