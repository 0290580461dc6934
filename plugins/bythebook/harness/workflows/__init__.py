"""Runs of any workflow: their records and steps, and the one sign-off, release, audit and replay."""
