"""What stands between a finished run and its signatures: obstacles, staleness and a team's own gates."""
