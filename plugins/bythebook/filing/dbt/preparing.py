"""Copies the chosen tables to a database, builds the models on them once, and points dbt_project/ at it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.compute.dbt import PROJECT, Workspace
from bythebook.core import Refused, Text, sentences, tr
from bythebook.engine.engine import Engine, identifier
from bythebook.filing.dbt.folder import DbtFolder
from bythebook.filing.dbt.forms import load_figures
from bythebook.filing.dbt.properties import SOURCES_FILE, Exposure, GeneratedFiles
from bythebook.filing.dbt.selection import DbtSelection
from bythebook.rulebook.dbt_folder import GENERATED


@dataclass(frozen=True)
class DbtSetup:
    folder: Path
    subject: str
    """This says whose tables they are."""
    tables: Sequence[str]
    forms: Sequence[str]
    masked: Sequence[str]
    """Each is `table.column`."""
    left_out: Mapping[str, Text]
    """The reason, by form."""
    failed: Mapping[str, str]
    """dbt's error, by model."""
    own_profiles: Path | None
    """A person's own profiles.yml has just been moved here."""


def prepare(
    folder: DbtFolder, selection: DbtSelection, subject: str, scratch: Path, exposures: Sequence[Exposure] = ()
) -> DbtSetup:
    """Whatever can be refused is refused before the last run's files are taken away."""
    if not selection.tables or not selection.models:
        reasons = (tr("{form}: {reason}", form=form, reason=reason) for form, reason in selection.left_out.items())
        raise Refused("dbt would have nothing to build. {reasons}", reasons=sentences(reasons))
    generated = GeneratedFiles(selection, subject, exposures)
    files = generated.by_name()
    folder.profile_for({})
    folder.begin()
    engine = _database(folder.database_folder, selection)
    target = {"type": "duckdb", "path": str(engine.database), "threads": 2, "config_options": engine.config}
    own_profiles = folder.write(files, generated.disabled, folder.profile_for(target))
    return DbtSetup(
        folder=folder.path,
        subject=subject,
        tables=list(selection.tables),
        forms=list(selection.forms),
        masked=[f"{name}.{column}" for name, copy in selection.tables.items() for column in copy.hidden],
        left_out=selection.left_out,
        failed=_build(selection, files, generated.disabled, engine, scratch),
        own_profiles=own_profiles,
    )


def _database(folder: Path, selection: DbtSelection) -> Engine:
    run = selection.run
    engine = Engine(folder, run.request.period, selection.constants)
    engine.execute(*(f"create table {identifier(name)} as {copy.query}" for name, copy in selection.tables.items()))
    if selection.forms:
        load_figures(engine, (one.form for one in selection.forms.values()), selection.figures, run.plan.entity)
    return engine


def _build(
    selection: DbtSelection, generated: Mapping[str, str], disabled: Sequence[str], engine: Engine, scratch: Path
) -> dict[str, str]:
    """With the models built, `dbt show` and `dbt test` work before any `dbt build`. Returns each model's error."""
    passed_over = {f"{PROJECT}/{path}" for path in disabled}
    files = {path: text for path, text in selection.project.files.items() if path not in passed_over}
    files |= {f"{PROJECT}/{GENERATED}/{name}": text for name, text in generated.items() if name != SOURCES_FILE}
    built = Workspace(scratch / "build", files, engine).build(["fqn:*"])
    return {node.name: node.error for node in built if node.error}
