"""The audit of a filing. It trusts nothing that the run said of itself."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from bythebook.checks.cells import CellResults
from bythebook.compute.adjusting import Adjustments
from bythebook.compute.rounding import Filed
from bythebook.core.errors import Refused
from bythebook.filing.builtin_skills import CHANGES, CONTRACTS, python_skills
from bythebook.filing.digest import digest_of
from bythebook.filing.editions.edition import Edition, editions_by
from bythebook.filing.editions.release import EditionManifest, signed
from bythebook.filing.priors import Priors
from bythebook.filing.records import FilingPlan, Reviewed
from bythebook.filing.reports.cells import cells_csv
from bythebook.filing.run import Run
from bythebook.filing.signing.gates import unpassed
from bythebook.filing.signing.obstacles import unproved_approvals
from bythebook.filing.states import CLOSING, Step
from bythebook.filing.steps import rounding, second_sum
from bythebook.filing.steps.adjusting import with_adjustments
from bythebook.filing.steps.proofs import missing_proofs
from bythebook.harness import audit as any_run
from bythebook.harness.audit import CHAIN, Audit, Check, problems_of
from bythebook.harness.journal import Act
from bythebook.harness.losses import Losses
from bythebook.harness.releasing import DoNotSend, of_folder
from bythebook.harness.seals import SEAL, Seal, Seals, seals_in
from bythebook.harness.skills.registry import Lock
from bythebook.harness.skills.skill import Skill
from bythebook.harness.steps import findings_of
from bythebook.intake.returns.figures import reading

SEALS = "seals"


@dataclass(frozen=True)
class AuditorsCopies:
    """What the auditor brings, that has not been through the store."""

    seals: Sequence[Seal] = ()
    folder: Path | None = None
    """Of the editions, as they were sent."""
    keys: Collection[str] | None = None
    """To trust in place of the project's."""
    superseded: Mapping[str, int] = field(default_factory=dict)
    """By form, the later edition that the bank had released when it packed the evidence."""


def audit(run: Run, outside: AuditorsCopies | None = None) -> Audit:
    try:
        run.journal.entries()
    except Refused as broken:
        return Audit(run=run.id, problems={CHAIN: (str(broken),)})
    auditor = _Auditor(run, outside or AuditorsCopies())
    try:
        checks = auditor.checks()
    except Refused as damage:
        return Audit(run=run.id, problems={CHAIN: (), "files": (str(damage),)})
    problems = {name: problems_of(check) for name, check in checks.items()}
    return Audit(run=run.id, problems=problems, notes=tuple(auditor.notes), labels=auditor.labels)


def audit_on_record(run: Run, actor: str, outside: AuditorsCopies | None = None) -> Audit:
    return any_run.on_record(run.project.store, audit(run, outside), actor)


def seal_late(run: Run) -> Seal:
    """For an edition that has never had a seal. It proves only that nothing has changed since today."""
    seals, found = Seals(run.project), audit(run)
    if not run.journal.entries(Act.RELEASED) or seals_in(run.journal) or seals.copies(run.journal):
        raise Refused("{run} is not a release without a seal.", run=run.id)
    if any(problems for check, problems in found.problems.items() if check != SEALS):
        raise Refused("{run} does not pass its audit: {found}.", run=run.id, found=found)
    with run.project.store.transaction():
        seal = seals.seal(run.journal)
    seals.copy_out(run.journal)
    return seal


