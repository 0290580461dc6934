"""One package for each regime. `bythebook.core.regime` says how to write one, and is the only way in."""

# The core reads every regime's ids as it loads, so it must not be loaded from within a regime.
import bythebook.core  # noqa: F401
