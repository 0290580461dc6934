"""Whether the rows of an entity's branches can be told from all others."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bythebook.checks.inputs import AS_DELIVERED, Applies
from bythebook.compute.staging import STAGE
from bythebook.core import MAX_ROWS, Finding, Severity, listed, tr
from bythebook.engine.engine import Session, Source, identifier
from bythebook.filing.context import IntakeContext
from bythebook.filing.states import Step
from bythebook.filing.tables.records import IntakeRecords
from bythebook.harness.skills.skill import Skill
from bythebook.intake.snapshot import Snapshot, SnapshotTable
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.tables import ByBranch
from bythebook.store.files import Files


def checks_applying(snapshot: Snapshot, name: str) -> list[Applies]:
    """Which of the table's special checks run. A file with no rows at all is held to what a whole bank is."""
    table, applying = snapshot.tables[name], list[Applies]()
    if table.is_summed:
        applying.append("by_branch")
    if not (snapshot.branches and table.rows):
        applying.append("whole_bank")
    return applying


def checked_sources(snapshot: Snapshot, skill: Skill, files: Files) -> dict[str, Source]:
    """All that a table's suite reads."""
    name, sources = skill.manifest.subject, snapshot.sources(skill.manifest.allow, files)
    if snapshot.tables[name].is_summed:
        sources[name + AS_DELIVERED] = replace(sources[name], summed=None)
    return sources


def tables_by_branch(snapshot: Snapshot, computes: Iterable[Skill]) -> list[str]:
    """The tables whose contracts have a branch, without the shared ones in which those skills only look things up."""
    counted = {table for skill in computes for table in set(skill.manifest.allow.tables) - set(skill.manifest.lookups)}
    return [
        name
        for name, table in snapshot.tables.items()
        if table.contract.branch and (table.contract.by_branch is not ByBranch.SHARED or name in counted)
    ]


def unplaced_rows(context: IntakeContext, computes: Iterable[Skill]) -> list[Finding]:
    """A contract may leave the branch out of a whole bank's delivery. A run for some branches cannot do without it."""
    run, snapshot = context.run, context.run.snapshot
    names = tables_by_branch(snapshot, computes) if snapshot.branches else []
    tables = {name: snapshot.tables[name] for name in names if not _is_required(snapshot.tables[name])}
    lines = [_no_column(run, name, table) for name, table in tables.items() if not _is_narrowed(run, name)]
    if named := {name: table for name, table in tables.items() if table.branch}:
        with context.session(locally=True) as session:
            lines += [line for name, table in named.items() for line in _blanks(session, run, name, table)]
    return lines


def codes_in(session: Session, run: IntakeRecords, table: SnapshotTable) -> set[str]:
    """The branches of all the table's rows. A blank is the empty text."""
    assert table.branch
    rows = session.view_of(table.source(run.files, [table.branch]))
    return {code or "" for (code,) in session.rows(f"select distinct * from {rows}")}


def branches_without_rows(context: IntakeContext, snapshot: Snapshot) -> Iterator[Finding]:
    """A branch that is mistyped in the settings would drop out of every figure."""
    tables = {name: table for name, table in snapshot.own.items() if snapshot.branches and _needs_rows(table)}
    if not tables:
        return
    with context.session(locally=True) as session:
        found = {name: codes_in(session, context.run, table) for name, table in tables.items()}
    for name, codes in found.items():
        if missing := ", ".join(branch for branch in snapshot.branches if branch not in codes):
            yield Finding(
                severity=Severity.QUERY,
                rule="branch-without-rows",
                place=name,
                message=tr("{name} has no row of branch {missing}", name=name, missing=missing),
                next_step=tr("Check `branches` in bythebook.yaml. If the branch has nothing, explain."),
            )


def _needs_rows(table: SnapshotTable) -> bool:
    """Securities and the like are often the head office's alone."""
    may_lack = table.contract.may_be_empty or table.contract.by_branch is ByBranch.SHARED
    return bool(table.branch) and (_is_required(table) or not may_lack)


def _is_required(table: SnapshotTable) -> bool:
    """Then intake has seen to the column, and the table's own checks see to its blanks."""
    return bool(table.contract.branch and table.contract.columns[table.contract.branch].is_required)


def _is_narrowed(run: IntakeRecords, name: str) -> bool:
    table = run.snapshot.tables[name]
    if table.branch or own_name(name) in run.plan.entity.own_tables:
        return True
    stages = (skill.manifest for skill, call in run.invocations(Step.STAGE, STAGE) if call.table == name)
    counted = [source for stage in stages for source in stage.allow.tables if source not in stage.lookups]
    return bool(counted) and all(_is_narrowed(run, source) for source in counted)


def _no_column(run: IntakeRecords, name: str, table: SnapshotTable) -> Finding:
    about = {"file": table.file, "column": table.contract.branch, "entity": run.plan.entity.id}
    return Finding(
        rule="branch-column-missing",
        place=name,
        message=tr("{file} has no column {column}, so the rows of {entity} cannot be told from the others", **about),
        next_step=tr(
            "Add the column, or map its name under `names`. If the file holds only these branches' rows, list the "
            "table under the entity's `own_tables`. Otherwise leave out the forms that read it."
        ),
    )


def _blanks(session: Session, run: IntakeRecords, name: str, table: SnapshotTable) -> Iterator[Finding]:
    assert table.branch
    key = table.contract.key
    source = replace(table.source(run.files, key), only=(table.branch, [""]))
    rows = f"from {session.view_of(source)}"
    [(count,)] = session.rows(f"select count(*) {rows}")
    if count:
        first = session.records(f"select {', '.join(map(identifier, key))} {rows} order by all limit {MAX_ROWS}")
        about = {"file": table.file, "count": count, "codes": listed(run.snapshot.branches)}
        yield Finding(
            rule="branch-blank",
            place=name,
            message=tr("{count:,} rows of {file} name no branch, and so may belong to {codes}", **about),
            next_step=tr("Give each row its branch. The head office's own rows need a code too."),
            rows=tuple({column: str(value) for column, value in row.items()} for row in first),
            count=count,
        )
