"""Runs a verifier on the inputs that it reads. Code finds the phrases; a model at most points at one."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

from bythebook.casework.procedures.deciding import VerifierReading
from bythebook.casework.procedures.procedure import Procedure, Verifier
from bythebook.casework.procedures.records import Row, paths_in
from bythebook.core import Refused
from bythebook.intake.files.prose import cleaned, read_prose, unspaced
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway, ModelInput
from bythebook.llm.slots import Slot
from bythebook.notation.spoken import plainly
from bythebook.store.files import Files

_QUOTE_MARGIN = 20
_SLOT = "answer"


class _MaterialMissing(Exception):
    """The case's own material is at fault, and no service. A replay compares the reason, so its words are fixed."""


@dataclass(frozen=True)
class CaseVerifiers:
    """Runs any of a procedure's verifiers, by name, on one case."""

    procedure: Procedure
    row: Row
    attached: Mapping[str, str]
    files: Files | None
    connect: Callable[[], ModelConnection]

    def __call__(self, name: str) -> VerifierReading:
        verifier = self.procedure.verifiers[name]
        given = {field: self.row[field] for field in verifier.reads if self.row.get(field)}
        try:
            if not given:
                raise _MaterialMissing(f"there is no {' or '.join(verifier.reads)}")
            is_seen = self.procedure.inputs[verifier.reads[0]].type == "images"
            return self._seen(verifier, given) if is_seen else self._read(verifier, given)
        except _MaterialMissing as missing:
            return VerifierReading(why=str(missing))
        except Refused as refusal:
            return VerifierReading(why=str(refusal), has_failed=True)

    def _read(self, verifier: Verifier, given: Row) -> VerifierReading:
        passages, slot = list(self._passages(given)), _slot(verifier)
        assert slot.mentions
        found: dict[str | None, VerifierReading] = {}
        for _, place, text in passages:
            for start, end, value in slot.mentions(text):
                quote = text[max(0, start - _QUOTE_MARGIN) : end + _QUOTE_MARGIN]
                found.setdefault(value, VerifierReading(value=value, quote=quote, place=place))
        # A phrase that is denied states nothing, and leaves any other in doubt.
        if not found.keys() - {None}:
            return VerifierReading(
                value=verifier.otherwise, why="" if verifier.otherwise else "it states none of the values"
            )
        if len(found) == 1:
            return found.popitem()[1]
        if not verifier.asks:
            return VerifierReading(why="it says several things")
        classes = {place: self.procedure.inputs[field].data_class for field, place, _ in passages}
        return self._asked(
            slot, ModelInput({place: text for _, place, text in passages}, None, classes), "quoted", given
        )

    def _seen(self, verifier: Verifier, given: Row) -> VerifierReading:
        with self._copies([path for text in given.values() for path in paths_in(text)]) as paths:
            sources = [ModelInput({}, self.procedure.inputs[field].data_class, images=paths) for field in given]
            if len({source.data_class for source in sources}) > 1:
                raise Refused("its images are of several data classes")
            return self._asked(_slot(verifier), sources[0], "seen", given)

    def _asked(self, slot: Slot, source: ModelInput, how: str, given: Row) -> VerifierReading:
        filling = Gateway(self.connect()).fill(source, {_SLOT: slot})
        if answer := filling.values.get(_SLOT):
            return VerifierReading(value=answer.value, quote=answer.quote[:200], place=" ".join(given), model=how)
        return VerifierReading(why=filling.unknown[_SLOT], has_failed=filling.has_failed, model=how)

    def _passages(self, given: Row) -> Iterator[tuple[str, str, str]]:
        """The input, the place and the text of each passage that is given."""
        for field, text in given.items():
            if not self.procedure.inputs[field].is_files:
                yield field, field, _plain(text)
                continue
            with self._copies(paths_in(text)) as paths:
                for number, path in enumerate(paths, 1):
                    try:
                        blocks = read_prose(path)
                    except Refused as refusal:
                        raise _MaterialMissing(f"file {number} of {field} cannot be read: {refusal}") from None
                    yield from ((field, f"{field} {number}:{b.line}.{n}", _plain(b.text)) for n, b in enumerate(blocks))

    @contextmanager
    def _copies(self, names: list[str]) -> Iterator[list[Path]]:
        """Copies of attached files with their suffixes, which a stored file lacks."""
        if self.files is None or not names or not self.attached.keys() >= set(names):
            raise _MaterialMissing("a file that it names was not delivered")
        with self.files.scratch() as scratch:
            targets = (scratch / f"{number}{PurePosixPath(name).suffix[:10]}" for number, name in enumerate(names))
            stored = (self.files.path(self.attached[name]) for name in names)
            yield list(map(Path, map(shutil.copyfile, stored, targets)))


def _plain(text: str) -> str:
    return plainly(unspaced(cleaned(text)))


def _slot(verifier: Verifier) -> Slot:
    return _choice(verifier.asks or "", tuple(verifier.values.items()))


@lru_cache(maxsize=512)
def _choice(about: str, values: tuple[tuple[str, tuple[str, ...]], ...]) -> Slot:
    words = "; ".join(", ".join(phrases) for _, phrases in values)
    return Slot.choice(f"{about} The quote must use one of these words: {words}", dict(values))
