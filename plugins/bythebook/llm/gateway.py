"""The one way to a model. It fills slots and words explanations, and nothing that it returns is unchecked."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from bythebook.core.errors import Invalid, Refused
from bythebook.core.record import Record
from bythebook.harness.access import MASK, Clearance
from bythebook.llm import gates, slots
from bythebook.llm.briefs import Brief, Narration, by_template
from bythebook.llm.client import Unreachable
from bythebook.llm.exchanges import Image, ModelConnection, Prompt, object_of
from bythebook.llm.gates import ModelWording, Rejected
from bythebook.llm.slots import Quoted, Slot
from bythebook.notation.spoken import plainly

MAX_SOURCE = 100_000
MAX_IMAGE_BYTES = 10 << 20
_MEDIA_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".webp": "image/webp"}
_WORDING = """\
Arrange facts into a clear text. For each section write its placeholders, such as {{F1}}, each exactly once, with \
those that have a date in the order given. Code puts each fact in its place, so write no fact yourself. Between \
placeholders use only punctuation and at most one of: {connectives}; or, before a later fact: {in_time}.
`reading` may be empty, or your own short reading of the pattern, with `cites` naming the facts that it rests on. \
Each of its sentences must have one of: {hedges}. It may use only these words: {vocabulary}."""

T = TypeVar("T")


class Filling(Record):
    values: dict[str, Quoted]
    """By slot: the quote, and what code read from it."""
    unknown: dict[str, str]
    """By slot: why it has no value."""
    unverified: tuple[str, ...] = ()
    """The slots whose quote is from an image, where code cannot look for it."""
    has_failed: bool = False
    """Whether there was no reply that could be read."""


@dataclass(frozen=True)
class ModelInput:
    """Texts by name, and images. What has no class of its own is of `data_class`."""

    texts: Mapping[str, str]
    data_class: str | None = None
    """None for a request, which its author typed for the model to read."""
    classes: Mapping[str, str] = field(default_factory=dict)
    images: Sequence[Path] = ()


class Gateway:
    """Only an exhausted budget is raised. Any other failure leaves slots unknown, or the template's text standing."""

    def __init__(self, line: ModelConnection) -> None:
        self._line = line
        self._reader = Clearance.model(line.project)

    def fill(self, source: ModelInput, wanted: Mapping[str, Slot]) -> Filling:
        texts = self._masked(source)
        data = json.dumps({"slots": slots.described(wanted), "source": texts}, ensure_ascii=False)
        images = tuple(self._image(path, source.data_class) for path in source.images)
        prompt = Prompt(instructions=slots.INSTRUCTIONS, data=data, reply_schema=slots.schema_of(wanted), images=images)
        try:
            reply, _ = self._reply(prompt, dict[str, Quoted | None])
        except (Unreachable, Rejected) as failure:
            return Filling(values={}, unknown=dict.fromkeys(wanted, str(failure)), has_failed=True)
        values, unknown, unverified, whole = {}, {}, [], " | ".join(texts.values())
        for name, slot in wanted.items():
            try:
                if not (said := reply.get(name)) or not said.quote.strip():
                    raise Invalid("the model did not find it")
                is_seen = bool(images) and plainly(said.quote) not in plainly(whole)
                values[name] = Quoted(quote=said.quote, value=slot.read(said, said.quote if is_seen else whole))
                unverified += [name] * is_seen
            except ValueError as error:
                unknown[name] = str(error)
        return Filling(values=values, unknown=unknown, unverified=tuple(unverified))

    def word(self, brief: Brief) -> Narration:
        vocabulary = gates.neutral_words(brief.language)
        try:
            wording, model = self._reply(_wording_prompt(brief, vocabulary), ModelWording)
            worded = gates.admit(brief, wording, vocabulary, model)
        except (Unreachable, Rejected) as failure:
            return by_template_alone(brief, str(failure))
        return Narration(brief=brief, template=by_template(brief), worded=worded)

    def _reply(self, prompt: Prompt, kind: type[T]) -> tuple[T, str]:
        """With the name of the model that gave it."""
        exchange = self._line.exchange(prompt)
        if exchange.failure or exchange.reply is None:
            raise Rejected(exchange.failure)
        try:
            bare = re.sub(r"\A```(?:json)?|```\Z", "", exchange.reply.strip())
            return TypeAdapter(kind).validate_json(bare), exchange.model
        except ValidationError:
            raise Rejected("the reply is not of the schema") from None

    def _masked(self, source: ModelInput) -> dict[str, str]:
        if sum(map(len, source.texts.values())) > MAX_SOURCE:
            raise Refused("A model is shown at most {limit:,} characters at a time.", limit=MAX_SOURCE)

        def shown(name: str, text: str) -> str:
            data_class = source.classes.get(name, source.data_class)
            if data_class is None:
                return slots.without_identifiers(text)
            return text if self._reader.sees_class(data_class) else MASK

        texts = {name: shown(name, text) for name, text in source.texts.items()}
        if set(texts.values()) <= {MASK} and not source.images:
            raise Refused("Nothing of the source is of a class that the model may see. See model.data_classes.")
        return texts

    def _image(self, path: Path, data_class: str | None) -> Image:
        if data_class is None or not self._reader.sees_class(data_class):
            raise Refused(
                "An image cannot be masked, so the model must be allowed its class, {data_class}.",
                data_class=data_class,
            )
        if path.suffix.lower() not in _MEDIA_TYPES or not path.is_file() or path.stat().st_size > MAX_IMAGE_BYTES:
            raise Refused("{path} is not a PNG, JPEG or WebP file of at most 10 MiB.", path=path.name)
        return Image(media_type=_MEDIA_TYPES[path.suffix.lower()], file=self._line.journal.store.files.put_file(path))


def by_template_alone(brief: Brief, why: str | None) -> Narration:
    return Narration(brief=brief, template=by_template(brief), fallback=why)


def _wording_prompt(brief: Brief, vocabulary: Sequence[str]) -> Prompt:
    language, text = brief.language, {"type": "string"}
    sections = {s.slot: {f"{{{name}}}": fact.masked for name, fact in s.facts.items()} for s in brief.sections}
    return Prompt(
        instructions=_WORDING.format(
            connectives=language.listed(gates.CONNECTIVES[language]),
            in_time=language.listed(gates.IN_TIME[language]),
            hedges=language.listed(gates.HEDGES[language]),
            vocabulary=language.listed(vocabulary),
        ),
        data=json.dumps(sections, ensure_ascii=False),
        reply_schema=object_of(
            {
                "sections": object_of(dict.fromkeys(sections, text)),
                "reading": text,
                "cites": {"type": "array", "items": text},
            }
        ),
    )
