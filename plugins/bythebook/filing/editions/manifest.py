"""The record of a release, which goes into the released folder too."""

from datetime import date, datetime

from bythebook.core import Period, Record, Sha256, Stored
from bythebook.harness.approval import ApprovalChain

REPORT = "report.html"


class Signature(Record):
    by: str
    deputy_of: str | None
    at: datetime
    comment: str


class SignedEdition(Record):
    form: str
    period: Period
    number: int
    signatures: tuple[Signature, ...]


class EditionManifest(Stored):
    run: str
    entity: str
    period: Period
    digest: Sha256
    test_project: bool
    maker: str
    editions: tuple[SignedEdition, ...]
    retain_until: date
    files: dict[str, Sha256]
    journal_head: Sha256
    """The journal's head as it stood when the release was verified."""
    marked_as_test: bool = False
    """Whether its folder's name and its files say that it is a test."""


def signed(form: str, period: Period, number: int, chain: ApprovalChain) -> SignedEdition:
    signatures = (Signature(by=e.actor, deputy_of=of, at=e.at, comment=e.comment) for e, of in chain.signatures())
    return SignedEdition(form=form, period=period, number=number, signatures=tuple(signatures))


def retained_until(released: datetime, years: int) -> date:
    """Years are counted from the end of the year of release."""
    return date(released.year + years, 12, 31)
