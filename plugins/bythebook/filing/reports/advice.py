"""Two short readings of a run: the quality of its data, and what its reviewer should look at."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from bythebook.compute.figures import Origin
from bythebook.core import Record, Severity, Text, tr
from bythebook.filing.reports.review import Review
from bythebook.harness.approval import OPEN_QUERIES
from bythebook.intake.overlay import Fate
from bythebook.notation.verdicts import CheckStatus


class TableQuality(Record):
    table: str
    owner: str | None
    rows: int
    damaged_rows: int
    checks: int
    """None that ran is no pass."""
    failed: dict[str, int | None]
    """Each check, with the rows that it found."""
    corrections: int


class Quality(Record):
    run: str
    tables: tuple[TableQuality, ...]


class Advice(Record):
    run: str
    advice: Literal["do_not_sign", "look_first", "ready"]
    points: tuple[Text, ...]


def quality(review: Review) -> Quality:
    counts = {finding.rule: finding.count for finding in review.findings}
    tables = (
        TableQuality(
            table=name,
            owner=review.sources[name].owner if name in review.sources else None,
            rows=table.rows,
            damaged_rows=table.damaged_rows,
            checks=len(review.input_checks.get(name, {})),
            failed={
                check: counts.get(check) for check, passed in review.input_checks.get(name, {}).items() if not passed
            },
            corrections=sum(fates.count(Fate.APPLIED) for fates in table.fates.values()),
        )
        for name, table in review.tables.items()
    )
    return Quality(run=review.run, tables=tuple(tables))


def advice(review: Review) -> Advice:
    bars, points = tuple(_bars(review)), tuple(_points(review))
    return Advice(
        run=review.run, advice="do_not_sign" if bars else "look_first" if points else "ready", points=bars + points
    )


def _bars(review: Review) -> Iterator[Text]:
    for finding in (*review.of(Severity.RED_LINE), *review.open_queries):
        zh, en = ("红线", "red line") if finding.severity is Severity.RED_LINE else ("待说明", "unexplained")
        yield Text(zh=f"{zh} {finding.rule}：{finding.message.zh}", en=f"{en}, {finding}")
    if review.verdict in ("rejected", "gray", "rehearsal"):
        yield Text(zh="本次运行不作正式报送", en=f"nothing is filed from this run: {review.verdict}")
    if review.verdict == "blocked":
        yield from (obstacle.message for obstacle in review.obstacles if obstacle.rule != OPEN_QUERIES)


def _points(review: Review) -> Iterator[Text]:
    """Where a person's judgement went into the figures, or no check did."""
    for query in (query for query in review.of(Severity.QUERY) if query.id in review.explanations):
        said = review.explanations[query.id]
        yield tr("{actor} explains {rule}: {said}", actor=said.actor, rule=query.rule, said=said.text)
    for change in review.changes:
        reason, lines = change.approved.grounds.reason, len(change.lines)
        yield tr(
            "{change}, {title}, {lines} lines: {reason}",
            change=change.id,
            title=change.title,
            lines=lines,
            reason=reason,
        )
    if pending := ", ".join(review.pending):
        yield tr("{pending} is not approved, and so not applied", pending=pending)
    nil = Counter(cell.form for cell, figure in review.figures.items() if figure.origin is Origin.NIL)
    yield from (tr("{n} cells of {form} are declared nil", n=n, form=form) for form, n in nil.items())
    if idle := review.tally()[CheckStatus.NOT_EVALUATED]:
        yield tr("{idle} checks were not evaluated", idle=idle)
    yield from (
        note.message for note in review.of(Severity.NOTE) if note.rule in ("no-history", "rounding-differences")
    )
