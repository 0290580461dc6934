"""No country's conventions: checks and captions in English, and rows that are numbered or have opaque ids."""

# The core imports this module as it loads, so its names come from their own modules.
from bythebook.core.record import Text
from bythebook.core.regime import Regime

REGIME = Regime(
    scopes={"individual": Text.same("individual"), "consolidated": Text.same("consolidated")},
    rows=r"[0-9]+[a-z]?(?:\.(?:[0-9]+[a-z]?|[a-z]))*",
    columns=r"[A-Z]{1,2}",
    languages=("en",),
    year_end=12,
)
