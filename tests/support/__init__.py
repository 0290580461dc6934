"""What several test files share: a driver for a project, and the servers that the tests start."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
