"""Written procedures, the batches of cases that they decide, people's rulings, and what those teach."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.casework.signatures import signatures
from bythebook.app.outlets import publish
from bythebook.app.showing import write_new
from bythebook.casework import skills
from bythebook.casework.procedures import flowcharts, learning, pages, reviewing
from bythebook.casework.procedures.batches import Batch, BatchRequest
from bythebook.casework.procedures.deciding import CaseTrace
from bythebook.casework.procedures.procedure import DECIDE, CaseStatus, Mode, Procedure, procedure_of, procedure_path
from bythebook.casework.procedures.records import paths_in
from bythebook.casework.procedures.staleness import final_obstacles
from bythebook.casework.procedures.triage import triage as triaged
from bythebook.casework.procedures.workflow import BATCHES, decided, open_once
from bythebook.casework.rulings import CaseRuling, ReviewerVerdict, RulingCause as RulingCause
from bythebook.core import Identifier, Refused, Text
from bythebook.filing.run import Run
from bythebook.harness.approval import Obstacle
from bythebook.harness.badcases import Pattern, patterns
from bythebook.harness.skills.promotion import ChangedResult as ChangedResult
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows import lifecycle
from bythebook.llm.briefs import Language
from bythebook.pages.tables import as_csv
from bythebook.rulebook import documents
from bythebook.rulebook.entities import CASES
from bythebook.store.durable import reading


@dataclass(frozen=True)
class BatchStatus:
    id: str
    procedure: str
    digest: str
    statuses: Mapping[CaseStatus, int]
    is_signed: bool
    obstacles: Sequence[Obstacle]
    """Why it cannot be signed, or its decisions given out."""
    is_repeat: bool = False
    """The request only repeated this batch's, so no new one was made."""


@dataclass(frozen=True)
class BatchSummary:
    id: str
    procedure: str
    of: str
    """The batch that it shadows, the filing that it triages, or else its file."""


@dataclass(frozen=True)
class Overview:
    batches: Sequence[BatchSummary]
    adoption: Mapping[Mode, learning.Adoption]


@dataclass(frozen=True)
class CaseDetail:
    batch: str
    trace: CaseTrace
    basis: Text | None
    lines: Sequence[str]
    procedure: Procedure
    material: Mapping[str, str | None]
    """Each input in full, or None where the actor may not see it."""
    attached: Sequence[str]
    """The files that they may open."""
    ruling: CaseRuling | None
    may_rule: bool


@dataclass(frozen=True)
class ShadowResult:
    """How a candidate decides a batch's cases otherwise."""

    batch: str
    turned: Sequence[ChangedResult]


def decide(
    actor: Actor,
    name: str,
    file: Path,
    without: Sequence[str] = (),
    budget: int | None = None,
    *,
    is_upload: bool = False,
) -> BatchStatus:
    """Puts a file's cases to the procedure of that name. A repeated request finishes, or shows, the earlier batch."""
    maker = acting(actor, "case run", Duty.PREPARE)
    chosen = skills.in_force(actor.project, DECIDE.kind, name)
    request = BatchRequest.of(actor.project, chosen, file, without=without, budget=budget)
    if is_upload:
        request = request.model_copy(update={"source": None})
    batch, is_repeat = open_once(actor.project, chosen, file, request, maker)
    return _status(decided(batch), is_repeat=is_repeat)


def triage(actor: Actor, run_id: str) -> BatchStatus:
    """Puts a filing's findings to the project's triage procedure."""
    actor.require_all_forms("case triage")
    if (batch := triaged(Run.find(actor.project, run_id))) is None:
        raise Refused("The project has no procedure called triage.")
    return _status(batch)


def listed(actor: Actor) -> Overview:
    actor.require_forms((), "case list")
    batches = Batch.finished(actor.project)
    rows = [BatchSummary(b.id, b.skill.ref, b.request.shadows or b.request.run or b.request.file) for b in batches]
    return Overview(rows, learning.adoption(batches))


def status(actor: Actor, id_: str) -> BatchStatus:
    return _status(_find(actor, id_))


def traces(actor: Actor, id_: str) -> Iterator[CaseTrace]:
    """Yields the traces as they are stored, with all but the open classes masked."""
    return _find(actor, id_).traces()


def page(actor: Actor, id_: str) -> str:
    return pages.report(_find(actor, id_))


def case(actor: Actor, id_: str, key: str) -> CaseDetail:
    """One case's facts, evidence and basis, with all that the actor's roles may see."""
    batch = _find(actor, id_)
    row = next((row for own, row in batch.rows() if own == key), None)
    if row is None:
        raise Refused("{batch} has no case {key}.", batch=batch.id, key=key)
    trace = batch.deciding().trace(key, row, actor.reader.sees_class)
    basis = next((node.basis for node in batch.procedure.nodes if node.id == trace.node), None)
    procedure = batch.procedure
    seen = {name: row[name] for name, one in procedure.inputs.items() if actor.reader.sees_class(one.data_class)}
    named = (path for name in procedure.file_inputs for path in paths_in(seen.get(name, "")))
    return CaseDetail(
        batch=batch.id,
        trace=trace,
        basis=basis,
        lines=list(pages.lines(procedure, trace)),
        procedure=procedure,
        material={name: seen.get(name) for name in procedure.inputs},
        attached=[path for path in named if path in batch.request.attached],
        ruling=batch.rulings.get(key),
        may_rule=signatures(actor, batch).may_rule,
    )