class _Auditor:
    def __init__(self, run: Run, outside: AuditorsCopies) -> None:
        self._run = run
        self._outside = outside
        self._journal = run.journal
        self.notes: list[str] = []
        self.labels: tuple[DoNotSend, ...] = ()

    @property
    def _is_cut_short(self) -> bool:
        """By a team's gate, before it had a report."""
        return bool(self._journal.entries(Act.REJECTED)) and Step.REVIEW not in self._run.steps

    def checks(self) -> dict[str, Check]:
        """A run that stopped is held to as much as it reached."""
        steps, journal = self._run.steps, self._journal
        course = list(Step)[: len(steps) if self._is_cut_short else None]
        checks: dict[str, Check] = {
            CHAIN: partial(any_run.of_chain, journal),
            SEALS: self._seals,
            "steps": partial(any_run.of_steps, journal, course, CLOSING),
            "files": self._files,
        }
        checks |= {} if self._is_cut_short else {"digest": self._digest}
        if Step.PLAN in steps and steps[Step.PLAN].record:
            checks |= {"skills": self._skills, "budget": self._budget, "changes": self._changes}
            checks |= {} if self._run.plan.is_test else {"identities": partial(unproved_approvals, self._run)}
        if not (self._run.is_stopped or self._is_cut_short):
            checks |= {"proofs": self._proofs, "figures": self._figures, "checks": self._checks}
        if journal.entries(Act.RELEASED) and (self._run.request.gates or journal.entries(Act.GATED)):
            checks["gates"] = lambda: (f"it was released, and {gate} had not passed it" for gate in unpassed(self._run))
        return checks | {"approvals": self._approvals, "editions": self._editions}

    def _seals(self) -> Iterator[str]:
        project, outside = self._run.project, self._outside
        seals, losses = Seals(project), Losses(project, outside.keys)
        sent = []
        if outside.folder:
            with reading(path := outside.folder / SEAL):
                sent = [Seal.parse(path.read_bytes(), "it")]
        copies = [*outside.seals, *sent, *losses.copies(self._journal)]
        for entry in (entry for entry in losses.declarations() if entry.subject == self._run.id):
            self.notes.append(
                f"on {entry.at:%Y-%m-%d}, {entry.actor} declared that something sealed under this id "
                f"had been lost from the records: “{entry.text}”"
            )
        yield from any_run.of_seals(self._journal, copies, outside.keys or seals.trusted)
        own = seals_in(self._journal)
        self.notes += [f"sealed on {seal.at:%Y-%m-%d} by the key {seal.key}" for seal in own[:1]]
        if not own:
            self.notes.append("nothing is sealed before release, so a record that was rewritten whole would pass")
        elif not copies:
            self.notes.append("no copy of the seal was found outside the store, so a cut-off tail would not show")

    @cached_property
    def _bundles(self) -> dict[str, Skill]:
        """As the store holds them, which verifies each hash."""
        built_in = {skill.hash: skill for skill in python_skills()}
        names = dict.fromkeys(call.hash for call in self._run.plan.plan.calls)
        skills = (built_in.get(name) or Skill.stored(self._run.files, name) for name in names)
        return {skill.ref: skill for skill in skills}

    @cached_property
    def _pruned(self) -> set[str]:
        """Only what pruning may take: tables, and those of an edition not before its time."""
        manifest, tables = self._manifest, self._run.snapshot.tables.values()
        lawful = (e for e in self._journal.entries(Act.PRUNED) if not manifest or e.at.date() > manifest.retain_until)
        return {name for entry in lawful for name in entry.inputs} & {name for t in tables for name in t.hashes}

    @cached_property
    def _manifest(self) -> EditionManifest | None:
        entries = self._journal.entries(Act.RELEASED)
        return self._run.journal.record(entries[0], EditionManifest) if entries else None

    def _files(self) -> Iterator[str]:
        run, snapshot = self._run, self._run.snapshot
        names = [name for table in snapshot.tables.values() for name in table.hashes]
        if plan := run.maybe(Step.PLAN, FilingPlan):
            names += [name for one in plan.proposals.values() for name in (one.change, *one.grounds.evidence.values())]
        if not self._pruned and (priors := run.maybe(Step.PRIORS, Priors)):
            names += priors.table_hashes
        yield from any_run.of_files(self._journal, names, self._pruned)
        if snapshot.tables:
            taken = run.steps[Step.SNAPSHOT]
            recorded = taken.inputs | {n: h for entry in run.steps.values() for n, h in entry.outputs.items()}
            held = snapshot.datasets(snapshot.tables) | {
                f"delivered/{t.file}": t.delivered for t in snapshot.delivered.values()
            }
            yield from (
                f"{name} is not the one that was taken" for name, own in held.items() if recorded.get(name) != own
            )

    def _digest(self) -> Iterator[str]:
        found, claimed = digest_of(self._run), self._run.record(Step.REVIEW, Reviewed).digest
        if found != claimed:
            yield f"the records give the digest {found}, and the report says {claimed}"

    def _skills(self) -> Iterator[str]:
        run, plan = self._run, self._run.plan
        yield from any_run.of_calls(self._journal, plan.plan, Step.PLAN)
        plan.plan.verify(self._bundles, CONTRACTS, len(plan.plan.calls))
        locked = Lock.load(run.project.root).skills
        for ref, skill in self._bundles.items():
            if not skill.manifest.in_force.covers(run.request.rules_of):
                yield f"{ref} is not in force in {run.request.rules_of}"
            if not skill.is_built_in and locked.get(ref) != skill.hash:
                said = f"the project's lock does not hold the bundle that ran as {ref}"
                if run.project.is_test:
                    self.notes.append(f"{said}, which a test project may replace")
                else:
                    yield said
        if plan.promotions or not plan.is_test:
            tried = run.request.rehearsal.skills if run.request.rehearsal else {}
            skills = (skill for ref, skill in self._bundles.items() if tried.get(ref) != skill.hash)
            yield from any_run.of_promotions(self._journal, skills, plan.promotions)

    def _budget(self) -> Iterator[str]:
        plan = self._run.plan
        budget = plan.budget or self._run.project.settings.budget.calls
        if len(plan.plan.calls) > budget:
            yield f"the plan makes {len(plan.plan.calls)} calls, and the budget was {budget}"

    def _changes(self) -> Iterator[str]:
        plan = self._run.plan
        return any_run.of_changes(self._journal, plan.proposals, CHANGES, plan.entity.approvers)

    def _proofs(self) -> Iterator[str]:
        if self._pruned:
            self.notes.append("its tables have been pruned, so the cells were not followed to their rows")
            return iter(())
        return map(str, missing_proofs(self._run))

    def _figures(self) -> Iterator[str]:
        """From the rows again, by the drill-down's queries and not the models that made the cells."""
        run = self._run
        yield from map(str, second_sum.differences(run.context, from_rows=not self._pruned))
        if with_adjustments(run, run.changes(Adjustments)) != run.figures:
            yield "the adjusted figures are not the computed ones with the approved adjustments"
        yield from rounding.rounding_objections(run)

    def _checks(self) -> Iterator[str]:
        run = self._run
        again = rounding.check_cells(run.context)
        assert isinstance(again.record, CellResults)
        now, then = (
            [(r.check, r.place, r.status) for r in results.results]
            for results in (again.record, run.record(Step.CHECK_CELLS, CellResults))
        )
        yield from (f"{check} at {place} is not as recorded" for check, place, _ in sorted(set(now) ^ set(then)))
        recorded = {(f.id, f.severity) for f in findings_of(self._journal, [run.steps[Step.CHECK_CELLS]])}
        yield from (
            f"a finding has been left out: {f.rule}" for f in again.findings if (f.id, f.severity) not in recorded
        )

    def _approvals(self) -> Iterator[str]:
        run = self._run
        if run.is_stopped or run.request.rehearsal or self._is_cut_short:
            signed_ = (e for e in self._journal.entries() if e.act in (Act.APPROVED, Act.RELEASED))
            return (f"it cannot be filed, and {entry.actor} has {entry.act} it" for entry in signed_)
        return any_run.of_approvals(run.signoff(digest_of(run)), Step.REVIEW)

    def _editions(self) -> Iterator[str]:
        run, manifest = self._run, self._manifest
        listed, folder = editions_by(run), self._outside.folder
        self._label(listed)
        if manifest is None:
            if folder:
                yield f"{folder} is not of {run.id}, whose record holds no release"
            yield from (f"{edition} is listed, and was never released" for edition in listed)
            return
        digest, entry = digest_of(run), self._journal.entries(Act.RELEASED)[0]
        if {manifest.digest, entry.subject} != {digest} or manifest.journal_head != entry.previous:
            yield "what was released is not this journal and this digest"
        lines = run.signoff(digest).lines
        if {e.form for e in listed} != lines.keys() or {signed(e, lines[e.form]) for e in listed} != set(
            manifest.editions
        ):
            yield "the editions, or their signatures, are not those of the manifest"
        if entry.outputs != {f"editions/{name}": own for name, own in manifest.files.items()}:
            yield "the released files are not those of the manifest"
        if (manifest.run, manifest.maker, manifest.test_project) != (run.id, run.maker, run.plan.is_test):
            yield "the manifest does not name this run, its maker and its mode"
        if folder:
            yield from of_folder(self._journal, manifest, manifest.files, folder)
        figures, filed = run.figures.by_cell(), run.record(Step.ROUND, Filed).by_cell()
        for form in run.issuing:
            own = (figures[cell] for cell in run.forms[form].cells)
            content = cells_csv(own, filed, is_test=manifest.marked_as_test).encode()
            if run.files.path(manifest.files[f"{form}.csv"]).read_bytes() != content:
                yield f"{form}.csv does not hold the filed figures"

    def _label(self, listed: Sequence[Edition]) -> None:
        later = self._outside.superseded
        editions = [replace(one, superseded_by=later.get(one.form, one.superseded_by)) for one in listed]
        for label in DoNotSend:
            if named := [f"{one.form} edition {one.number}" for one in editions if label in one.labels]:
                self.labels += (label,)
                self.notes.append(f"{label.text.en}: {', '.join(named)}")
