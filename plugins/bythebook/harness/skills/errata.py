"""What has been released is made again with the same skills, unless two people agree that one was faulty."""

from bythebook.core import Sha256, tr
from bythebook.harness.proposals import Change


class Erratum(Change):
    kind = "erratum"
    title = tr("Erratum")

    subject: str
    faulty: str
    skill: str
    hash: Sha256

    @property
    def subjects(self) -> set[str]:
        return {self.subject}

    def lines(self) -> list[dict[str, str]]:
        return [{"subject": self.subject, "faulty": self.faulty, "mended": self.skill, "bundle": self.hash}]
