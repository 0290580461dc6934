"""Commands on suspicious-activity reports, cases and documents."""
