"""The only place that calls litellm."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from bythebook.core.errors import Refused
from bythebook.core.patience import within
from bythebook.rulebook.policies import ModelSettings

_QUIET = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_MODE": "PRODUCTION",
}
"""Or litellm fetches price lists, and reads a .env, as it is imported."""


class Unreachable(Refused):
    """The model gave no reply."""


@dataclass(frozen=True)
class Completion:
    text: str
    finish_reason: str
    tokens: int
    """Zero where the provider does not say."""


def complete(
    model: ModelSettings, url: str | None, messages: Sequence[object], schema: Mapping[str, Any]
) -> Completion:
    wanted = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema, "strict": True}}

    def call(litellm: Any) -> Completion:
        reply = litellm.completion(
            model=model.name,
            messages=list(messages),
            response_format=wanted if model.sends_schema else None,
            max_tokens=model.reply_tokens,
            temperature=0,
            drop_params=True,
            **_options(url, model.timeout),
        )
        [choice], usage = reply.choices, getattr(reply, "usage", None)
        tokens = usage.prompt_tokens + usage.completion_tokens if usage else 0
        return Completion(choice.message.content or "", choice.finish_reason, max(0, tokens))

    completion: Completion = _within(model.timeout, call)
    return completion


def embed(name: str, url: str | None, texts: Sequence[str], seconds: int) -> list[list[float]]:
    def call(litellm: Any) -> list[list[float]]:
        reply = litellm.embedding(model=name, input=list(texts), **_options(url, seconds))
        return [one["embedding"] for one in sorted(reply.data, key=lambda one: one["index"])]

    return list(_within(seconds, call))


def _options(url: str | None, seconds: int) -> dict[str, Any]:
    """No retries, which the budget would not see."""
    address = urlsplit(url or "")
    return {
        "api_base": address._replace(netloc=address.netloc.rpartition("@")[2]).geturl() or None,
        "api_key": unquote(address.password or "") or None,
        "timeout": seconds,
        "max_retries": 0,
    }


def _within(seconds: int, call: Callable[[Any], object]) -> Any:
    litellm = _litellm()
    try:
        return within(seconds, lambda: call(litellm))
    except TimeoutError:
        raise Unreachable("the model failed (Timeout)") from None
    except Exception as error:  # noqa: BLE001 - each provider fails in its own way, and may quote the key
        raise Unreachable("the model failed ({name})", name=type(error).__name__) from None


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
