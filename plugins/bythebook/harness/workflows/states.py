"""The states that a run of any workflow passes through."""

from enum import StrEnum


class State(StrEnum):
    RUNNING = "running"
    STOPPED = "stopped"
    AWAITING_SIGNOFF = "awaiting_signoff"
    REHEARSED = "rehearsed"
    SCREENED = "screened"
    REJECTED = "rejected"
    APPROVED = "approved"
    RELEASED = "released"
