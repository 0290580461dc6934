"""The control totals that come inside a delivered file, or in a flag beside it."""
