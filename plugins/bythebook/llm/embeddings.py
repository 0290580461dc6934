"""How near texts are in meaning, by a configured model. That can order suggestions, and decides nothing."""

import math
from collections.abc import Sequence
from pathlib import Path

from bythebook.core import Refused
from bythebook.llm.client import embed
from bythebook.rulebook.project import Project

TIMEOUT_SECONDS = 20
MAX_CHARACTERS = 500


def nearness(project: Project, query: str, texts: Sequence[str]) -> list[float]:
    settings = project.settings.embeddings
    assert settings
    url = project.url_of(settings.connection) if settings.connection else None
    given = [text[:MAX_CHARACTERS] for text in (query, *texts)]
    try:
        if settings.model:
            asked, *vectors = embed(settings.model, url, given, TIMEOUT_SECONDS)
        else:
            asked, *vectors = _local(project.root / (settings.folder or ""), given)
        return [_cosine(asked, vector) for _, vector in zip(texts, vectors, strict=True)]
    except Refused:
        raise
    except ImportError as error:
        raise Refused("{error} is not installed", error=error.name) from None
    except Exception as error:  # noqa: BLE001 - each provider fails in its own way
        raise Refused("the embedding model failed ({name})", name=type(error).__name__) from None


def _local(folder: Path, texts: Sequence[str]) -> list[list[float]]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
    return list(model.encode(list(texts), show_progress_bar=False).tolist())


def _cosine(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True)) / (math.hypot(*a) * math.hypot(*b))
