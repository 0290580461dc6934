"""What a form or a table says of its own skill, where nothing else could tell."""

from datetime import date

from pydantic import Field

from bythebook.core import Identifier, Record
from bythebook.rulebook.definitions import Day, DefinitionId

INTERNAL = "internal"


class SkillOptions(Record):
    start: Day = Field(default=date.min, alias="from")
    """No version begins before this day."""
    data_classes: tuple[Identifier, ...] = ()
    """It may read columns of these classes, beside the internal ones."""
    definitions: tuple[DefinitionId, ...] = ()
    """It binds these too, although no cell names them."""
    models: dict[Identifier, int] = Field(default_factory=dict)
    """It reads these versions of facts, in place of their latest."""

    @property
    def all_classes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((INTERNAL, *self.data_classes)))
