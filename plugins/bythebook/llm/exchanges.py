"""One prompt and its reply: within the budget, on the record, and never asked twice."""

import base64
import json
from typing import Any

from pydantic import Field

from bythebook.core import Record, Sha256, Stored, Unavailable, canonical, digest
from bythebook.harness.budget import Budget, Exhausted
from bythebook.harness.entry import Outcome
from bythebook.harness.events import ActRefused, ModelConsulted
from bythebook.harness.journal import Journal
from bythebook.harness.workflows.steps import SYSTEM
from bythebook.llm.client import Unreachable, complete
from bythebook.rulebook.policies import ModelSettings
from bythebook.rulebook.project import Project

MAX_REPLY = 100_000
MAX_FAILURES = 2
"""After this many failures in a row, nothing more waits on the model."""
_FRAMING_TOKENS = 100
_IMAGE_TOKENS = 4000


class Image(Record):
    media_type: str
    file: Sha256


class Prompt(Record):
    instructions: str
    data: str
    """The data is JSON, so that nothing in it can pass for the instructions."""
    reply_schema: dict[str, Any]
    images: tuple[Image, ...] = ()

    @property
    def hash(self) -> str:
        """The instructions stay out, so that a release which rewords them still replays earlier runs."""
        return digest(self.model_dump(mode="json", exclude={"instructions"}))

    @property
    def system(self) -> str:
        return f"{self.instructions}\nReply with one JSON object of this schema: {json.dumps(self.reply_schema)}"

    @property
    def most_tokens(self) -> int:
        """No token is shorter than a byte."""
        size = len((self.system + self.data).encode()) + len(canonical(self.reply_schema))
        return size + _FRAMING_TOKENS + _IMAGE_TOKENS * len(self.images)


class Exchange(Stored):
    model: str
    prompt: Prompt
    reply: str | None = None
    failure: str | None = None
    """Why there is no whole reply."""
    tokens: int = Field(ge=0)


class ModelConnection:
    """In a replay only the journal answers. A connection that comes `after` another knows of its failures."""

    def __init__(
        self,
        project: Project,
        journal: Journal,
        *,
        part: str = "",
        after: "ModelConnection | None" = None,
        is_replay: bool = False,
    ) -> None:
        """`part` names a piece of the journal's work that has a run's budget to itself."""
        self.project, self.journal, self._files = project, journal, journal.store.files
        self._run = journal.run + part
        self._is_replay = is_replay
        self._failures: int = after._failures if after else 0

    @property
    def is_failing(self) -> bool:
        return self._failures > 0

    def exchange(self, prompt: Prompt) -> Exchange:
        """It raises `Exhausted` where the budget would not cover the call, and `Unreachable` where none is tried."""
        earlier, model = self._earlier(prompt), self.project.settings.model
        if earlier and (earlier.reply is not None or self._is_replay):
            return earlier
        if self._is_replay or model is None:
            raise (
                Unreachable("the journal holds no reply") if self._is_replay else Unreachable("no model is configured")
            )
        if self._failures >= MAX_FAILURES:
            raise Unreachable("the model keeps failing, so it was not asked")
        exchange = self._paid(model, prompt)
        self._failures = 0 if exchange.reply is not None else self._failures + 1
        consulted = ModelConsulted(
            prompt=prompt.hash,
            exchange=self._files.put_record(exchange),
            model=model.name,
            tokens=exchange.tokens,
            outcome=Outcome.STOPPED if exchange.failure else Outcome.DONE,
            failure=exchange.failure or "",
        )
        self.journal.append(SYSTEM, consulted)
        return exchange

    def _earlier(self, prompt: Prompt) -> Exchange | None:
        name = {event.prompt: event.exchange for event in self.journal.events(ModelConsulted)}.get(prompt.hash)
        return self._files.record(name, Exchange) if name else None

    def _paid(self, model: ModelSettings, prompt: Prompt) -> Exchange:
        """A call that fails, or reports no usage, keeps all that was reserved."""
        try:
            url = self.project.url_of(model.connection) if model.connection else None
        except Unavailable as refusal:
            raise Unreachable(refusal.text) from None
        budget, most = Budget(self.project.store, model, self._run), prompt.most_tokens + model.reply_tokens
        try:
            reservation = budget.reserve(prompt.hash, most)
        except Exhausted as exhausted:
            self.journal.append(SYSTEM, ActRefused(attempted="model", reason=str(exhausted)))
            raise
        try:
            done = complete(model, url, self._messages(prompt), prompt.reply_schema)
        except Unreachable as unreachable:
            return Exchange(model=model.name, prompt=prompt, failure=str(unreachable), tokens=most)
        budget.settle(reservation, tokens := min(done.tokens or most, 2**31 - 1))
        is_whole = done.finish_reason == "stop" and len(done.text) <= MAX_REPLY
        reply = done.text[:MAX_REPLY].encode(errors="replace").decode()
        failure = None if is_whole else "the reply was cut off"
        return Exchange(model=model.name, prompt=prompt, reply=reply, failure=failure, tokens=tokens)

    def _messages(self, prompt: Prompt) -> list[object]:
        def part(image: Image) -> object:
            content = base64.b64encode(self._files.path(image.file).read_bytes()).decode()
            return {"type": "image_url", "image_url": {"url": f"data:{image.media_type};base64,{content}"}}

        content = [{"type": "text", "text": prompt.data}, *map(part, prompt.images)] if prompt.images else prompt.data
        return [{"role": "system", "content": prompt.system}, {"role": "user", "content": content}]


def object_of(properties: dict[str, Any]) -> dict[str, Any]:
    """A schema that strict providers take."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def tokens_of(journal: Journal) -> int:
    return sum(event.tokens for event in journal.events(ModelConsulted))
