"""What the rows that fail an input check have in common."""

from collections.abc import Sequence

from bythebook.engine.engine import Session, Source, identifier, literal
from bythebook.filing.diagnosis.records import Slice
from bythebook.rulebook.tables import Table


def shared_by(session: Session, table: Table, source: Source, keys: Sequence[tuple[str, ...]]) -> list[Slice]:
    """Each value that they all have, and that not every row has."""
    if not table.dimensions:
        return []
    key = f"concat_ws('|', {', '.join(map(identifier, table.key))})"
    offends = f"{key} in ({', '.join(literal('|'.join(filter(None, one))) for one in keys)})"
    fields = ", ".join(
        f"min({name}) filter ({offends}), max({name}) filter ({offends}), min({name}) <> max({name})"
        for name in (f"coalesce(cast({identifier(column)} as varchar), '')" for column in table.dimensions)
    )
    [row] = session.rows(f"select {fields} from {session.view_of(source)}")
    found = zip(table.dimensions, row[::3], row[1::3], row[2::3], strict=True)
    shared = {name: least for name, least, most, varies in found if least and least == most and varies}
    return [shared] if shared else []
