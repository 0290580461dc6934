"""Hashes of data that do not depend on how the data was laid out."""

import hashlib
import json


def canonical(value: object) -> bytes:
    _refuse_floats(value)
    return json.dumps(value, sort_keys=True, ensure_ascii=False, separators=(",", ":")).encode()


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest(value: object) -> str:
    return sha256(canonical(value))


def _refuse_floats(value: object) -> None:
    waiting = [value]
    for one in waiting:
        if isinstance(one, str):
            continue
        if isinstance(one, float):
            raise TypeError(f"a float has no canonical form: {one!r}")
        if isinstance(one, dict):
            waiting += one.values()
        elif isinstance(one, list | tuple):
            waiting += one
