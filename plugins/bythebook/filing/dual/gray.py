"""Which forms are gray. One person can make a form gray; it takes two to make it official again."""

from bythebook.core import Stored, Words, tr
from bythebook.harness.journal import Journal, JournalKind
from bythebook.harness.proposals import Change, Proposals, ProposalState
from bythebook.rulebook.project import Project

GRAY = JournalKind("gray")


class MadeGray(Stored):
    form: str
    reason: Words


class Graduation(Change):
    kind = "graduation"
    title = tr("Graduation")

    form: str
    since: int
    """This journal made it gray. A form that is sent back needs a new graduation."""
    comparisons: dict[str, str]
    """This gives the comparison of each clean period."""

    def lines(self) -> list[dict[str, str]]:
        return [{"form": self.form, "period": period, "comparison": id_} for period, id_ in self.comparisons.items()]


def gray_forms(project: Project, entity: str) -> dict[str, int]:
    """The gray forms, each with the number of the journal that made it so."""
    store = project.store
    since = {j.request(MadeGray).form: j.number for j in Journal.all(store, GRAY, entity)}
    proposals = Proposals(store, entity).all.items() if since else ()
    approved = [proposal for proposal, state in proposals if state is ProposalState.APPROVED]
    graduated = {one.change(Graduation).since for one in approved if one.proposed.kind == Graduation.kind}
    return {form: number for form, number in since.items() if number not in graduated}
