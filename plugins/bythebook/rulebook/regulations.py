"""Imported regulations, each version cut into provisions."""

from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints, ValidationError

from bythebook.core import Period, Record, Refused, Sha256, Stored, describe, folded, listed, tr
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import Dates, Day

FOLDER = "rulebook/regulations"
Name = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$", max_length=60)]


class Provision(Record):
    citation: str
    """The citation is made of the text's own labels, so that it does not move when something is inserted above."""
    text: str
    """The text leaves out the provision's number."""
    line: int

    @property
    def document(self) -> str:
        return self.citation.split()[0]

    def is_under(self, citation: str) -> bool:
        own, wanted = ([folded(part) for part in text.split()] for text in (self.citation, citation))
        return own[: len(wanted)] == wanted


class Regulation(Stored):
    name: Name
    version: Name
    title: str
    start: Day
    file: str
    source: Sha256
    provisions: tuple[Provision, ...]

    @property
    def ref(self) -> str:
        return f"{self.name}@{self.version}"

    def under(self, citations: Iterable[str]) -> list[Provision]:
        """A citation of a part takes in all beneath it."""
        return [
            one
            for citation in citations
            for one in self._by_document.get(folded(citation.split()[0]), ())
            if one.is_under(citation)
        ]

    @cached_property
    def _by_document(self) -> dict[str, list[Provision]]:
        found: dict[str, list[Provision]] = {}
        for one in self.provisions:
            found.setdefault(folded(one.document), []).append(one)
        return found


class Regulations:
    def __init__(self, root: Path) -> None:
        self._root = root

    @cached_property
    def by_ref(self) -> dict[str, Regulation]:
        """The imported regulations, oldest first."""
        found = map(self._read, sorted((self._root / FOLDER).glob("*.json")))
        return {one.ref: one for one in sorted(found, key=lambda one: one.start)}

    def named(self, ref: str) -> Regulation:
        if ref not in self.by_ref:
            known = listed(self.by_ref or [tr("nothing")])
            raise Refused("{ref} has not been imported. There is: {by_ref}.", ref=ref, by_ref=known)
        return self.by_ref[ref]

    def dates(self, regulation: Regulation) -> Dates:
        """A version holds until the next begins."""
        starts = (one.start for one in self.by_ref.values() if one.name == regulation.name)
        until = next((start - timedelta(days=1) for start in starts if start > regulation.start), None)
        return Dates.model_validate({"from": regulation.start, "until": until})

    def in_force(self, period: Period) -> dict[str, Regulation]:
        """The version of each regulation that is in force, by its name."""
        return {one.name: one for one in self.by_ref.values() if one.start <= period.end}

    def add(self, regulation: Regulation) -> Path:
        for other in (one for one in self.by_ref.values() if one.name == regulation.name and one != regulation):
            ref, on = other.ref, other.start
            if other.version == regulation.version:
                raise Refused(
                    "{ref} is imported already, and differs. Give this another version, or delete that file.", ref=ref
                )
            if on == regulation.start:
                raise Refused("{ref} begins on {on} too, and two versions cannot be in force together.", ref=ref, on=on)
        path = self._root / FOLDER / f"{regulation.ref}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        pending = path.with_suffix(".new")
        pending.write_text(regulation.model_dump_json(indent=1) + "\n", "utf-8")
        return pending.replace(path)

    def _read(self, path: Path) -> Regulation:
        name = f"{FOLDER}/{path.name}"
        try:
            return Regulation.model_validate_json(documents.read_text(self._root, name))
        except ValidationError as error:
            raise Refused("{name}: {problem}. Import it again.", name=name, problem=describe(error)) from None
