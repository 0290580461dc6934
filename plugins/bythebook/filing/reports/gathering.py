"""Gathers a run's review for a reader, and keeps current the copy of its report that people open."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bythebook.core import Period, Refused
from bythebook.filing.editions.edition import editions_by
from bythebook.filing.editions.manifest import REPORT
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.page import render
from bythebook.filing.reports.review import Review, mark_of
from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import obstacles
from bythebook.harness.approval import Obstacle
from bythebook.harness.journal import one_reading
from bythebook.rulebook.project import Project

_BLOCKED = '<body class="blocked">'


def review_of(run: Run, digest: str, editions: Mapping[str, int]) -> Review:
    """The signers' review, from the run's own records alone."""
    return Review(Viewer.for_signers(run), digest, editions)


def review_for(viewer: Viewer, found: Sequence[Obstacle] | None = None) -> Review:
    """One reader's review of the run as it stands now. `found` are its obstacles, where the caller has them already."""
    run, editions = viewer.run, editions_by(viewer.run)
    return Review(
        viewer,
        run.digest,
        {edition.form: edition.number for edition in editions},
        obstacles=list(obstacles(run, verify_rounding=False)) if found is None else found,
        labels={edition.form: edition.labels for edition in editions},
        to_sign=run.digest_to_sign,
    )


@one_reading()
def write_report(run: Run, html: str | None = None, *, always: bool = False) -> None:
    """The copy is written again whenever somebody acts on the run, or asks how it stands.

    With a shared store, that would be on whichever machine acted last, so there it is written only when asked for.
    """
    if run.project.settings.store and not always:
        return
    html = html or render(review_for(Viewer.for_signers(run)))
    run.files.publish(run.report_path, html.encode())


def update_report(run: Run, found: Sequence[Obstacle], *, always: bool = False) -> None:
    """Writes the copy again only if it gives other obstacles than those."""
    if run.project.settings.store and not always:
        return
    path = run.report_path
    if run.project.settings.store or not path.exists() or mark_of(found) not in path.read_text("utf-8"):
        write_report(run, render(review_for(Viewer.for_signers(run), found)), always=always)


@one_reading()
def report_obstacles(run: Run) -> list[Obstacle]:
    """Writes the copy of a run that has just finished, and returns the obstacles that it gives."""
    found = list(obstacles(run))
    if not run.project.settings.store:
        write_report(run, render(review_for(Viewer.for_signers(run), found)))
    withdraw_reports(run.project, run.request.entity, run.request.period, but=run.id)
    return found


def refresh_reports(run: Run, is_changed: bool) -> None:
    """Writes again a run's own page after an act on it, and those of the period's other runs, which it may overtake."""
    if is_changed:
        manifest = run.manifest
        write_report(run, run.files.path(manifest.files[REPORT]).read_text("utf-8") if manifest else None)
    withdraw_reports(run.project, run.request.entity, run.request.period, but=run.id if is_changed else "")


@one_reading()
def withdraw_reports(project: Project, entity: str, period: Period, but: str = "") -> None:
    """An act may have overtaken the period's open runs, and then no page may go on inviting a signature."""
    if project.settings.store:
        return
    for run in Run.closing(project, entity, period):
        with suppress(Refused, FileNotFoundError):
            if run.id != but and run.closed() is None and _BLOCKED not in run.report_path.read_text("utf-8"):
                update_report(run, list(obstacles(run, ask_warehouse=False)))
