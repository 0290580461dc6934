"""An inspection: one pack checked by one frozen catalogue, on the record, for reviewers to rule on and sign."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from bythebook.casework.documents import results
from bythebook.casework.documents.catalogue import Catalogue
from bythebook.casework.documents.checking import check
from bythebook.casework.documents.packs import Document
from bythebook.casework.documents.results import Checked, Conflict, Dismissed, Uncompared
from bythebook.casework.rulings import (
    CaseworkAuditor,
    CaseworkRequest,
    CaseworkRun,
    ReviewerVerdict,
    RulingCause,
    approvers_of,
)
from bythebook.casework.skills import ChosenSkill
from bythebook.core import Identifier, Invalid, Refused, Sha256, Stored, Text, digest, tr
from bythebook.harness.access import Clearance
from bythebook.harness.approval import Obstacle
from bythebook.harness.badcases import BadCase
from bythebook.harness.journal import JournalKind
from bythebook.harness.skills.plan import Call, Plan
from bythebook.harness.skills.promotion import ChangedResult, Turn
from bythebook.harness.skills.skill import Action, Arguments, Contract, Skill
from bythebook.harness.workflows.audit import AuditCheck
from bythebook.harness.workflows.runs import REVIEW
from bythebook.harness.workflows.steps import Work
from bythebook.harness.workflows.workflow import Live, Release, Replay, Workflow
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway
from bythebook.pages.host import Host
from bythebook.rulebook.project import Project

CONFLICT, NO_CONFLICT = results.CONFLICT, results.NO_CONFLICT
UNCOMPARED = "uncompared"
"""In a ruling, this stands for every statement that was left, and that has no ruling yet."""
_OUTDATED = tr(
    "An earlier release stored this inspection, and did not see that every relevant statement was compared. The "
    "verdicts here were worked out again from its stored documents."
)
_FIX = tr("Look again at the topic's attributes, scopes and synonyms.")


class InspectArguments(Arguments):
    topics: tuple[Identifier, ...]
    data_class: Identifier
    stop_at_first: bool = False

    def check(self, skill: Skill) -> None:
        if unknown := set(self.topics) - {topic.id for topic in catalogue_of(skill).topics}:
            raise Invalid("it has no topic {unknown}", unknown=min(unknown))
        if self.data_class not in skill.manifest.allow.data_classes:
            raise Invalid("its allow-list lacks the data class {data_class}", data_class=self.data_class)


INSPECT = Contract("inspect", InspectArguments, Checked, frozenset({Action.READ_FILES}))


class InspectionRequest(CaseworkRequest, Stored):
    pack: str
    documents: tuple[Sha256, ...]
    has_model: bool


def catalogue_path(name: str) -> str:
    return f"rulebook/catalogues/{name}.yaml"


def catalogue_of(skill: Skill) -> Catalogue:
    return skill.document(catalogue_path(skill.manifest.subject), Catalogue)


def arguments_for(
    skill: Skill, rules: Sequence[str], data_class: str, *, stop_at_first: bool = False
) -> InspectArguments:
    """No rule means every topic."""
    catalogue = catalogue_of(skill)
    topics = [topic.id for topic in (map(catalogue.topic, rules) if rules else catalogue.topics)]
    return INSPECT.admit(skill, {"topics": topics, "data_class": data_class, "stop_at_first": stop_at_first})


def checked(skill: Skill, given: InspectArguments, documents: Sequence[Document], gateway: Gateway | None) -> Checked:
    catalogue = catalogue_of(skill)
    topics = [topic for topic in catalogue.topics if topic.id in given.topics]
    gateway = gateway if Action.ASK_MODEL in skill.manifest.allow.actions else None
    return check(documents, catalogue, topics, gateway, data_class=given.data_class, stop_at_first=given.stop_at_first)


def reason(found: Checked, inspection: "Inspection | None" = None) -> Text:
    return results.reason(found, inspection.outcomes if inspection else {})


def page(found: Checked, title: str, inspection: "Inspection | None" = None) -> str:
    doubts = results.doubts(found, inspection.outcomes if inspection else {})
    shown = {one.id for one in (*doubts, *found.elsewhere)}
    return Host().render(
        "bythebook.casework",
        "inspection.html",
        found=found,
        title=title,
        inspection=inspection,
        reason=reason(found, inspection),
        doubts=doubts,
        explained=[one for one in found.dismissed if one.id not in shown],
    )


class Inspection(CaseworkRun):
    kind = JournalKind("inspection", "i", "docs list", is_aside=True)

    @classmethod
    def made(
        cls,
        project: Project,
        chosen: ChosenSkill,
        given: InspectArguments,
        pack: str,
        documents: Sequence[Document],
        maker: str,
    ) -> "Inspection":
        request = InspectionRequest(
            plan=Plan(calls=(Call.of(REVIEW, chosen.skill, given),)),
            promotion=chosen.promotion,
            is_test=project.is_test,
            approvers=approvers_of(project),
            pack=pack,
            documents=tuple(map(project.store.files.put_record, documents)),
            has_model=project.settings.model is not None,
        )
        return INSPECTIONS.finish(cls.open(project, chosen.skill.manifest.subject, maker, request)).require_result()

    @cached_property
    def request(self) -> InspectionRequest:
        return self.journal.request(InspectionRequest)

    @cached_property
    def arguments(self) -> InspectArguments:
        return INSPECT.admit(self.skill, self.call.arguments)

    @cached_property
    def stored(self) -> Checked:
        """What the check found, before any ruling."""
        return self.record(REVIEW, Checked)

    @property
    def found(self) -> Checked:
        """What the check found, with the verdicts as they stand after the rulings."""
        return results.decided(self._accounted, self.outcomes)

    @property
    def outcomes(self) -> dict[str, str]:
        return {id_: ruling.said.outcome for id_, ruling in self.rulings.items()}

    @property
    def result_digest(self) -> str:
        return digest([self.opening.request, self.hashes(REVIEW).get(REVIEW)])

    @property
    def source_files(self) -> Iterable[str]:
        return self.request.documents

    @property
    def documents(self) -> list[Document]:
        return [self.files.record(name, Document) for name in self.request.documents]

    def check(self, skill: Skill | None = None, *, is_replay: bool = False) -> Checked:
        gateway = Gateway(ModelConnection(self.project, self.journal, is_replay=is_replay))
        return checked(skill or self.skill, self.arguments, self.documents, gateway if self.request.has_model else None)

    def turns(self, skill: Skill | None = None) -> list[ChangedResult]:
        """The pairs that a replay, or a candidate, reports otherwise. Right and wrong are as the reviewers ruled."""
        again = self.check(skill, is_replay=True)
        old, new = ({pair.id for pair in one.conflicts} for one in (self.stored, again))
        rulings, turned = self.rulings, []
        for id_ in sorted(old ^ new):
            before, after = (CONFLICT, NO_CONFLICT) if id_ in old else (NO_CONFLICT, CONFLICT)
            right = rulings[id_].said.outcome if id_ in rulings else None
            turn = {before: Turn.BROKEN, after: Turn.FIXED}.get(right or "", Turn.CHANGED)
            turned.append(ChangedResult(cell=id_, turn=turn, before=before, after=after, right=right))
        if again.verdict == "consistent" and self._accounted.verdict != "consistent" and not turned:
            # A catalogue that overlooks what was left would otherwise seem to change nothing.
            right = self.found.verdict if self.found.verdict != "undetermined" else None
            turn = {"conflict": Turn.BROKEN, "consistent": Turn.FIXED}.get(right or "", Turn.CHANGED)
            before = self._accounted.verdict
            turned.append(ChangedResult(cell="verdict", turn=turn, before=before, after=again.verdict, right=right))
        return turned

    def rule(self, id_: str, said: ReviewerVerdict, comment: str, actor: str) -> None:
        """`id_` is a pair's or a statement's, several with commas between them, or UNCOMPARED."""
        ids = [one.strip() for one in id_.split(",")]
        if id_ == UNCOMPARED and said.outcome == NO_CONFLICT:
            outcomes = self.outcomes
            if not (ids := [one.id for one in self._accounted.uncompared or () if one.id not in outcomes]):
                raise Refused("{id} has no uncompared statement without a ruling.", id=self.id)
        if not self._items.keys() >= set(ids) or said.outcome not in (CONFLICT, NO_CONFLICT):
            raise Refused(
                "Give the id of a pair or a statement of {id}, and then {conflict} or {no_conflict}. `{uncompared} "
                "{no_conflict}` rules on every statement that is left.",
                id=self.id,
                conflict=CONFLICT,
                no_conflict=NO_CONFLICT,
                uncompared=UNCOMPARED,
            )
        self.put_rulings(dict.fromkeys(ids, said), comment, actor)

    def open_items(self) -> Iterator[Obstacle]:
        """A conflict may be signed as it is. Any other verdict waits for a ruling on all that code left open."""
        found = self.found
        if found.verdict == "conflict":
            return self.unruled(pair.id for pair in found.conflicts if not pair.is_confirmed)
        return self.unruled(results.open_ids(found, self.outcomes))

    def require_consistent(self, report: str) -> None:
        """A task that ends green is read as a pass, so it calls this once it has written the report."""
        if (found := self.found).verdict != "consistent":
            raise Refused(
                "The verdict of {id} is {verdict}. {reason} See {report}.",
                id=self.id,
                verdict=found.verdict,
                reason=reason(found, self),
                report=report,
            )

    def bad_cases(self) -> Iterator[BadCase]:
        for id_, ruling in self.rulings.items():
            ours, step, topic, cause = _handling(self._items[id_])
            if ruling.said.outcome != ours:
                yield BadCase(
                    run=self.id,
                    place=id_,
                    step=step,
                    rule=topic,
                    kind=ruling.said.cause or cause,
                    actual=ours,
                    expected=ruling.said.outcome,
                    confirmed_by=ruling.event.actor,
                    comment=ruling.event.comment,
                    fix=_FIX,
                )

    @cached_property
    def _accounted(self) -> Checked:
        """The stored findings. Where their release kept no account of what it left, the stored documents give one."""
        if self.stored.uncompared is not None:
            return self.stored
        again = self.check(is_replay=True)
        return again.model_copy(update={"conflicts": self.stored.conflicts, "notes": (_OUTDATED, *self.stored.notes)})

    @cached_property
    def _items(self) -> Mapping[str, Conflict | Dismissed | Uncompared]:
        """All that a reviewer may rule on."""
        found = self._accounted
        items: list[Conflict | Dismissed | Uncompared] = [*found.elsewhere, *self.stored.dismissed, *found.dismissed]
        return {one.id: one for one in (*items, *found.conflicts, *(found.uncompared or ()))}


class InspectionAuditor(CaseworkAuditor[Inspection]):
    def checks(self) -> dict[str, AuditCheck]:
        return super().checks() | {"quotes": self._of_quotes}

    def _of_quotes(self) -> Iterator[Text]:
        stored, texts = self.run.stored, {document.path: document.text for document in self.run.documents}
        quotes = [(pair.id, [pair.left, pair.right]) for pair in (*stored.conflicts, *stored.elsewhere)]
        quotes += [(one.id, [one.quote, one.nearest or one.quote]) for one in stored.uncompared or ()]
        for id_, own in quotes:
            if any(quote.text not in texts.get(quote.file, "") for quote in own):
                yield tr("a quote of {id} is not in its document", id=id_)


def _permit(reader: Clearance, inspection: Inspection, act: str) -> None:
    """An audit must work on a damaged record too, and quotes nothing, so any role will do for that."""
    if act != "audit":
        reader.require_classes([inspection.arguments.data_class], f"read {inspection.id}")


INSPECTIONS = Workflow(
    Inspection,
    {REVIEW: Live(lambda run: Work(run.check(), skills=[run.skill]))},
    obstacles=Inspection.open_items,
    release=Release.of_files(lambda run: {"report.html": page(run.found, run.request.pack, run).encode()}),
    auditor=InspectionAuditor,
    replay=lambda _, run, __: Replay([one.cell for one in run.turns()]),
    permit=_permit,
)


def _handling(item: Conflict | Dismissed | Uncompared) -> tuple[str, str, str, RulingCause]:
    """What the check made of it, at which stage and under which topic, and the likely cause if that was wrong."""
    if isinstance(item, Uncompared):
        return NO_CONFLICT, "detect", item.topics[0], RulingCause.MISSING_RULE
    cause = RulingCause.NODE_FAILURE if item.found_by == "model" else RulingCause.RULE_BOUNDARY
    if isinstance(item, Conflict):
        return CONFLICT, "detect", item.topic, cause
    return NO_CONFLICT, item.stage, item.topic, RulingCause.ROUTING if item.stage == "arbitrate" else cause
