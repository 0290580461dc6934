"""Tells the project's own files in dbt_project/ from what dbt and `bythebook dbt` leave there."""

from pathlib import PurePosixPath

FOLDER = "dbt_project"
GENERATED = "models/bythebook"
PROFILES = "profiles.yml"
OWN_PROFILES = "profiles.yml.own"
"""A person's own profiles are kept under this name, with a number after it if it is taken."""
OUTPUTS = ("target", "logs")

_LEFT = (GENERATED, PROFILES, *OUTPUTS, "dbt_packages", ".user.yml", ".dbtignore", ".gitignore")


def is_left_behind(name: str) -> bool:
    """Whether a path, given from the project's root, is of one machine alone. No bundle, pack or copy may take it."""
    path = PurePosixPath(name)
    return name.startswith(f"{FOLDER}/{OWN_PROFILES}") or any(path.is_relative_to(f"{FOLDER}/{one}") for one in _LEFT)
