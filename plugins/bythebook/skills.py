"""What a team's own package needs to register a skill, under the entry point `bythebook.skills`."""

from bythebook.checks.team_checks import Cells, Objection, OwnCheck
from bythebook.core import Period

__all__ = ["Cells", "Objection", "OwnCheck", "Period"]
