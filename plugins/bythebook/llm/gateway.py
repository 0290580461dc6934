"""The one way to a model. It fills slots and words explanations, and nothing that it returns is unchecked."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from bythebook.core import Record, Refused
from bythebook.harness.access import MASK, Clearance
from bythebook.llm import gates, slots
from bythebook.llm.briefs import Brief, Narration, by_template
from bythebook.llm.client import Unreachable
from bythebook.llm.exchanges import Image, ModelConnection, Prompt, object_of
from bythebook.llm.gates import ModelWording, UnusableReply
from bythebook.llm.slots import QuotedValue, Slot
from bythebook.llm.vocabulary import ModelWords
from bythebook.notation.spoken import plainly

MAX_SOURCE = 100_000
MAX_IMAGE_BYTES = 10 << 20
_MEDIA_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".webp": "image/webp"}
_WORDING = """\
Arrange facts into a clear text. For each section write its placeholders, such as {{F1}}, each exactly once, with \
those that have a date in the order given. Code puts each fact in its place, so write no fact yourself. Between \
placeholders use only punctuation and at most one of: {}; or, before a later fact: {}.
`reading` may be empty, or your own short reading of the pattern, with `cites` naming the facts that it rests on. \
Each of its sentences must have one of: {}. It may use only these words: {}."""

T = TypeVar("T")


class SlotValues(Record):
    values: dict[str, QuotedValue]
    """Each filled slot's quote, and what code read from it."""
    unknown: dict[str, str]
    """Why each other slot has no value."""
    unverified: tuple[str, ...] = ()
    """The slots whose quote is from an image, where code cannot look for it."""
    has_failed: bool = False
    """Whether there was no reply that could be read."""


@dataclass(frozen=True)
class ModelInput:
    """Texts by name, and images. What has no class of its own is of `data_class`."""

    texts: Mapping[str, str]
    data_class: str | None = None
    """A request has no class, since its author typed it for the model to read."""
    classes: Mapping[str, str] = field(default_factory=dict)
    images: Sequence[Path] = ()


class Gateway:
    """Only an exhausted budget is raised. Any other failure leaves slots unknown, or the template's text standing."""

    def __init__(self, connection: ModelConnection) -> None:
        self._connection = connection
        self._reader = Clearance.model(connection.project)

    def fill(self, source: ModelInput, wanted: Mapping[str, Slot]) -> SlotValues:
        texts = self._masked(source)
        described = {name: slot.description for name, slot in wanted.items()}
        data = json.dumps({"slots": described, "source": texts}, ensure_ascii=False)
        images = tuple(self._image(path, source.data_class) for path in source.images)
        prompt = Prompt(instructions=slots.INSTRUCTIONS, data=data, reply_schema=slots.schema_of(wanted), images=images)
        try:
            reply, _ = self._reply(prompt, dict[str, QuotedValue | None])
        except (Unreachable, UnusableReply) as failure:
            return SlotValues(values={}, unknown=dict.fromkeys(wanted, str(failure)), has_failed=True)
        values, unknown, whole = {}, {}, " | ".join(texts.values())
        unseen = [name for name, said in reply.items() if said and images and plainly(said.quote) not in plainly(whole)]
        for name, slot in wanted.items():
            if not (said := reply.get(name)) or not said.quote.strip():
                unknown[name] = slots.NOT_FOUND
                continue
            try:
                value = slot.read(said, said.quote if name in unseen else whole)
                values[name] = QuotedValue(quote=said.quote, value=value)
            except ValueError as error:
                unknown[name] = str(error)
        return SlotValues(values=values, unknown=unknown, unverified=tuple(name for name in values if name in unseen))

    def word(self, brief: Brief) -> Narration:
        try:
            wording, model = self._reply(_wording_prompt(brief), ModelWording)
            worded = gates.admit(brief, wording, model)
        except (Unreachable, UnusableReply) as failure:
            return by_template_alone(brief, str(failure))
        return Narration(brief=brief, template=by_template(brief), worded=worded)

    def _reply(self, prompt: Prompt, kind: type[T]) -> tuple[T, str]:
        """The reply, and the name of the model that gave it."""
        exchange = self._connection.exchange(prompt)
        if exchange.failure or exchange.reply is None:
            raise UnusableReply(exchange.failure)
        try:
            bare = re.sub(r"\A```(?:json)?|```\Z", "", exchange.reply.strip())
            return TypeAdapter(kind).validate_json(bare), exchange.model
        except ValidationError:
            raise UnusableReply("the reply is not of the schema") from None

    def _masked(self, source: ModelInput) -> dict[str, str]:
        if sum(map(len, source.texts.values())) > MAX_SOURCE:
            raise Refused("A model is shown at most {limit:,} characters at a time.", limit=MAX_SOURCE)
        classes = dict.fromkeys(source.texts, source.data_class) | dict(source.classes)
        texts = {name: self._shown(text, classes[name]) for name, text in source.texts.items()}
        if set(texts.values()) <= {MASK} and not source.images:
            raise Refused("Nothing of the source is of a class that the model may see. See model.data_classes.")
        return texts

    def _shown(self, text: str, data_class: str | None) -> str:
        if data_class is None:
            return slots.without_identifiers(text)
        return text if self._reader.sees_class(data_class) else MASK

    def _image(self, path: Path, data_class: str | None) -> Image:
        if data_class is None or not self._reader.sees_class(data_class):
            raise Refused("An image cannot be masked, so the model must be allowed its class, {name}.", name=data_class)
        if path.suffix.lower() not in _MEDIA_TYPES or not path.is_file() or path.stat().st_size > MAX_IMAGE_BYTES:
            raise Refused("{path} is not a PNG, JPEG or WebP file of at most 10 MiB.", path=path.name)
        return Image(
            media_type=_MEDIA_TYPES[path.suffix.lower()], file=self._connection.journal.store.files.put_file(path)
        )


def by_template_alone(brief: Brief, why: str | None) -> Narration:
    return Narration(brief=brief, template=by_template(brief), fallback=why)


def _wording_prompt(brief: Brief) -> Prompt:
    words, listed, text = ModelWords.of(brief.language), brief.language.listed, {"type": "string"}
    sections = {s.slot: {f"{{{name}}}": fact.masked for name, fact in s.facts.items()} for s in brief.sections}
    instructions = _WORDING.format(
        *map(listed, (words.connectives, words.in_time, words.hedges, words.neutral_phrases))
    )
    texts = object_of(dict.fromkeys(sections, text))
    schema = object_of({"sections": texts, "reading": text, "cites": {"type": "array", "items": text}})
    return Prompt(instructions=instructions, data=json.dumps(sections, ensure_ascii=False), reply_schema=schema)
