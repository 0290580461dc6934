"""The events that any journal may hold. An event that only one product writes is defined beside that product."""

from typing import Annotated, ClassVar

from pydantic import Field

from bythebook.core import Sha256
from bythebook.harness.entry import INPUTS, RECORD, SUBJECT, TEXT, Event, Outcome, SpaceSeparated, StoredIn, detail


class Opened(Event):
    """The first event of every journal. Its actor is the maker."""

    act = "opened"

    subject: str
    """What journals of this kind are looked up by, such as an entity and a period."""
    request: Annotated[Sha256, RECORD]
    uuid: Annotated[str, TEXT]
    """Tells this journal from one with the same id in another store."""
    steps: Annotated[SpaceSeparated, detail("steps")] = ()
    """The steps that the run's workflow had then. A later release may have more."""


class StepFinished(Event):
    act = "step"

    step: Annotated[str, SUBJECT]
    outcome: Outcome = Outcome.DONE
    record: Sha256 | None = None
    findings: Sha256 | None = None
    skills: dict[str, Sha256] = Field(default_factory=dict)
    definitions: tuple[str, ...] = ()
    inputs: dict[str, Sha256] = Field(default_factory=dict)
    outputs: dict[str, Sha256] = Field(default_factory=dict)
    milliseconds: int | None = None
    note: Annotated[str, TEXT] = ""
    """What the step took over from an earlier run, or the name of the error that it crashed with."""


class QueryExplained(Event):
    act = "explained"

    finding: Annotated[str, SUBJECT]
    text: str
    figures: Annotated[str | None, detail("figures")] = None
    """A hash of all that the explanation is about."""
    carried_from: Annotated[str | None, detail("from")] = None
    """The earlier run in which it was given."""


class FindingAssigned(Event):
    act = "assigned"

    finding: Annotated[str, SUBJECT]
    assignee: Annotated[str, detail("to")]
    comment: Annotated[str, TEXT] = ""
    carried_from: Annotated[str | None, detail("from")] = None


class Approved(Event):
    act = "approved"

    digest: Annotated[str, SUBJECT]
    parts: Annotated[SpaceSeparated, detail("parts")] = ()
    """The parts that were signed, such as forms. What is signed whole has none."""
    explanations: Annotated[Sha256 | None, StoredIn("inputs", "explanations")] = None
    """A hash of the explanations that the signer was shown."""
    among: Annotated[Sha256 | None, detail("among")] = None
    """The one digest of all the runs that were signed in the same act, where there were several."""
    comment: Annotated[str, TEXT] = ""


class Rejected(Event):
    act = "rejected"

    digest: Annotated[str, SUBJECT] = ""
    """Empty if the rejection came before there was a digest."""
    comment: Annotated[str, TEXT] = ""


class Withdrawn(Event):
    """The maker has taken back, or given up, what the journal is of."""

    act = "withdrawn"

    digest: Annotated[str, SUBJECT]
    comment: Annotated[str, TEXT] = ""


class Released(Event):
    act = "released"

    digest: Annotated[str, SUBJECT]
    manifest: Annotated[Sha256, RECORD]
    inputs: dict[str, Sha256] = Field(default_factory=dict)
    outputs: dict[str, Sha256] = Field(default_factory=dict)

    # Lineage tells of a release as it does of a step.
    step: ClassVar[str] = "release"
    outcome: ClassVar[Outcome] = Outcome.DONE


class Sealed(Event):
    act = "sealed"

    key: Annotated[str, SUBJECT]
    seal: Annotated[Sha256, RECORD]


class Marked(Event):
    """What became of a released part at its recipient."""

    act = "marked"

    part: Annotated[str, SUBJECT]
    mark: Annotated[str, detail("as")]
    comment: Annotated[str, TEXT] = ""
    receipts: Annotated[dict[str, Sha256], INPUTS] = Field(default_factory=dict)


class FilesPruned(Event):
    act = "pruned"

    files: Annotated[dict[str, Sha256], INPUTS]
    """Each hash is its own key."""


class ActRefused(Event):
    act = "refused"

    attempted: Annotated[str, SUBJECT]
    reason: Annotated[str, TEXT]


class ModelConsulted(Event):
    act = "consulted"

    prompt: Annotated[str, SUBJECT]
    """The prompt's hash."""
    exchange: Annotated[Sha256, RECORD]
    model: Annotated[str, detail("model")]
    tokens: Annotated[int, detail("tokens")]
    outcome: Outcome = Outcome.DONE
    failure: Annotated[str, TEXT] = ""


class Narrated(Event):
    act = "narrated"

    topic: Annotated[str, SUBJECT]
    """What the text is about, such as a finding's id."""
    narration: Annotated[Sha256, RECORD]
    fallback: Annotated[str, TEXT] = ""
    """Why no model's text is offered."""


class NarrationAccepted(Event):
    act = "accepted"

    topic: Annotated[str, SUBJECT]
    narration: Annotated[Sha256, RECORD]


class Confirmed(Event):
    """A person has confirmed what they were shown, such as definitions or a plan."""

    act = "confirmed"

    digest: Annotated[str, SUBJECT]
    fingerprints: Annotated[dict[str, Sha256], INPUTS] = Field(default_factory=dict)
    """The fingerprints of the items that the digest covers, by name."""


class Imported(Event):
    act = "imported"

    subject: str = ""
    files: Annotated[dict[str, Sha256], INPUTS]