def attachment(actor: Actor, id_: str, key: str, path: str) -> bytes:
    """A file that one case names, as it was when the case was decided."""
    if path not in case(actor, id_, key).attached:
        raise Refused("{key} has no file {path} that you may open.", key=key, path=path)
    batch = _find(actor, id_)
    return batch.files.path(batch.request.attached[path]).read_bytes()


def rule(actor: Actor, id_: str, keys: Sequence[str], outcome: str, cause: RulingCause | None, comment: str) -> None:
    """Gives each of those cases the one outcome."""
    batch = _find(actor, id_)
    name = acting(actor, "case rule", Duty.APPROVE)
    reviewing.rule(batch, dict.fromkeys(keys, ReviewerVerdict(outcome=outcome, cause=cause)), comment, name)


def rule_from_file(actor: Actor, id_: str, file: Path, column: str, comment: str) -> int:
    """Returns the number of rulings."""
    batch, name = _find(actor, id_), acting(actor, "case rule", Duty.APPROVE)
    reviewing.rule(batch, rulings := reviewing.rulings_in(file, batch, column), comment, name)
    return len(rulings)


def decisions(actor: Actor, id_: str) -> list[list[str]]:
    """Releases a signed batch, and gives its decisions as a table. None is given once a case has been decided anew."""
    batch = _find(actor, id_)
    lifecycle.release_to(BATCHES, batch, None, actor.witness())
    # The table is made from the journal, which may have been added to since the release.
    BATCHES.auditor(batch).audit().require_clean()
    return list(reviewing.decisions(batch))


def publish_report(actor: Actor, id_: str, out: str) -> None:
    """Writes the report for a DAG, which calls this again as the batch moves on."""
    batch = _find(actor, id_)
    publish(actor, out, f"{batch.id}.html", pages.report(batch).encode())


def publish_decisions(actor: Actor, id_: str, out: str) -> None:
    """Audits a signed batch on the record, and writes its report and its decisions for a DAG."""
    batch = _find(actor, id_)
    workflows.audit(actor, id_).require_clean()
    content = as_csv(decisions(actor, id_)).encode("utf-8-sig")
    publish_report(actor, id_, out)
    publish(actor, out, f"{batch.id}.csv", content)


def bad_cases(actor: Actor) -> list[Pattern]:
    actor.require_all_forms("case badcases")
    return list(patterns(one for batch in Batch.finished(actor.project) for one in learning.bad_cases(batch)))


def try_candidate(actor: Actor, id_: str, ref: str) -> ShadowResult:
    batch = _find(actor, id_)
    return ShadowResult(batch.id, learning.under(batch, _candidate(batch, ref)))


def shadow(actor: Actor, id_: str, ref: str) -> ShadowResult:
    """Runs a candidate with the model, on the record and to no effect. It is a rehearsal, so none is a repeat."""
    batch, maker = _find(actor, id_), acting(actor, "case shadow")
    beside = decided(batch.shadow(_candidate(batch, ref), maker))
    return ShadowResult(beside.id, list(learning.turns(batch, beside.traces())))


def acting(actor: Actor, what: str, *duties: Duty) -> str:
    """Returns the name for an act on casework. A role that is limited to some forms needs `CASES` among them."""
    name = actor.acting(*duties)
    actor.require_forms([CASES], what)
    return name


def _find(actor: Actor, id_: str) -> Batch:
    return workflows.permitted(actor, BATCHES, id_)


def _candidate(batch: Batch, ref: str) -> Skill:
    return skills.candidate(batch.project, DECIDE.kind, ref, batch.skill.manifest.subject)


def _status(batch: Batch, *, is_repeat: bool = False) -> BatchStatus:
    return BatchStatus(
        id=batch.id,
        procedure=batch.skill.ref,
        digest=batch.digest,
        statuses=batch.decided.statuses,
        is_signed=batch.signoff.is_complete,
        obstacles=final_obstacles(batch),
        is_repeat=is_repeat,
    )


@dataclass(frozen=True)
class DraftedProcedure:
    path: Path
    questions: Sequence[Mapping[str, str]]
    """What its owner must answer before it can be frozen, each by language."""


def import_flowchart(actor: Actor, name: str, file: Path) -> DraftedProcedure:
    """It writes a file that decides nothing until it is frozen and promoted, so it takes no name."""
    path = actor.project.root / procedure_path(documents.validated(name, Identifier, "The procedure's name"))
    with reading(file):
        draft = flowcharts.drafted(documents.read_text(Path(), str(file)), name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_new(path, yaml.safe_dump(draft, allow_unicode=True, sort_keys=False, width=120).encode(), is_public=True)
    return DraftedProcedure(path, draft["questions"])


def flowchart(actor: Actor, name: str, language: Language) -> str:
    """Draws the procedure in force as Mermaid."""
    return flowcharts.drawn(_in_force(actor, name), language)


def diagram_page(actor: Actor, name: str) -> str:
    return pages.diagram(_in_force(actor, name))


def _in_force(actor: Actor, name: str) -> Procedure:
    return procedure_of(skills.in_force(actor.project, DECIDE.kind, name).skill)
