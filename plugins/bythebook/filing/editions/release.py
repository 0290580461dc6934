"""Turns an approved run into editions: all of them, or none."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from bythebook.core import Refused
from bythebook.filing.editions.edition import Edition, add_edition, editions_by
from bythebook.filing.editions.manifest import REPORT, EditionManifest, retained_until, signed
from bythebook.filing.records import Reviewed
from bythebook.filing.reports.cells import cells_csv
from bythebook.filing.reports.gathering import review_of
from bythebook.filing.reports.heading import FormHeading
from bythebook.filing.reports.official import BlankWorkbook, FilledWorkbook
from bythebook.filing.reports.page import render, render_statement
from bythebook.filing.reports.resubmission import differences_csv
from bythebook.filing.reports.workbook import form_workbook
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.events import Released
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.store.durable import whole, writing


def folder_name(run: Run) -> str:
    """The name of a released run's folder. It ends in whatever must keep any of its editions from being sent."""
    manifest, editions = run.manifest, editions_by(run)
    assert manifest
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
    if out.suffix.lower() == ".xls":
        raise Refused("The filled workbook is an .xlsx, even where the blank is not. Name it {name}x.", name=out)
    filled = _filled(edition, _heading(run, form), blank, blank.name)
    with writing(out), whole(out, is_new=True) as pending:
        pending.write_bytes(filled.content)
    return {str(cell): formula for cell, formula in filled.replaced.items()}


def _heading(run: Run, form: str) -> FormHeading:
    plan = run.plan
    return FormHeading.of(plan.entity, run.forms[form], plan.periods[form], run.maker, run.signoff.chains[form])


def _filled(edition: Edition, heading: FormHeading, blank: Path, name: str) -> FilledWorkbook:
    run, notice = edition.run, " · ".join(edition.run.plan.entity.caption(label.text) for label in edition.labels)
    return BlankWorkbook.open(blank, name, run.forms[edition.form]).fill(run.as_filed, heading, notice)


def make_editions(run: Run) -> Released:
    digest, chains = run.digest, run.signoff.chains
    editions = [add_edition(run, form) for form in run.issuing]
    files = {name: run.files.put_bytes(content) for name, content in _contents(run, digest, editions)}
    manifest = EditionManifest(
        run=run.id,
        entity=run.request.entity,
        period=run.request.period,
        digest=digest,
        test_project=run.plan.is_test,
        maker=run.maker,
        editions=tuple(signed(one.form, one.period, one.number, chains[one.form]) for one in editions),
        retain_until=retained_until(datetime.now(UTC), run.project.settings.retention_years),
        files=files,
        journal_head=run.journal.head(),
        marked_as_test=run.plan.is_test,
    )
    return Released(
        digest=digest,
        manifest=run.files.put_record(manifest),
        inputs=run.hashes(Step.ROUND) | {"report": run.record(Step.REVIEW, Reviewed).report},
        outputs={f"editions/{name}": content for name, content in files.items()},
    )


def _contents(run: Run, digest: str, editions: list[Edition]) -> Iterator[tuple[str, bytes]]:
    review = review_of(run, digest, {edition.form: edition.number for edition in editions})
    is_test, pages = run.plan.is_test, {page.form.form: page for page in review.forms}
    figures = run.figures.by_cell()
    for edition in editions:
        name, page = edition.form, pages[edition.form]
        if blank := run.plan.workbooks.get(name):
            yield f"{name}.xlsx", _filled(edition, _heading(run, name), run.files.path(blank), name).content
        else:
            yield f"{name}.xlsx", form_workbook(review, page, _heading(run, name), run.as_filed)
        own = (figures[cell] for cell in page.form.filed_cells)
        yield f"{name}.csv", cells_csv(own, run.filed, is_test=is_test).encode()
    if review.resubmission:
        yield "resubmission.html", render_statement(review).encode()
        yield "differences.csv", differences_csv(review.resubmission, is_test=is_test).encode()
    yield REPORT, render(review).encode()
