"""Joins a delivered table to the imported lineage above it, by its warehouse query or by the dataset that it names."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bythebook.core import Refused
from bythebook.lineage.columns import resolve
from bythebook.lineage.graph import ColumnRef, Derivation, Graph
from bythebook.lineage.upstream import PREFIX, dataset_name
from bythebook.rulebook.sources import Registration


@dataclass(frozen=True)
class Feed:
    dataset: str
    """The table's rows are this dataset's."""
    is_imported: bool
    """Whether any import tells of that dataset."""
    columns: Mapping[str, Derivation] = field(default_factory=dict)
    selects_by: tuple[ColumnRef, ...] = ()

    def derivation(self, column: str, header: str) -> Derivation:
        """A column is matched by the file's name for it, or by ours if only that is known above."""
        name = column if column in self.columns and header.casefold() not in self.columns else header.casefold()
        return self.columns.get(name) or _copy(self.dataset, name)


def feed_of(source: Registration, upstream: Graph) -> Feed | None:
    """A query tells more than a name does, since it may rename, compute and join."""
    queried = _of_query(source.query, upstream) if source.query else None
    if source.dataset is None or (queried and queried.is_imported):
        return queried
    name = _in_full([source.dataset], upstream)
    columns = upstream[name].columns if name in upstream else ()
    return Feed(name, name in _names(upstream), {column: _copy(name, column) for column in columns})


def _of_query(query: str, upstream: Graph) -> Feed | None:
    known = {name: list(dataset.columns) for name, dataset in upstream.items()}
    with suppress(Refused):
        columns, selects_by, driver = resolve(query, "postgres", known, lambda parts: _in_full(parts, upstream))
        if driver:
            return Feed(driver, driver in _names(upstream), columns, selects_by)
    return None


def _in_full(parts: Sequence[str], upstream: Graph) -> str:
    """A query leaves out the database, which dbt names. So a name also stands for the one dataset that ends in it."""
    name, names = dataset_name(".".join(parts)), _names(upstream)
    longer = [one for one in names if one.endswith(f".{name.removeprefix(PREFIX)}")]
    return longer[0] if name not in names and len(longer) == 1 else name


def _names(upstream: Graph) -> set[str]:
    return {*upstream, *(name for dataset in upstream.values() for name in dataset.reads)}


def _copy(dataset: str, column: str) -> Derivation:
    return Derivation(reads=(ColumnRef(dataset, column),), is_copy=True)
