"""Traces from a cell to its source rows, and from a source to the cells that it reaches."""
