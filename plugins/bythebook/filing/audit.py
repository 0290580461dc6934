"""What the audit verifies of a filing, beyond what it does of any run."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from bythebook.checks.cells import CellResults
from bythebook.compute.adjusting import Adjustments
from bythebook.compute.rounding import Filed
from bythebook.core import Text, joined, listed, tr
from bythebook.filing.builtin_skills import CHANGES
from bythebook.filing.digest import digest_of
from bythebook.filing.editions.edition import Edition, editions_by
from bythebook.filing.editions.manifest import signed
from bythebook.filing.priors import Priors
from bythebook.filing.records import FilingPlan, VarianceResults
from bythebook.filing.reports.cells import cells_csv
from bythebook.filing.run import Run
from bythebook.filing.signing.gates import Gated, unpassed
from bythebook.filing.states import Step
from bythebook.filing.steps import rounding, second_sum
from bythebook.filing.steps.figures import with_adjustments
from bythebook.filing.steps.indicators import indicators_of
from bythebook.filing.steps.proofs import missing_proofs
from bythebook.filing.tables.audit import IntakeAuditor
from bythebook.filing.ties.records import Tied
from bythebook.filing.ties.standing import tie_objections
from bythebook.harness.events import FilesPruned, Released
from bythebook.harness.journal import Journal
from bythebook.harness.workflows.audit import AuditCheck
from bythebook.harness.workflows.plan_audit import of_changes
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.intake.opening_tables import OpeningTables
from bythebook.rulebook.earlier_tables import own_name


class FilingAuditor(IntakeAuditor[Run]):
    release_check = "editions"
    after_release = (*IntakeAuditor.after_release, Tied.act)

    def checks(self) -> dict[str, AuditCheck]:
        run, checks = self.run, super().checks()
        if not self.is_cut_short:
            checks["digest"] = self._of_digest
        if run.hashes(Step.PLAN):
            store, plan = run.project.store, run.plan
            checks["changes"] = partial(of_changes, store, plan.proposals, CHANGES, plan.entity.approvers)
            if plan.earlier:
                checks["earlier_tables"] = self._of_earlier_tables
        if not (run.is_stopped or self.is_cut_short):
            checks |= {"proofs": self._of_proofs, "figures": self._of_figures, "checks": self._of_checks}
            if run.plan.indicators:
                checks["indicators"] = self._of_indicators
            if run.plan.entity.parts:
                checks["tie"] = lambda: tie_objections(run, self.notes, has_rows=not self.pruned)
        if self.journal.has(Released) and (run.request.gates or self.journal.has(Gated)):
            checks["gates"] = lambda: (
                tr("it was released, and {gate} had not passed it", gate=g) for g in unpassed(run)
            )
        return checks

    @cached_property
    def pruned(self) -> Collection[str]:
        """Pruning may take only tables, and those of an edition not before its time."""
        manifest, events = self.run.manifest, self.journal.events(FilesPruned)
        lawful = (event for event in events if not manifest or event.at.date() > manifest.retain_until)
        return {name for event in lawful for name in event.files}.intersection(self.run.source_files)

    def other_files(self) -> Iterator[str]:
        yield from super().other_files()
        if plan := self.run.maybe(Step.PLAN, FilingPlan):
            yield from (
                name for one in plan.proposals.values() for name in (one.change, *one.grounds.evidence.values())
            )
        if not self.pruned and (priors := self.run.maybe(Step.PRIORS, Priors)):
            yield from priors.table_hashes

    def of_release(self) -> Iterator[Text]:
        run, manifest, editions = self.run, self.run.manifest, editions_by(self.run)
        self._label(editions)
        yield from super().of_release()
        if manifest is None:
            yield from (tr("{edition} is listed, and was never released", edition=edition) for edition in editions)
            return
        if (manifest.digest, manifest.journal_head) != (
            digest_of(run),
            self.journal.events(Released)[0].entry.previous,
        ):
            yield tr("what was released is not this journal and this digest")
        chains = run.signoff.chains
        if {one.form for one in editions} != chains.keys() or set(manifest.editions) != {
            signed(one.form, one.period, one.number, chains[one.form]) for one in editions
        }:
            yield tr("the editions, or their signatures, are not those of the manifest")
        if (manifest.run, manifest.maker, manifest.test_project) != (run.id, run.maker, run.plan.is_test):
            yield tr("the manifest does not name this run, its maker and its mode")
        figures, filed = run.figures.by_cell(), run.record(Step.ROUND, Filed).by_cell()
        for form in run.issuing:
            own = (figures[cell] for cell in run.forms[form].filed_cells)
            content = cells_csv(own, filed, is_test=manifest.marked_as_test).encode()
            if run.files.path(manifest.files[f"{form}.csv"]).read_bytes() != content:
                yield tr("{form}.csv does not hold the filed figures", form=form)

    def _of_digest(self) -> Iterator[Text]:
        found, claimed = digest_of(self.run), self.run.digest
        if found != claimed:
            yield tr("the records give the digest {found}, and the report says {claimed}", found=found, claimed=claimed)

    def _of_earlier_tables(self) -> Iterator[Text]:
        """Each must be the one that its edition was made from, or that its import's approver saw."""
        run = self.run
        for name, table in run.plan.earlier.items():
            if (origin := table.earlier) is None or (own := run.snapshot.tables.get(name, table)) != table:
                yield tr("{name} is not the one that was taken", name=name)
                continue
            if origin.is_imported:
                first = run.changes(OpeningTables)[origin.source].tables[own_name(name)]
            elif journal := Journal.stored_as(run.project.store, origin.source):
                if not journal.has(Released):
                    yield tr("{name} is from {run}, which has released nothing", name=name, run=origin.source)
                first = run.on(journal).handed_on(own_name(name))
            else:
                self.notes.append(
                    tr("{name} is from {run}, which is not among these records", name=name, run=origin.source)
                )
                continue
            if first.hashes != own.hashes:
                yield tr("{name} is not the table that {source} holds", name=name, source=origin.source)

    def _of_proofs(self) -> Iterator[Text]:
        if self.pruned:
            self.notes.append(tr("its tables have been pruned, so the cells were not followed to their rows"))
        else:
            yield from (finding.summary for finding in missing_proofs(self.run))

    def _of_figures(self) -> Iterator[Text]:
        """Sums the rows again, by queries that owe nothing to the models that made the cells."""
        run = self.run
        yield from (finding.summary for finding in second_sum.differences(run.context, from_rows=not self.pruned))
        if with_adjustments(run, run.changes(Adjustments)) != run.figures:
            yield tr("the adjusted figures are not the computed ones with the approved adjustments")
        yield from rounding.rounding_objections(run)

    def _of_checks(self) -> Iterator[Text]:
        run, again = self.run, rounding.check_cells(self.run.context)
        assert isinstance(again.record, CellResults)
        both = (again.record, run.record(Step.CHECK_CELLS, CellResults))
        now, then = ({(one.check, one.place, one.status) for one in record.results} for record in both)
        for check, place, _ in sorted(now ^ then):
            yield tr("{check} at {place} is not as recorded", check=check, place=place)
        recorded = {(finding.id, finding.severity) for finding in run.findings_in(run.steps[Step.CHECK_CELLS])}
        for finding in again.findings:
            if (finding.id, finding.severity) not in recorded:
                yield tr("a finding has been left out: {rule}", rule=finding.rule)

    def _of_indicators(self) -> Iterator[Text]:
        run = self.run
        results, findings = indicators_of(run)
        recorded = run.record(Step.COMPARE, VarianceResults).indicators
        for result in (one for one in results if one.figures not in [known.figures for known in recorded]):
            yield tr("the indicator {id} is not as recorded", id=result.id)
        raised = {finding.id for finding in run.findings}
        yield from (tr("a finding has been left out: {rule}", rule=f.rule) for f in findings if f.id not in raised)

    def _label(self, editions: Sequence[Edition]) -> None:
        later = self.outside.superseded
        editions = [replace(one, superseded_by=later.get(one.form, one.superseded_by)) for one in editions]
        for label in DoNotSend:
            labelled = (one for one in editions if label in one.labels)
            if named := [tr("{form} edition {number}", form=one.form, number=one.number) for one in labelled]:
                self.labels.append(label)
                self.notes.append(joined([label.text, listed(named)], ": "))
