"""Turns a request in words into a plan that a person confirms."""
