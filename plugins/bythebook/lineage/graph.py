"""Datasets, each column with the columns that it is made from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from bythebook.core import Record

ANY = "*"
"""This stands in place of a column, where only the dataset is known."""


class ColumnRef(NamedTuple):
    dataset: str
    column: str

    def __str__(self) -> str:
        return f"{self.dataset}.{self.column}"


class Derivation(Record):
    reads: tuple[ColumnRef, ...] = ()
    is_copy: bool = False


class DatasetKind(StrEnum):
    MODEL = "model"
    SEED = "seed"
    TABLE = "table"
    FILE = "file"
    UPSTREAM = "upstream"


class Dataset(Record):
    kind: DatasetKind
    columns: dict[str, Derivation] = Field(default_factory=dict)
    selects_by: tuple[ColumnRef, ...] = ()
    """What its joins, filters and groupings read."""
    reads: tuple[str, ...] = ()
    """The datasets that any column which is not listed is made from."""
    note: str = ""

    def of(self, column: str) -> tuple[ColumnRef, ...]:
        if column in self.columns:
            return self.columns[column].reads
        whole = (ref.dataset for one in self.columns.values() for ref in one.reads) if column == ANY else ()
        return tuple(ColumnRef(name, ANY) for name in dict.fromkeys((*self.reads, *whole)))


Graph = Mapping[str, Dataset]


@dataclass(frozen=True)
class Layer:
    """One dataset of a chain, with only the columns that the chain passes through."""

    name: str
    kind: DatasetKind
    note: str
    depth: int
    columns: dict[str, tuple[ColumnRef, ...]]
    selects_by: tuple[ColumnRef, ...]


def chain(graph: Graph, starts: Iterable[ColumnRef]) -> list[Layer]:
    """Returns the datasets that those columns are made from, each before all that it reads."""
    waiting = list(starts)
    roots = list(dict.fromkeys(ref.dataset for ref in waiting))
    datasets: dict[str, Dataset] = {}
    reached: dict[str, dict[str, tuple[ColumnRef, ...]]] = {}
    for name, column in waiting:
        if name not in datasets:
            datasets[name] = graph.get(name) or Dataset(kind=DatasetKind.UPSTREAM)
            waiting += datasets[name].selects_by
        if column not in reached.setdefault(name, {}):
            reached[name][column] = datasets[name].of(column)
            waiting += reached[name][column]
    below = {
        name: dict.fromkeys(ref.dataset for refs in (*columns.values(), datasets[name].selects_by) for ref in refs)
        for name, columns in reached.items()
    }
    order = list(_post_order(roots, below))[::-1]
    position, depths = {name: index for index, name in enumerate(order)}, dict.fromkeys(order, 1)
    for name in order:
        for other in (other for other in below[name] if position[other] > position[name]):
            depths[other] = max(depths[other], depths[name] + 1)
    return [
        Layer(name, datasets[name].kind, datasets[name].note, depths[name], reached[name], datasets[name].selects_by)
        for name in sorted(order, key=depths.__getitem__)
    ]


def _post_order(roots: Iterable[str], below: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """A table that is loaded from itself makes a circle, which is walked once."""
    seen: set[str] = set()
    stack = [(root, False) for root in roots]
    while stack:
        name, is_done = stack.pop()
        if is_done:
            yield name
        elif name not in seen:
            seen.add(name)
            stack += [(name, True), *((other, False) for other in below[name])]
