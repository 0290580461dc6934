"""Packs: what one says of itself, where it comes from, and how two of its releases merge with a project's edits."""
