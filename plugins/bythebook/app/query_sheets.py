"""A run's open queries as a sheet to fill in, and the filled sheet as their explanations."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bythebook.app import signing, workflows
from bythebook.app.actors import Actor
from bythebook.core import Finding, Refused, Severity, Text, clauses, folded, tr, tr_as
from bythebook.filing.diagnosis.records import Diagnosis
from bythebook.filing.masking import Viewer
from bythebook.filing.run import Run
from bythebook.harness import queries
from bythebook.harness.journal import words
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.intake.files.short_lists import ListRow, read_list, refuse_all
from bythebook.llm.briefs import Language
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.captions import caption_of
from bythebook.store.durable import reading

_NAMED_CELLS = 12
_HEADINGS = {
    "run": tr("Run"),
    "finding": tr_as("query sheet", "Finding"),
    "rule": tr_as("changes", "Rule"),
    "message": tr("What was found"),
    "cause": tr("Diagnosis"),
    "cells": tr("Cells"),
    "explanation": tr("Explanation"),
}


def open_queries(actor: Actor, run_id: str) -> list[dict[str, Text]]:
    """A line for each, masked as the reader's report is, and with its explanation left blank."""
    _, run = workflows.find(actor, run_id, "status")
    viewer = Viewer(run, actor.reader) if isinstance(run, Run) else None
    found = queries.open_queries(run.journal, viewer.findings if viewer else run.findings)
    causes = {id_: one for one in viewer.diagnoses for id_ in one.findings} if viewer else {}
    forms = viewer.run.forms if viewer and any(query.cells for query in found) else {}
    return [_line(run.id, query, causes.get(query.id), forms) for query in found]


def sheet(lines: Sequence[Mapping[str, Text]], language: Language) -> list[list[str]]:
    """The headings come first. `explain_from` knows them in either language."""
    return [[language.of(line[name]) for name in _HEADINGS] for line in (_HEADINGS, *lines)]


def explain_from(actor: Actor, run_id: str, file: Path) -> tuple[list[str], list[str]]:
    """Takes every filled row, or none. Returns the queries that it has explained, and those still open."""
    actor.acting()
    _, run = workflows.find(actor, run_id, "explain")
    with reading(file.name):
        rows = read_list(file, ("run", "finding", "explanation"), ("finding", "explanation"), has_amounts=False)
    problems: list[Text] = []
    texts: dict[str, str] = {}
    for row in (row for row in rows if row.text("explanation")):
        with row.noting(problems):
            if (id_ := _query_of(row, run)) in texts:
                raise Refused("an earlier row explains {id} already", id=id_)
            texts[id_] = words(row.text("explanation"))
    if not texts and not problems:
        problems.append(tr("No row of {file} has an explanation.", file=file.name))
    refuse_all(problems, tr("Nothing was explained."))
    return list(texts), signing.explain_each(actor, run_id, texts)


def _query_of(row: ListRow, run: WorkflowRun) -> str:
    """A query has the same id in every period, so last month's sheet would fit but for its run."""
    if folded(row.text("run")) not in ("", run.id):
        raise Refused("it was written for {other}, and not for {run}", other=row.text("run"), run=run.id)
    id_ = folded(row.text("finding"))
    if not any(one.id == id_ and one.severity is Severity.QUERY for one in run.findings):
        raise Refused("{run} has no query “{id}”", run=run.id, id=row.text("finding"))
    return id_


def _line(run: str, query: Finding, cause: Diagnosis | None, forms: Mapping[str, Form]) -> dict[str, Text]:
    cells = [caption.title if (caption := caption_of(forms, cell)) else cell for cell in query.cells[:_NAMED_CELLS]]
    return {
        "run": Text.same(run),
        "finding": Text.same(query.id),
        "rule": Text.same(f"{query.rule} {query.place}"),
        "message": query.message,
        "cause": cause.summary if cause else Text.same(""),
        "cells": clauses([*cells, "…"] if len(query.cells) > _NAMED_CELLS else cells),
        "explanation": Text.same(""),
    }
