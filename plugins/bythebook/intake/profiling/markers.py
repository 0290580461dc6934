"""Guesses which of a source's values mean a blank."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import date

from bythebook.core import AnyOf
from bythebook.intake.naming import TableNames
from bythebook.intake.values import name_key
from bythebook.intake.words import FileWords
from bythebook.rulebook.sources import SourceDeclaration
from bythebook.rulebook.tables import Column, ColumnType

BLANK_DAYS = (date(1, 1, 1), date(1753, 1, 1), date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1))
"""These are the first days of DB2, SQL Server and spreadsheets. 9999-12-31 is none: it says that there is no end."""

_NULL = AnyOf(r"[(<\[]?null[)>\]]?")
_NO_DAY = AnyOf(r"0000[-/]?00[-/]?00(?: 00:00:00)?|1900[-/]0?1[-/]0?0")
MARKER = AnyOf(_NULL, _NO_DAY, FileWords.known().blank_marks)


def is_marker(text: str) -> bool:
    return bool(re.fullmatch(MARKER, text, re.IGNORECASE))


def could_be_blank(text: str, column: Column) -> bool:
    """In a column that must be filled, a dash may mean zero and NA may be a name, so only NULL is taken for a blank."""
    if re.fullmatch(_NO_DAY, text):
        return column.type is ColumnType.DATE
    may_be_blank = column.optional or column.type is ColumnType.DATE
    return bool(re.fullmatch(_NULL, text, re.IGNORECASE)) or (may_be_blank and is_marker(text))


def with_markers(naming: TableNames, found: Mapping[str, Counter[str]]) -> SourceDeclaration:
    """Adds the markers that were found in each column. Only a spelling of NULL is drafted for the whole source."""
    declared = naming.declared
    codes = {name_key(name) for codes in naming.code_names.values() for names in codes.values() for name in names}
    seen = sorted({text for own in found.values() for text in own})
    everywhere = [text for text in seen if re.fullmatch(_NULL, text, re.IGNORECASE) and name_key(text) not in codes]
    by_column = {naming.column(name) or name: own for name, own in declared.column_nulls.items()}
    for name, own in found.items():
        if more := sorted(own.keys() - set(everywhere)):
            by_column[name] = (*by_column.get(name, ()), *more)
    return declared.model_copy(update={"nulls": (*declared.nulls, *everywhere), "column_nulls": by_column})
