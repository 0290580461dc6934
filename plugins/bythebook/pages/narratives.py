"""A narration as its reader meets it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bythebook.core import Text, tr
from bythebook.harness.acceptance import acceptances, narrations
from bythebook.harness.events import NarrationAccepted
from bythebook.harness.journal import Journal
from bythebook.llm.briefs import TEMPLATE, Language, Narration, Narrative
from bythebook.pages.terminal import printable

READING = tr("The model's own reading, and no fact")


@dataclass(frozen=True)
class RecordedNarration:
    narration: Narration
    hash: str
    accepted: NarrationAccepted | None

    @classmethod
    def all(cls, journal: Journal) -> dict[str, "RecordedNarration"]:
        """The journal's narrations, by subject."""
        accepted, files = acceptances(journal), journal.store.files
        names = narrations(journal).items()
        return {subject: cls(files.record(name, Narration), name, accepted.get(subject)) for subject, name in names}

    @property
    def in_force(self) -> Narrative:
        return self.narration.worded if self.accepted and self.narration.worded else self.narration.template

    @property
    def byline(self) -> Text:
        if not self.accepted:
            return tr("Written by the template")
        model, actor = self.in_force.written_by, self.accepted.actor
        return tr("Worded by the model {model}, accepted by {actor}", model=model, actor=actor)

    def data(self) -> dict[str, object]:
        accepted_by = self.accepted and self.accepted.actor
        return {**self.narration.model_dump(mode="json", exclude={"format"}), "accepted_by": accepted_by}

    def text(self, how_to_accept: str) -> str:
        worded, language = self.narration.worded, self.narration.brief.language
        lines = [f"[{self.byline.en}]", *narrative_lines(self.in_force, language)]
        if worded and not self.accepted:
            lines += ["", f"[Worded by the model {worded.written_by}; not accepted. {how_to_accept}]"]
            lines += narrative_lines(worded, language)
        elif self.narration.fallback and self.in_force.written_by == TEMPLATE:
            lines[0] = f"[{self.byline.en}: {self.narration.fallback}]"
        return "\n".join(map(printable, lines))


def narrative_lines(narrative: Narrative, language: Language) -> Iterator[str]:
    yield from (f"{paragraph.title}: {paragraph.text}" for paragraph in narrative.paragraphs)
    if narrative.reading:
        yield f"{language.of(READING)}: {narrative.reading}"
