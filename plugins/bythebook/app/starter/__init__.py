"""Use cases that start a project: the shipped template, and a generated bank to try it on."""
