"""The words that are read in a blank form."""

from dataclasses import dataclass, field

from bythebook.core.record import Text
from bythebook.core.regime import AnyOf, Vocabulary


@dataclass(frozen=True)
class BlankWords(Vocabulary):
    module = "drafting"

    title: str = AnyOf()
    of_which: str = AnyOf("ofwhich")
    """This opens a label that names a part of another, once the label is `folded`."""
    heading_colon: str = AnyOf()
    """Any other colon marks a field to fill in, and no column's heading."""
    unit: str = AnyOf()
    """This states the form's unit, and its group `unit` takes a key of `units`."""
    units: dict[str, tuple[Text, int]] = field(default_factory=dict)
    """Each unit's base unit, and its power of ten."""
