"""Which of the tables that a run would read have not been delivered yet."""

import os
import time
from collections.abc import Collection

from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import table_of
from bythebook.core import Stop
from bythebook.filing.opening.form_selection import FormSelection
from bythebook.filing.opening.run_forms import RunForms
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.records import Request
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.tables.deliveries import WAREHOUSE, open_warehouse, warehouse_queries
from bythebook.filing.tables.uploads import UPLOAD
from bythebook.intake.files.listing import as_text_name, listing
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.snapshot import stated_measures
from bythebook.intake.totals.flag_files import MISSING_FLAG
from bythebook.rulebook.project import Project
from bythebook.rulebook.sources import UNDECLARED, declarations_in, load_sources
from bythebook.rulebook.tables import Table
from bythebook.store.files import Files
from bythebook.store.places import FilePlace

_PASSING = ("missing-part", "unfinished-write", "wrong-date", MISSING_FLAG)
"""A delivery that is still arriving, or is still the last period's, breaks these rules."""


def tables_to_come(project: Project, request: Request, quiet_seconds: float) -> list[str]:
    """A file that was written in the last `quiet_seconds` may still be coming, and so is awaited too."""
    tables = _needed(project, request)
    if request.data.startswith(UPLOAD):
        return []
    if request.data == WAREHOUSE:
        queries = warehouse_queries(project, [table.table for table in tables])
        with open_warehouse(project, request) as source:
            needing_rows = (table.table for table in tables if table.table in queries and not table.may_be_empty)
            return [name for name in needing_rows if not source.has_rows(queries[name])]
    sources = load_sources(project.root)
    declared = declarations_in(sources)
    namings = [TableNames(one, project.settings.names, declared=declared.get(one.table, UNDECLARED)) for one in tables]
    folder, needed = project.place(request.data), [table.table for table in tables]
    # Other folders may be vast or locked, and the sensor asks again and again.
    is_wanted = Catalog({}, needed, project.settings.names).table_of
    others = (as_text_name(os.fsencode(name)) for name, info in folder.children() if info["type"] == "directory")
    listed = listing(folder, {name for name in others if not is_wanted(name)})
    catalog = Catalog(listed, needed, project.settings.names, request.period)
    awaited = [naming.table.table for naming in namings if not _has_come(catalog, naming, quiet_seconds)]
    if awaited == [CONTROLS.table] and not catalog.delivered_for(namings[-1]):
        wanted = ((naming, sources[name].controls) for naming in namings if (name := naming.table.table) in sources)
        if all(not measures or _states(catalog, naming, measures, project.store.files) for naming, measures in wanted):
            return []
    return awaited


def _states(catalog: Catalog, naming: TableNames, measures: Collection[str], files: Files) -> bool:
    """Whether the table's own files or flags may give those totals, so that no file of control totals need come.

    Files that do not are read once, and not at each poke.
    """
    try:
        if not (found := catalog.files_of(naming)):
            return True
        states = [(file.place.path, file.size, file.place.modified()) for file in found.files.values()]
        lacking = files.marker(repr((states, naming.declared, measures)))
        if not lacking.exists() and stated_measures(found, naming, files) >= set(measures):
            return True
    except Stop:
        return True
    lacking.touch()
    return False


def _has_come(catalog: Catalog, naming: TableNames, quiet_seconds: float) -> bool:
    """Files that no wait will mend have come too, so that the run says what is wrong with them."""
    try:
        catalog.files_of(naming)
    except Stop as stop:
        if any(finding.rule in _PASSING for finding in stop.findings):
            return False
    files = [catalog.listed[name] for name in catalog.delivered_for(naming)]
    return bool(files) and all(_is_settled(file.place, quiet_seconds) for file in files if file.is_file)


def _is_settled(file: FilePlace, quiet_seconds: float) -> bool:
    modified = file.modified()
    return modified is not None and time.time() - modified.timestamp() >= quiet_seconds


def _needed(project: Project, request: Request) -> list[Table]:
    rules = Rules(project, project.entity(request.entity), request.period)
    selection = FormSelection.of(rules)
    wanted = RunForms.of(rules, selection, request).computed
    inputs = Inputs.of(rules, (selection.computes[form] for form in wanted))
    tables = [table_of(inputs.suites[name]) for name in inputs.delivered]
    if any(source.controls for name, source in load_sources(project.root).items() if name in inputs.delivered):
        tables.append(CONTROLS)
    return tables
