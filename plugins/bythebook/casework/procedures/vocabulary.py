"""The words that are read in a file of cases, and in a flowchart."""

from dataclasses import dataclass

from bythebook.core import Vocabulary


@dataclass(frozen=True)
class ProcedureWords(Vocabulary):
    module = "procedures"

    true: tuple[str, ...] = ("true", "yes", "y", "1")
    false: tuple[str, ...] = ("false", "no", "n", "0")
    totals: tuple[str, ...] = ("total", "totals", "subtotal", "subtotals", "grandtotal", "grandtotals")
    """The keys of rows that are no cases."""
    yes_arrows: tuple[str, ...] = ("yes", "y", "true")
    no_arrows: tuple[str, ...] = ("no", "n", "false")
