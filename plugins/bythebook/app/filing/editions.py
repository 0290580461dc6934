"""What an entity has filed: its editions, their files, and what becomes of them."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.filing.steps import Lineage
from bythebook.core import Period, Refused
from bythebook.filing.editions import edition as editions, release as releasing, restoring, retention
from bythebook.filing.editions.edition import Edition as Edition, Mark as Mark
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.gathering import withdraw_reports
from bythebook.filing.run import Run
from bythebook.harness.events import Released
from bythebook.harness.workflows.file_runs import keep


def released_by(actor: Actor, run_id: str) -> list[Edition]:
    """The editions that a run has released. A run of another workflow has none."""
    _, run = workflows.find(actor, run_id, "release")
    return editions.editions_by(run) if isinstance(run, Run) else []


def lineage(actor: Actor, run_id: str) -> Lineage:
    """The datasets that a run's release read and wrote."""
    run = Run.find(actor.project, run_id)
    return Lineage.of(run, run.journal.events(Released)[0])


def listed(actor: Actor, entity: str | None = None, period: Period | None = None) -> list[Edition]:
    """Lists the editions by period. The list holds no figure, so it needs no name; a name narrows it to their forms."""
    found = editions.all_editions(actor.project.store, actor.project.entity(entity).id)
    found = [one for one in found if period is None or one.period.end == period.end]
    return [one for one in found if not actor.claimed or actor.reader.sees(one.form)]


def file(actor: Actor, run_id: str, name: str) -> tuple[str, bytes]:
    """One released file: the name to give it out under, and its content. One that is of no form takes them all."""
    run = Run.find(actor.project, run_id)
    files, form = run.manifest.files if run.manifest else {}, name.rpartition(".")[0]
    edition = next((one for one in editions.editions_by(run) if one.form == form), None)
    if name not in files:
        raise Refused("{run} has released no {name}.", run=run.id, name=name)
    if edition is None:
        folder, contents = workflows.released_folder(actor, run.id)
        return f"{folder}_{name}", contents[name]
    _require_whole(actor, run, form, f"download {run.id}")
    return edition.file_name(Path(name).suffix), run.files.path(files[name]).read_bytes()


def fill(actor: Actor, run_id: str, form: str, blank: Path, out: Path) -> tuple[Edition, Mapping[str, str]]:
    """Fills a copy of the regulator's workbook with a released form. Also returns the formulas that gave way."""
    run = Run.find(actor.project, run_id)
    _require_whole(actor, run, form, f"fill {run.id}")
    replaced = releasing.fill(run, form, blank, out)
    return next(one for one in editions.editions_by(run) if one.form == form), replaced


def _require_whole(actor: Actor, run: Run, form: str, what: str) -> None:
    actor.require_forms([form], what)
    if run.manifest:
        Viewer(run, actor.reader).require_texts([form], what)


def mark(
    actor: Actor, run_id: str, to: Mark, forms: Sequence[str], receipts: Sequence[Path], comment: str
) -> list[Edition]:
    """Records what the regulator has made of those editions."""
    name, run = actor.acting(), Run.find(actor.project, run_id)
    actor.require_forms(forms or [one.form for one in editions.editions_by(run)], f"mark {run.id}")
    marked = editions.mark(run, forms, to, keep(actor.project, receipts), comment, name)
    withdraw_reports(actor.project, run.request.entity, run.request.period)
    return marked


def declare_lost(actor: Actor, id_: str, sent: Path | None, reason: str, *, unsent: bool) -> restoring.DeclaredLoss:
    """Records that what was sealed for that id is gone, as after a restore. `sent` is the folder that it released."""
    name = actor.acting(Duty.APPROVE)
    actor.require_all_forms(f"lost {id_}")
    return restoring.declare_lost(actor.project, id_, sent, reason, name, unsent=unsent)


def prune(actor: Actor, idle_days: int, *, expired: bool, dry_run: bool) -> retention.Pruned:
    name = actor.acting()
    actor.require_all_forms("prune")
    return retention.prune(actor.project, datetime.now(UTC), idle_days, None if dry_run else name, expired=expired)
