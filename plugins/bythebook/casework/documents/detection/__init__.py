"""Finds the pairs of statements that disagree, and reviews each pair for an innocent explanation."""
