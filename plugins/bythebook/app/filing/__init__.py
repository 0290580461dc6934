"""Use cases of a filing."""
