"""The only place that calls litellm."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from bythebook.core import Refused
from bythebook.core.process import within
from bythebook.rulebook.policies import ModelSettings

_QUIET = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_MODE": "PRODUCTION",
}
"""Without these, litellm fetches price lists and reads a .env as it is imported."""


class Unreachable(Refused):
    """The model gave no reply."""


@dataclass(frozen=True)
class Completion:
    text: str
    finish_reason: str
    tokens: int
    """The count is zero where the provider gives none."""


def complete(model: ModelSettings, url: str | None, messages: list[object], schema: Mapping[str, Any]) -> Completion:
    wanted = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema, "strict": True}}
    options: dict[str, Any] = {"model": model.name, "messages": messages, "temperature": 0, "drop_params": True}
    options |= {"response_format": wanted if model.sends_schema else None, "max_tokens": model.reply_tokens}
    with _calling("completion", url, model.timeout, options) as reply:
        [choice], usage = reply.choices, getattr(reply, "usage", None)
        tokens = usage.prompt_tokens + usage.completion_tokens if usage else 0
        return Completion(choice.message.content or "", choice.finish_reason, max(0, tokens))


def embed(name: str, url: str | None, texts: Sequence[str], seconds: int) -> list[list[float]]:
    with _calling("embedding", url, seconds, {"model": name, "input": list(texts)}) as reply:
        return [one["embedding"] for one in sorted(reply.data, key=lambda one: one["index"])]


@contextmanager
def _calling(function: str, url: str | None, seconds: int, options: Mapping[str, Any]) -> Iterator[Any]:
    """A reply that cannot be read is a failure too. There are no retries, which the budget would not see."""
    call = getattr(_litellm(), function)
    try:
        address = urlsplit(url or "")
        base = address._replace(netloc=address.netloc.rpartition("@")[2]).geturl() or None
        key = unquote(address.password or "") or None
        yield within(seconds, lambda: call(api_base=base, api_key=key, timeout=seconds, max_retries=0, **options))
    except Exception as error:  # noqa: BLE001 - each provider fails in its own way, and may quote the key
        name = "Timeout" if isinstance(error, TimeoutError) else type(error).__name__
        raise Unreachable("the model failed ({name})", name=name) from None


def _litellm() -> Any:
    os.environ |= _QUIET
    try:
        import litellm
    except ImportError:
        raise Unreachable("litellm is not installed; it comes with bythebook[model]") from None
    litellm.suppress_debug_info = litellm.disable_hf_tokenizer_download = True
    # The journal has each call. A host that logs to standard output would get them again, and at debug level whole.
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
    return litellm
