"""The use cases of casework: suspicious-activity reports, cases that a procedure decides, and documents."""
