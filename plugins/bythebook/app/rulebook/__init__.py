"""Use cases on the rulebook and its skills."""
