"""How the skills of a filing are frozen, tested by cases and tried on past periods."""
