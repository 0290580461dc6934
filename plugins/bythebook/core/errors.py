"""The errors that are not bugs."""


class Refused(Exception):
    """The product will not do what was asked. The message says why, and what to try."""


class Forbidden(Refused):
    """The person's roles do not cover it."""


class Unavailable(Refused):
    """The records or the files cannot be reached. That decides nothing, and the same act may be tried again."""
