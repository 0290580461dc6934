"""The calendar and the deadlines that a timetable carries. Every Airflow process imports them, so they stand alone."""

from bythebook.rulebook.calendar import Calendar, Uncovered
from bythebook.rulebook.schedules import Deadlines, OwedSchedule

__all__ = ["Calendar", "Deadlines", "OwedSchedule", "Uncovered"]
