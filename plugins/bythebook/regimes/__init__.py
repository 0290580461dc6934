"""One package for each regime. `bythebook.core.regime` says how to write one, and is the only way in."""
