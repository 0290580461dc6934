"""The reasons why a delivered value cannot be used, each with what to do about it."""

from dataclasses import dataclass

from bythebook.core import Text, TranslatedError, tr


@dataclass(frozen=True)
class Damage:
    rule: str
    what: Text
    next_step: Text


DAMAGES: dict[str, Damage] = {}


def _damage(rule: str, what: Text, next_step: Text) -> Damage:
    return DAMAGES.setdefault(rule, Damage(rule, what, next_step))


_AS_TEXT = tr("Export it again from the source, with this column as text.")
_AS_PLAIN = tr("Write it as 1234.50 or 1,234.50.")
_AS_ISO = tr("Write it as 2026-09-30.")
ID_AS_NUMBER = _damage(
    "id-as-number", tr("is an id saved as a number, which may have lost its leading zeros or last digits"), _AS_TEXT
)
IMPRECISE = _damage(
    "imprecise-number", tr("is in floating point or scientific notation, and may have lost its last digits"), _AS_TEXT
)
NOT_A_NUMBER = _damage("not-a-number", tr("is not a number"), _AS_PLAIN)
AMBIGUOUS_NUMBER = _damage(
    "ambiguous-number", tr("is ambiguous: its comma or point could mark either decimals or thousands"), _AS_PLAIN
)
TOO_LARGE = _damage("too-large", tr("has more digits than the column holds"), tr("Check the unit."))
TOO_FINE = _damage(
    "too-many-decimals",
    tr("has more decimals than the column allows"),
    tr("Correct it at the source; it is never rounded here."),
)
NOT_A_DATE = _damage("not-a-date", tr("is not a date"), _AS_ISO)
AMBIGUOUS_DATE = _damage("ambiguous-date", tr("is an ambiguous date: it does not begin with the year"), _AS_ISO)
AMBIGUOUS_CENTURY = _damage(
    "ambiguous-century",
    tr("has a year of two digits, which could be of either century"),
    tr("Export it with years of four digits. In Oracle, set NLS_DATE_FORMAT to YYYY-MM-DD."),
)
NO_VALUE = _damage(
    "formula-without-value",
    tr("is a formula with no value"),
    tr("Open the workbook in a spreadsheet program, recalculate it and save it."),
)
ERROR_VALUE = _damage("error-value", tr("is a spreadsheet error"), tr("Mend the formula."))
MERGED = _damage(
    "merged-cells",
    tr("is merged with other cells, so the value of each is not known"),
    tr("Unmerge the cells, and give each its own value."),
)
NOT_TEXT = _damage(
    "unknown-encoding",
    tr("is not text in the encoding of the rest of its column, or is cut inside a character"),
    tr("Export it again in UTF-8, from a column that is wide enough."),
)
NESTED = _damage(
    "nested-value", tr("is a structure, a map or a list of lists"), tr("Export each of its fields as a column.")
)
AMBIGUOUS_DAY = _damage(
    "ambiguous-timestamp",
    tr("is a timestamp whose day depends on the time zone"),
    tr("Export the column as dates or as text; or give the entity the `timezone` that it was written in."),
)


class Damaged(TranslatedError):
    """A value that cannot be used. Readers put one in a cell's place, and the parsers raise it."""

    def __init__(self, damage: Damage, shown: str) -> None:
        super().__init__(tr("“{value}” {is_damaged}", value=shown[:40], is_damaged=damage.what))
        self.damage = damage
        self.shown = shown[:40]
