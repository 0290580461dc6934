"""Editions: releasing them, comparing runs with them, and keeping them as history."""
