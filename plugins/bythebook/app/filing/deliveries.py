"""The institution's own data: what is wrong with a folder, which rows offend, and what to fix upstream."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from bythebook.app.actors import Actor
from bythebook.app.filing.runs import viewer_of
from bythebook.checks.inputs import table_of
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Finding, Period, Refused, folded
from bythebook.filing.changes import corrections_template as offending, upstream_fixes as fixing
from bythebook.filing.masking import HiddenColumns
from bythebook.filing.opening.form_selection import FormSelection
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.reports.profile import draft, profile_text
from bythebook.filing.rules_in_force import Rules
from bythebook.intake import profile as profiling
from bythebook.intake.naming import TableNames


@dataclass(frozen=True)
class Profile:
    tables: Mapping[str, Any]
    """This is what is missing, unmapped or blank in each, as plain data."""
    text: str
    draft: str
    """This is the YAML of the names to add, and is empty if there is none to suggest."""


@dataclass(frozen=True)
class RowListing:
    header: Sequence[str]
    lines: Sequence[Mapping[str, str]]

    @property
    def rows(self) -> list[Sequence[str]]:
        """The header comes first."""
        return [self.header, *([line[name] for name in self.header] for line in self.lines)]


def profile(actor: Actor, folder: Path, period: Period, entity: str | None = None) -> Profile:
    project = actor.project
    rules = Rules(project, project.entity(entity), period)
    filed = {form: skill for form, skill in rules.of(COMPUTE.kind).items() if rules.entity.files(form_of(skill))}
    computes = {form: skill for form, skill in filed.items() if not rules.entity.has_retired(form, period.end)}
    if not rules.of(COMPUTE.kind):
        raise Refused(
            "No form is in force in {period}, so no table is expected.",
            period=period,
        )
    inputs = Inputs.of(rules, (computes | dict(FormSelection.of(rules).computes)).values())
    tables = {name: table_of(inputs.suites[name]) for name in inputs.delivered}
    found = profiling.profile(folder, [TableNames(table, project.settings.names) for table in tables.values()])
    dumped = {name: TypeAdapter(profiling.TableProfile).dump_python(one, mode="json") for name, one in found.items()}
    return Profile(dumped, profile_text(found, tables), draft(found))


def offenders(actor: Actor, run_id: str) -> tuple[RowListing, list[Finding]]:
    """The offending rows, as a file for `correct`; and the findings that are no matter of single rows."""
    viewer = viewer_of(actor, run_id)
    found = offending.offenders(viewer.run)
    lines = list(map(viewer.columns.correction, found.listed()))
    return RowListing(offending.HEADER, lines), list(map(viewer.finding, found.beyond))


def fixes(
    actor: Actor, period: Period | None = None, owner: str | None = None, entity: str | None = None
) -> RowListing:
    project, columns = actor.project, HiddenColumns(actor.reader)
    lines = map(columns.correction, fixing.fixes(project, project.entity(entity).id, period))
    chosen = [line for line in lines if owner is None or folded(line["owner"]) == folded(owner)]
    return RowListing(fixing.HEADER, chosen)
