"""Readers of returns that were filled in elsewhere."""
