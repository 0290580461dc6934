"""No country's conventions: checks and captions in English, and rows that are numbered or have opaque ids."""

from bythebook.core import Regime, Text

REGIME = Regime(
    scopes={"individual": Text.same("individual"), "consolidated": Text.same("consolidated")},
    rows=r"[0-9]+[a-z]?(?:\.(?:[0-9]+[a-z]?|[a-z]))*",
    columns=r"[A-Z]{1,2}",
    languages=("en",),
    year_end=12,
)
