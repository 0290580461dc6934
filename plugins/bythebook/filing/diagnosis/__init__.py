"""Why two figures differ, computed from their rows."""
