"""A check, reworded for stated periods. It is never switched off: at the least it becomes a query."""

from bythebook.core import Record, Severity, tr
from bythebook.harness.proposals import Change


class AmendedRule(Record):
    rule: str
    """The regulator's notation for a check on cells; a query, or a GX expectation, for one on rows."""
    severity: Severity


class Amendment(Change):
    kind = "amendment"
    title = tr("Amendment")

    subject: str
    """The form or table whose check it is."""
    check: str
    was: AmendedRule
    """As frozen. If a new version of the skill words it otherwise, the amendment lapses."""
    now: AmendedRule

    @property
    def subjects(self) -> set[str]:
        return {self.subject}

    @property
    def about(self) -> list[str]:
        return [self.check]

    def lines(self) -> list[dict[str, str]]:
        wordings = {"was": self.was, "now": self.now}
        return [{"check": self.check, "wording": when, **one.model_dump(mode="json")} for when, one in wordings.items()]
