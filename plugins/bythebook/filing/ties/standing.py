"""Which runs a tie is of, recording it, and what it holds up.

A tie is no step of any run, so the entities may run in any order. Whichever of them is signed last is held to it.
"""

from collections.abc import Iterable, Iterator, Mapping

from bythebook.core import Period, Text, listed, tr
from bythebook.filing.run import Run
from bythebook.filing.ties.records import BranchRuns, Tie, Tied, recorded_tie
from bythebook.filing.ties.tying import tie_of
from bythebook.filing.trace.drilldown import Drill
from bythebook.harness.approval import Obstacle
from bythebook.harness.events import Rejected, Released
from bythebook.harness.journal import Journal
from bythebook.rulebook.project import Project

Runs = Mapping[str, Mapping[str, Run]]


def runs_with_figures(project: Project, entity: str, period: Period) -> list[Run]:
    """The oldest comes first. In production, a test project's runs do not count."""
    finished = (run for run in Run.closing(project, entity, period) if run.is_finished and not run.is_stopped)
    return [run for run in finished if not run.journal.has(Rejected) and (project.is_test or not run.is_test)]


def _by_form(runs: Iterable[Run]) -> dict[str, Run]:
    return {form: run for run in runs for form in run.plan.filed}


def _branch_runs(head: Run) -> Runs:
    """By form and entity, the latest run that has figures."""
    parts, period = head.plan.entity.parts, head.request.period
    latest = {entity: _by_form(runs_with_figures(head.project, entity, period)) for entity in parts}
    found = {form: {entity: own[form] for entity, own in latest.items() if form in own} for form in head.plan.filed}
    return {form: own for form, own in found.items() if own}


def _ids(runs: Runs) -> BranchRuns:
    return {form: {entity: run.id for entity, run in own.items()} for form, own in runs.items()}


def runs_to_tie(project: Project, head_office: str, period: Period) -> list[Run]:
    """The head office's latest run of each form, and any earlier one that is open and has the same figures."""
    runs = runs_with_figures(project, head_office, period)
    latest = _by_form(runs)

    def counts(run: Run) -> bool:
        later = {latest[form].id: latest[form] for form in run.plan.filed}
        if run.id in later:
            return True
        own = run.figures.contents()
        is_alike = (own.get(c, value) == value for one in later.values() for c, value in one.figures.contents().items())
        return not run.journal.has(Released) and all(is_alike)

    return [run for run in runs if run.plan.entity.parts and counts(run)]


def record_tie(head: Run, actor: str) -> Tie:
    """Ties the run to its branches' latest, unless its last tie is of just those."""
    runs, last = _branch_runs(head), recorded_tie(head)
    if last and last.runs == _ids(runs):
        return last
    tie = _worked_out(head, runs)
    head.journal.append(actor, Tied(tie=head.files.put_record(tie), verdict=tie.summary.en))
    return tie


def _worked_out(head: Run, runs: Runs) -> Tie:
    with head.context.session() as session:
        return tie_of(head, runs, Drill(session))


def tie_obstacles(run: Run) -> Iterator[Obstacle]:
    entity, period = run.plan.entity, run.request.period
    if entity.parts:
        tie = recorded_tie(run)
        if (tie.runs if tie else {}) != _ids(_branch_runs(run)):
            yield _untied(run)
        elif tie:
            yield from _unexplained(tie, run)
    elif entity.part_of:
        heads = _by_form(runs_with_figures(run.project, entity.part_of, period))
        for head in {heads[form].id: heads[form] for form in run.issuing if form in heads}.values():
            yield from _of_branch(run, head, [form for form in run.issuing if heads.get(form) is head])


def _of_branch(run: Run, head: Run, forms: list[str]) -> Iterator[Obstacle]:
    """A later run of the branch may stand in for this one, which is stale if that has other figures."""
    entity, tie = run.request.entity, recorded_tie(head)
    if entity not in head.plan.entity.parts:
        said = tr("The head office's run {head} does not know of {entity}. Run it again.", head=head.id, entity=entity)
        yield Obstacle("untied", said, can_be_cleared=True)
        return
    ours = {run.id, *(later.id for later in run.later_runs())}
    if tie and all(tie.runs.get(form, {}).get(entity) in ours for form in forms):
        yield from _unexplained(tie.only(forms.__contains__), run)
    else:
        yield _untied(run)


def _untied(run: Run) -> Obstacle:
    command = f"`bythebook tie --period {run.request.period} --entity {run.plan.entity.head_office}`"
    said = tr("The latest runs of the head office and its branches have not been tied. Use {command}.", command=command)
    return Obstacle("untied", said, can_be_cleared=True)


def _unexplained(tie: Tie, run: Run) -> Iterator[Obstacle]:
    """A branch is not held up by what is plainly another's."""
    for form in tie.forms:
        for one in form.unexplained:
            if run.id == tie.run or not one.whose or run.request.entity in one.whose:
                said = tr(
                    "In {form}, the branches do not add up to {head}: {why}. Mend that, and run again.",
                    form=form.form,
                    head=tie.run,
                    why=one.says,
                )
                yield Obstacle("tie-unexplained", said)
                return


def tie_objections(head: Run, notes: list[Text], *, has_rows: bool) -> Iterator[Text]:
    """For the audit: the tie that the run was released under held, and its runs give it again."""
    acts = [entry.act for entry in head.journal.entries()]
    before = acts[: acts.index(Released.act)] if Released.act in acts else acts
    events = head.journal.events(Tied)[: before.count(Tied.act)]
    if not events:
        notes.append(tr("no branch had been tied to it"))
        return
    tie = head.files.record(events[-1].tie, Tie)
    if Released.act in acts and not tie.holds:
        yield tr("it was released, and its branches did not add up to it")
    journals = {id_: Journal.stored_as(head.project.store, id_) for id_ in tie.digests}
    runs = {id_: head.on(journal) for id_, journal in journals.items() if journal}
    if not has_rows or len(runs) < len(journals):
        notes.append(tr("the tie was not worked out again, since its tables or its branches' runs are not at hand"))
    elif _worked_out(head, {form: {e: runs[id_] for e, id_ in own.items()} for form, own in tie.runs.items()}) != tie:
        yield tr("the tie to {runs} is not as recorded", runs=listed(id_ for id_ in runs if id_ != head.id))
