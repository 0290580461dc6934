"""Readers of the kinds of file that people deliver."""
