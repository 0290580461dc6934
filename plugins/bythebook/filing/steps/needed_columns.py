"""Columns that only some forms need. A file may do without one until a form of the run reads it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache

from bythebook.checks.inputs import needed_checks
from bythebook.compute.forms import form_of
from bythebook.core import MAX_ROWS, Finding, listed, tr
from bythebook.engine.engine import identifier
from bythebook.filing.context import IntakeContext
from bythebook.harness.skills.skill import Skill
from bythebook.intake.snapshot import SnapshotTable
from bythebook.lineage.graph import ColumnRef, chain
from bythebook.lineage.models import models_of, starts_of


@lru_cache(maxsize=64)
def columns_read(skill: Skill) -> Set[ColumnRef]:
    """The columns of its tables that any of the form's cells rests on."""
    models = models_of(skill)
    starts = dict.fromkeys(ref for rule in form_of(skill).cells.values() for ref in starts_of(rule, models))
    layers = (layer for layer in chain(models.graph, starts) if layer.name in skill.manifest.allow.tables)
    return {ColumnRef(layer.name, column) for layer in layers for column in layer.columns}


def readers_of(computes: Iterable[Skill]) -> dict[ColumnRef, list[str]]:
    """The forms that rest on each column."""
    readers = defaultdict[ColumnRef, list[str]](list)
    for skill in computes:
        for ref in columns_read(skill):
            readers[ref].append(skill.manifest.subject)
    return dict(readers)


def blank_columns(context: IntakeContext, readers: Mapping[ColumnRef, Sequence[str]]) -> Iterator[Finding]:
    """An earlier period's table is passed over, since the plan takes none that has such a blank."""
    run = context.run
    for (name, column), forms in sorted(readers.items()):
        table = run.snapshot.tables[name]
        spec = table.contract.columns.get(column)
        if table.earlier or spec is None or spec.is_required:
            continue
        about = {"forms": listed(forms), "column": column, "file": table.file}
        count, rows = _blanks(context, table, column)
        if column not in table.headers and (count or spec.may_be_absent == "unless_read"):
            yield Finding(
                rule="column-needed",
                place=f"{name}.{column}",
                message=tr("{file} has no column {column}, which is needed for {forms}", **about),
                next_step=tr("Add the column. If the file calls it something else, map that under `names`."),
                citation=table.contract.citation,
            )
        elif count:
            yield Finding(
                rule=f"{name}.{column}.not_blank",
                place=name,
                message=tr("{column} is blank, and is needed for {forms}", **about),
                next_step=tr("Correct these rows at the source, then run again."),
                citation=table.contract.citation,
                rows=rows,
                count=count,
            )


def _blanks(context: IntakeContext, table: SnapshotTable, column: str) -> tuple[int, tuple[dict[str, str], ...]]:
    """Counts the rows that should fill the column and do not, and lists the first of them."""
    run, contract = context.run, table.contract
    check = needed_checks(contract).get(column)
    if check is None or check.unexpected_rows is None:
        return 0, ()
    blank = f"from ({check.unexpected_rows.replace('{batch}', identifier(contract.table))}) as blank"
    read = list(dict.fromkeys((*contract.key, *contract.columns[column].required_where, column)))
    key = ", ".join(map(identifier, contract.key))
    with context.reading({contract.table: table.source(run.files, read, run.snapshot.branches)}) as engine:
        [(count,)] = engine.rows(f"select count(*) {blank}")
        rows = engine.records(f"select * {blank} order by {key} limit {MAX_ROWS}") if count else []
    return count, tuple({name: str(value) for name, value in row.items()} for row in rows)
