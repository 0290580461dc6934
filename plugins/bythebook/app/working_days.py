"""The calendar of working days, which a timetable carries. Every Airflow process imports it, so it stands alone."""

from bythebook.rulebook.calendar import Calendar, Uncovered

__all__ = ["Calendar", "Uncovered"]
