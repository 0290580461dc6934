"""Turns an approved run into editions: all of them, or none."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path

from bythebook.compute.rounding import Filed
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.core.record import Record, Sha256, Stored
from bythebook.filing.editions.edition import Edition, add_edition, editions_by
from bythebook.filing.lineage_events import emitter_of
from bythebook.filing.records import Reviewed
from bythebook.filing.reports.cells import cells_csv
from bythebook.filing.reports.gathering import review_of, write_report
from bythebook.filing.reports.official import Blank, FilledWorkbook
from bythebook.filing.reports.page import render, render_statement
from bythebook.filing.reports.resubmission import differences_csv
from bythebook.filing.reports.workbook import form_workbook
from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import unproved_approvals, verified_digest
from bythebook.filing.states import Step
from bythebook.harness.approval import ApprovalChain
from bythebook.harness.journal import Act, Entry, attempt
from bythebook.harness.losses import Losses
from bythebook.harness.releasing import MANIFEST, DoNotSend, publish, stage
from bythebook.harness.seals import Seals
from bythebook.store.durable import whole, writing
from bythebook.store.shared import upload

REPORT = "report.html"
RELEASE = "release"


class Signature(Record):
    by: str
    deputy_of: str | None
    at: datetime
    comment: str


class Signed(Record):
    form: str
    period: Period
    number: int
    signatures: tuple[Signature, ...]


class EditionManifest(Stored):
    run: str
    entity: str
    period: Period
    digest: Sha256
    test_project: bool
    maker: str
    editions: tuple[Signed, ...]
    retain_until: date
    files: dict[str, Sha256]
    journal_head: Sha256
    """Of the journal as it stood when the release was verified."""
    marked_as_test: bool = False
    """Whether its folder's name and its files say that it is a test."""


def release_to(run: Run, url: str | None, actor: str) -> str:
    """Where there is no folder of one's own: into the store alone, or to a URL too. Returns the folder's name."""
    with run.files.scratch() as scratch:
        folder = release(run, scratch, actor)
        # The manifest goes last, so a folder that has one is whole.
        for path in sorted(folder.iterdir(), key=lambda path: path.name == MANIFEST) if url else ():
            upload(path, f"{(url or '').rstrip('/')}/{folder.name}/{path.name}")
    return folder.name


def release(run: Run, out: Path, actor: str) -> Path:
    """Returns the editions' folder. Releasing again writes the same files, and makes no new edition."""
    seals = Seals(run.project)
    with attempt(run.journal, actor, RELEASE):
        earlier = run.journal.entries(Act.RELEASED)
        entry = earlier[0] if earlier else _make_editions(run, actor)
        if not earlier:
            seals.seal(run.journal)
        # Copied before the commit and renamed after it: a folder that cannot be written releases nothing,
        # and no file is ever seen without its record.
        manifest = run.journal.record(entry, EditionManifest)
        staged = stage(run.journal, manifest, manifest.files, out)
    target = publish(run.journal, staged, out / folder_name(run))
    seals.copy_out(run.journal)
    if not earlier:
        emitter = emitter_of(run)
        emitter.started(RELEASE)
        emitter.finished(entry, RELEASE)
    write_report(run, (target / REPORT).read_text("utf-8"))
    return target


def folder_name(run: Run) -> str:
    """The name of a released run's folder. It ends in whatever must keep any of its editions from being sent."""
    manifest, editions = run.journal.record(run.journal.entries(Act.RELEASED)[0], EditionManifest), editions_by(run)
    words = [manifest.entity, str(manifest.period), manifest.run]
    for label in DoNotSend:
        forms = [edition.form for edition in editions if label in edition.labels]
        if forms and (label is not DoNotSend.TEST or manifest.marked_as_test):
            words.append(label.name if len(forms) == len(editions) else f"PARTLY-{label.name}")
    return "_".join(words)


def fill(run: Run, form: str, blank: Path, out: Path) -> dict[str, str]:
    """Returns the formulas that were replaced. Only an edition goes into the workbook that the regulator accepts."""
    edition = next((edition for edition in editions_by(run) if edition.form == form), None)
    if edition is None:
        raise Refused("{run} has released no edition of {form}.", run=run.id, form=form)
    filled = _filled(edition, blank, str(blank))
    with writing(out), whole(out, is_new=True) as pending:
        pending.write_bytes(filled.content)
    return {str(cell): formula for cell, formula in filled.replaced.items()}


def _filled(edition: Edition, blank: Path, name: str) -> FilledWorkbook:
    run, notice = edition.run, " · ".join(edition.run.plan.entity.caption(label.text) for label in edition.labels)
    return Blank.open(blank, name, run.forms[edition.form]).fill(run.record(Step.ROUND, Filed).by_cell(), notice)


def _make_editions(run: Run, actor: str) -> Entry:
    Losses(run.project).require_none()
    digest = verified_digest(run)
    # Anyone who may edit the DAG can mark the sign-off task successful, so only our own record counts.
    signoff = run.signoff(digest)
    signoff.verify()
    for doubt in unproved_approvals(run):
        raise Refused("In production, {doubt}. Make it again, and approve it with a login or a key.", doubt=doubt)
    editions = [add_edition(run, form) for form in run.issuing]
    files = {name: run.files.put_bytes(content) for name, content in _contents(run, digest, editions)}
    manifest = EditionManifest(
        run=run.id,
        entity=run.request.entity,
        period=run.request.period,
        digest=digest,
        test_project=run.plan.is_test,
        maker=run.maker,
        editions=tuple(signed(edition, signoff.lines[edition.form]) for edition in editions),
        retain_until=retained_until(datetime.now(UTC), run.project.settings.retention_years),
        files=files,
        journal_head=run.journal.head(),
        marked_as_test=run.plan.is_test,
    )
    return run.journal.append(
        actor,
        Act.RELEASED,
        subject=digest,
        record=run.files.put_record(manifest),
        inputs=run.hashes(Step.ROUND) | {"report": run.record(Step.REVIEW, Reviewed).report},
        outputs={f"editions/{name}": content for name, content in files.items()},
    )


def retained_until(released: datetime, years: int) -> date:
    """Years are counted from the end of the year of release."""
    return date(released.year + years, 12, 31)


def signed(edition: Edition, line: ApprovalChain) -> Signed:
    signatures = (Signature(by=e.actor, deputy_of=of, at=e.at, comment=e.text) for e, of in line.signatures())
    return Signed(form=edition.form, period=edition.period, number=edition.number, signatures=tuple(signatures))


def _contents(run: Run, digest: str, editions: list[Edition]) -> Iterator[tuple[str, bytes]]:
    review = review_of(run, digest, {edition.form: edition.number for edition in editions})
    is_test, pages = run.plan.is_test, {page.form.form: page for page in review.forms}
    for edition in editions:
        name, page = edition.form, pages[edition.form]
        blank = run.plan.workbooks.get(name)
        workbook = _filled(edition, run.files.path(blank), name).content if blank else form_workbook(review, page)
        yield f"{name}.xlsx", workbook
        figures = (review.figures[cell] for cell in page.form.cells)
        yield f"{name}.csv", cells_csv(figures, review.filed, is_test=is_test).encode()
    if review.resubmission:
        yield "resubmission.html", render_statement(review).encode()
        yield "differences.csv", differences_csv(review.resubmission, is_test=is_test).encode()
    yield REPORT, render(review).encode()
