"""Whether a run can be signed, and why not. Every page, report and command takes its answer from `obstacles`."""

from collections.abc import Iterator

from bythebook.compute.adjusting import Adjustments
from bythebook.core.digest import digest
from bythebook.core.errors import Refused, Unavailable
from bythebook.core.finding import red_lines
from bythebook.core.messages import tr
from bythebook.core.record import Text
from bythebook.filing.changes.adjustments import repeated
from bythebook.filing.digest import digest_of
from bythebook.filing.dual.rulings import ruled_wrong
from bythebook.filing.masking import Viewer
from bythebook.filing.records import Reviewed
from bythebook.filing.run import Run
from bythebook.filing.signing import gates
from bythebook.filing.signing.staleness import UNREACHABLE, staleness
from bythebook.filing.states import Step
from bythebook.filing.steps.proofs import missing_proofs
from bythebook.filing.steps.rounding import rounding_objections
from bythebook.harness.acceptance import acceptances
from bythebook.harness.access import Clearance
from bythebook.harness.approval import OPEN_QUERIES, Obstacle, shown_explanations
from bythebook.harness.audit import of_identities
from bythebook.harness.journal import Act
from bythebook.harness.losses import Losses
from bythebook.harness.proposals import Proposals
from bythebook.harness.queries import open_queries, rewritten

_NAMED = 5


def obstacles(run: Run, *, ask_warehouse: bool = True) -> Iterator[Obstacle]:
    """All that stands between the run and a signature, or a release. A run with none can be signed.

    To see whether a warehouse's tables have changed is to read them whole, which a list of runs does not ask for.
    """
    if obstacle := closed(run) or _gray(run):
        yield obstacle
        return
    try:
        if digest_of(run) != run.record(Step.REVIEW, Reviewed).digest:
            raise Refused("{run} has changed since its review report was written.", run=run.id)
        yield from staleness(run, ask_warehouse=ask_warehouse)
        yield from _unproved(run)
        yield from _objected(run)
        Losses(run.project).require_none()
    except Unavailable:
        raise
    except Refused as damage:
        yield Obstacle("damaged", Text(zh=f"记录无法核实：{damage}", en=str(damage)))
    if ids := ", ".join(query.id for query in open_queries(run.journal, run.findings)):
        command = f"`bythebook explain {run.id} FINDING`"
        said = tr("Queries are open: {ids}. Answer each with {command}.", ids=ids, command=command)
        yield Obstacle(OPEN_QUERIES, said, can_be_cleared=True)


def verified_digest(run: Run) -> str:
    """The digest of a run that may be filed. Any other is refused, with the first thing in its way."""
    if obstacle := next(obstacles(run), None):
        raise refusal_of(obstacle)
    return run.record(Step.REVIEW, Reviewed).digest


def refusal_of(obstacle: Obstacle) -> Refused:
    return (Unavailable if obstacle.rule == UNREACHABLE else Refused)(obstacle.message.en)


def digest_to_sign(run: Run) -> str:
    """The result's digest, until words that a signer may have read are replaced. From then on it covers those too."""
    result = run.record(Step.REVIEW, Reviewed).digest
    accepted = {finding: entry.record for finding, entry in acceptances(run.journal).items()}
    if run.journal.entries(Act.RELEASED) or not (accepted or rewritten(run.journal)):
        return result
    return digest([result, shown_explanations(run.journal), accepted])


