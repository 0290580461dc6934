"""The institution's own data: what is wrong with a folder, which rows offend, and what to fix upstream."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from bythebook.app.actors import Actor
from bythebook.app.filing.runs import viewer_of
from bythebook.checks.controls import CONTROLS
from bythebook.core import Finding, Frequency, Period, Refused, Regime, folded, red_lines
from bythebook.filing.changes import corrections_template as offending, upstream_fixes as fixing
from bythebook.filing.masking import HiddenColumns
from bythebook.filing.opening.expected_tables import deliverable_tables, expected_tables
from bythebook.filing.opening.sources import require_known
from bythebook.filing.reports.profile import TableDescription, described, masked, profile_text, wording_of
from bythebook.filing.reports.profile_drafts import names_draft, sources_draft
from bythebook.filing.rules_in_force import Rules
from bythebook.intake.profiling import tables as profiling
from bythebook.intake.profiling.folder import ProfiledFolder
from bythebook.intake.profiling.records import FolderProfile, TableProfile
from bythebook.intake.read_mode import ReadMode
from bythebook.pages.host import PageLanguage
from bythebook.rulebook.sources import Registration, declarations_in, load_sources
from bythebook.rulebook.tables import Table, load_tables, table_path


@dataclass(frozen=True)
class Profile:
    tables: Mapping[str, Any]
    """This is what is missing, unmapped or blank in each, as plain data."""
    unread: Sequence[str]
    text: str
    draft: str
    """This is the YAML of the names to add, and is empty if there is none to suggest."""
    sources_draft: str
    """This is the same for the declarations of the sources."""
    described: Mapping[str, TableDescription]


@dataclass(frozen=True)
class RowListing:
    header: Sequence[str]
    lines: Sequence[Mapping[str, str]]

    @property
    def rows(self) -> list[Sequence[str]]:
        """The header comes first."""
        return [self.header, *([line[name] for name in self.header] for line in self.lines)]


def profile(actor: Actor, folder: Path, period: Period | None = None, entity: str | None = None) -> Profile:
    """Without a period, today's rules apply, and the files' names may have any date."""
    project, chosen = actor.project, actor.project.entity(entity)
    reader = actor.lister if project.settings.access.roles else actor.reader
    rules = Rules(project, chosen, period or Period.containing(chosen.today, Frequency.MONTH))
    tables, sources = deliverable_tables(rules), load_sources(project.root)
    require_known(sources, {*tables, *load_tables(project.root)})
    found = _profiled(rules, folder, rules.period if period else None, tables, sources)
    hidden, say = HiddenColumns(reader, tables.values()), wording_of(Regime.named(chosen.regime))
    shown = {name: masked(one, hidden.hidden[name], hides_any=bool(hidden.names)) for name, one in found.tables.items()}
    drafts = names_draft(shown, tables, say), sources_draft(shown, tables, sources, say)
    text = profile_text(FolderProfile(shown, found.unread), tables, say, has_drafts=any(drafts))
    worded = {name: described(one, tables[name]) for name, one in shown.items()}
    return Profile({name: _as_data(one) for name, one in shown.items()}, found.unread, text, *drafts, described=worded)


def _profiled(
    rules: Rules, folder: Path, period: Period | None, tables: Mapping[str, Table], sources: Mapping[str, Registration]
) -> FolderProfile:
    if not folder.is_dir():
        raise Refused("{folder} is not a folder.", folder=folder)
    if not tables:
        raise Refused("There is no table to look for. Describe each one in {path} first.", path=table_path("NAME"))
    project, manner, known = rules.project, ReadMode.of(rules.entity), [*tables, CONTROLS.table]
    place = ProfiledFolder(folder, known, project.settings.names, manner, project.store.files.scratch, period)
    return profiling.profile(place, tables.values(), expected_tables(rules, tables), declarations_in(sources))


def _as_data(one: TableProfile) -> dict[str, Any]:
    problem = "; ".join(finding.message.en for finding in red_lines(one.findings)) or None
    return {"problem": problem, **TypeAdapter(TableProfile).dump_python(one, mode="json", exclude={"may_show_header"})}


def offenders(actor: Actor, run_id: str, language: PageLanguage = "en") -> tuple[RowListing, list[Finding]]:
    """The offending rows, as a file for `correct`; and the findings that are no matter of single rows."""
    viewer = viewer_of(actor, run_id)
    found = offending.offenders(viewer.run, language)
    lines = list(map(viewer.columns.correction, found.listed()))
    return RowListing(offending.HEADER, lines), list(map(viewer.finding, found.beyond))


def fixes(
    actor: Actor, period: Period | None = None, owner: str | None = None, entity: str | None = None
) -> RowListing:
    project, columns = actor.project, HiddenColumns(actor.reader)
    lines = map(columns.correction, fixing.fixes(project, project.entity(entity).id, period))
    chosen = [line for line in lines if owner is None or folded(line["owner"]) == folded(owner)]
    return RowListing(fixing.HEADER, chosen)