def closed(run: Run) -> Obstacle | None:
    """Why nobody can explain, approve or reject the run, if that is so."""
    if lines := red_lines(run.findings):
        shown = Viewer(run, Clearance.anyone(run.project)).finding(lines[0])
        return _obstacle(
            "stopped",
            f"{run.id} 已停止，不得报送：{shown.rule}（{shown.place}）{shown.message.zh}。",
            f"{run.id} has stopped, and cannot be filed: {shown}.",
        )
    finished = run.steps
    if missing := [step for step in Step if step not in finished]:
        return _obstacle(
            "unfinished",
            f"{run.id} 尚未完成：{missing[0]} 还未执行。",
            f"{run.id} has not finished: {missing[0]} is still to run.",
        )
    if run.request.rehearsal:
        return _obstacle(
            "rehearsal", f"{run.id} 是演练，无需签发。", f"{run.id} is a rehearsal, so there is nothing to sign."
        )
    if run.journal.entries(Act.RELEASED):
        return _obstacle(
            "released",
            f"{run.id} 已发布，其报表不再改变。",
            f"{run.id} has been released, and its editions do not change.",
        )
    if rejections := run.journal.entries(Act.REJECTED):
        who, why = rejections[0].actor, rejections[0].text
        # What somebody wrote may quote any form.
        quoted = f" “{why}”" if Clearance.anyone(run.project).forms is None else ""
        return _obstacle(
            "rejected",
            f"{who} 已退回 {run.id}：{quoted} 请重新运行。",
            f"{who} has rejected {run.id}:{quoted} Run again.",
        )
    return None


def unproved_approvals(run: Run) -> Iterator[str]:
    """Of the run, and of the changes and promotions that it rests on. A test project takes names on trust."""
    if not run.plan.is_test:
        proposals = Proposals(run.project.store, None)
        ids = dict.fromkeys((*run.plan.proposals, *run.plan.promotions.values()))
        yield from of_identities([run.journal, *(proposals.find(id_).journal for id_ in ids)])


def _gray(run: Run) -> Obstacle | None:
    if run.issuing:
        return None
    forms = ", ".join(run.plan.gray)
    return _obstacle(
        "gray",
        f"{forms} 处于灰度，{run.id} 不发布任何报表。请用 `bythebook compare` 比对。",
        f"{forms} is gray, so {run.id} releases nothing. Use `bythebook compare`.",
    )


def _unproved(run: Run) -> Iterator[Obstacle]:
    if not run.plan.sums_twice:
        yield _obstacle(
            "unproved",
            f"{run.id} 由较早的版本生成，其数字未经第二种算法复算。请重新运行。",
            f"{run.id} was made by an earlier release, which did not sum its figures a second way. Run again.",
        )
    if findings := missing_proofs(run):
        yield _obstacle(
            "unproved",
            f"{run.id} 无法证明：{'；'.join(f'{one.place} {one.message.zh}' for one in findings)}。",
            f"{run.id} cannot be proved: {'; '.join(map(str, findings))}.",
        )
    if objections := rounding_objections(run):
        yield _obstacle(
            "unproved",
            f"{run.id} 的舍入未通过核验：{objections[0]}。",
            f"The rounding of {run.id} does not verify: {objections[0]}.",
        )


def _objected(run: Run) -> Iterator[Obstacle]:
    """What people, and a team's own gates, have said against the figures or have yet to say for them."""
    if unpassed := ", ".join(gates.unpassed(run)):
        yield _obstacle(
            "gate",
            f"{unpassed} 没有记录 {run.id} 已通过：它未运行、被跳过或已崩溃。请在其 DAG 中重跑该任务。",
            f"The gate {unpassed} has not recorded that {run.id} passed: it has not run, was skipped, or crashed. "
            "Run that task of its DAG again.",
        )
    twins = {(first, second): cell for cell, first, second in repeated(run.changes(Adjustments), run.figures.lapsed)}
    for (first, second), cell in twins.items():
        yield _obstacle(
            "repeated-adjustment",
            f"{first} 和 {second} 对 {cell} 作了同一笔调整，已重复计入。撤回其一后重新运行。",
            f"{first} and {second} make the same adjustment to {cell}, so it counts twice. "
            "Withdraw one, and run again.",
        )
    if wrong := ruled_wrong(run):
        cells = ", ".join([*(str(one.cell) for one in wrong[:_NAMED]), *(["…"] if len(wrong) > _NAMED else [])])
        who = ", ".join(dict.fromkeys(f"{one.who} ({one.comparison})" for one in wrong))
        said = tr(
            "{who} has ruled the system wrong in {cells}. Mend the figure and run again, or have somebody other than "
            "the maker change the ruling.",
            who=who,
            cells=cells,
        )
        yield Obstacle("ruled-wrong", said, can_be_cleared=True)


def _obstacle(rule: str, zh: str, en: str) -> Obstacle:
    return Obstacle(rule, Text(zh=zh, en=en))
