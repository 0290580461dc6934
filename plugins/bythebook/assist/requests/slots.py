"""The forms, cell, periods and target that a request names. Each is certain, or is asked for."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from bythebook.assist.requests.lexicon import Lexicon, Token, TokenKind
from bythebook.assist.requests.sentence import Sentence, Unclear
from bythebook.core.cell import Cell
from bythebook.core.period import Frequency, Period
from bythebook.notation.spoken import number, plainly
from bythebook.rulebook.forms import Form, FormColumn, Row

MANUAL = "manual"
_OF_THE_OTHER = re.compile(r"(?:previous|prior) [a-z]+$|上一?(?:月|季度?|周)$|上一旬")
_RELATIVE = re.compile("(?:last|this|current|上|本|这|当)(?!.*(?:年|year|[0-9]{4}))")


def periods(sentence: Sentence) -> dict[Period, Token]:
    """A bare year beside a month of that year only dates it."""
    found: dict[Period, Token] = {}
    for token in sentence.of(TokenKind.PERIOD):
        assert token.said
        if token.said.year is None:
            raise Unclear(f"“{token.text}”是哪一年的？", f"“{token.text}” of which year?")
        if (period := token.said.period) is None:
            raise Unclear(f"“{token.text}”不是一个报告期。是哪一期？", f"“{token.text}” is no period. Which is meant?")
        found[period] = token
    years = {str(period)[:4] for period in found if period.frequency is not Frequency.YEAR}
    return {period: token for period, token in found.items() if str(period) not in years}


def one_period(sentence: Sentence) -> Period:
    found = list(periods(sentence))
    if not found:
        raise Unclear("是哪一期？例如 2026年9月、2026年三季度。", "For which period? Such as 2026-09, or Q3 2026.")
    if len(found) > 1:
        named = ", ".join(map(str, found))
        raise Unclear(f"一次只能一期。是 {named} 中的哪一期？", f"One period at a time. Which of {named}?")
    return found[0]


def two_periods(sentence: Sentence) -> tuple[Period, Period | str]:
    """The later, and what it is set against."""
    found, words = periods(sentence), {value for token in sentence.of(TokenKind.AGAINST) for value in token.values}
    said, kinds = sentence.of(TokenKind.PERIOD), [token.kind for token in sentence.of(TokenKind.FORM, TokenKind.PERIOD)]
    if len(kinds) == 4 and kinds[:2] == kinds[2:] and len({token.values for token in sentence.of(TokenKind.FORM)}) > 1:
        raise Unclear("只能对比同一张报表。是哪一张？", "A form is compared only with itself. Which one?")
    if len(said) == 2 and _OF_THE_OTHER.match(said[1].text) and len({p.frequency for p in found}) == 1:
        found, words = dict(islice(found.items(), 1)), words | {"previous"}
    if len(found) == 2 and MANUAL not in words:
        return _ordered(found)
    period = next(iter(found)) if len(found) == 1 else one_period(sentence)
    earlier: Mapping[str, Period | str | None] = {"previous": period.previous(), "last_year": period.last_year()}
    against = {**earlier, MANUAL: MANUAL}[words.pop()] if len(words) == 1 else None
    if against is None:
        raise Unclear("和什么比：哪一期，还是手工报表？", "Against what: which period, or the manual return?")
    return period, against


def _ordered(found: Mapping[Period, Token]) -> tuple[Period, Period]:
    (first, first_token), (second, token) = found.items()
    if second.frequency is Frequency.YEAR and (year_ago := first.last_year()) and year_ago.end.year == second.end.year:
        return first, year_ago
    # "June 2026 and last month" may mean May, and "January 2026 and December" the December before.
    is_relative = _RELATIVE.match(token.text) and not _RELATIVE.match(first_token.text) and second != first.previous()
    is_undated = not re.search("年|year|[0-9]{4}", token.text) and not _RELATIVE.match(token.text)
    wraps = is_undated and str(second)[4:] == str(first.previous())[4:] and second != first.previous()
    if is_relative or wraps or first.end == second.end:
        raise Unclear(
            f"“{token.text}”是哪一期？请写出年份。", f"Which period is “{token.text}”? Give it with its year."
        )
    return (first, second) if first.end > second.end else (second, first)


def forms(sentence: Sentence, due: Mapping[str, Form], period: Period) -> list[str]:
    """`due` are those that close with the period."""
    for token in sentence.of(TokenKind.FORM):
        if token.values.isdisjoint(due):
            named = ", ".join(sorted(token.values))
            raise Unclear(f"{period} 没有 {named}。是哪一期？", f"There is no {named} for {period}. Which period?")
    named_ = list(dict.fromkeys(f for token in sentence.of(TokenKind.FORM) for f in sorted(token.values) if f in due))
    is_bare_year = period.frequency is Frequency.YEAR and any(
        due[f].frequency is not Frequency.YEAR for f in named_ or due
    )
    if is_bare_year or not due:
        raise Unclear(f"{period} 的哪个月或哪个季度？", f"Which month or quarter? “{period}” is not enough.")
    often = set() if named_ else {value for token in sentence.of(TokenKind.FREQUENCY) for value in token.values}
    if often and not (named_ := [name for name, form in due.items() if form.frequency in often]):
        raise Unclear(f"{period} 没有这种频度的报表。是哪一期？", f"No such form is due for {period}. Which period?")
    return named_


def names_a_cell(sentence: Sentence) -> bool:
    return bool(
        sentence.of(TokenKind.ADDRESS, TokenKind.ROW, TokenKind.LETTER)
        or (sentence.of(TokenKind.FORM) and sentence.of(TokenKind.TERM))
    )


def cell(sentence: Sentence, among: Sequence[Form]) -> Cell:
    found = [one for form in among for one in _cells(sentence, form)]
    if len(found) != 1 or len({token.values for token in sentence.of(TokenKind.FORM)}) != 1:
        hint = "请写成 报表[行.列]。", "Write it as FORM[row.column]."
        if named := ", ".join(token.text for token in sentence.of(TokenKind.ADDRESS, TokenKind.ROW, TokenKind.LETTER)):
            raise Unclear(f"“{named}”不是唯一的一个单元格。{hint[0]}", f"“{named}” is not just one cell. {hint[1]}")
        raise Unclear(f"是哪个单元格？{hint[0]}", f"Which cell? {hint[1]}")
    return found[0]


def _cells(sentence: Sentence, form: Form) -> list[Cell]:
    """Those that fit all that was said. A name counts where no number is given, and then every name must fit."""

    def said(kind: TokenKind) -> set[str]:
        return {value for token in sentence.of(kind) for value in token.values}

    addresses = {re.sub("[, .]+(?=[a-z0-9]+$)", ".", address) for address in said(TokenKind.ADDRESS)}
    rows = {row if row[0].isascii() else str(number(row)) for row in said(TokenKind.ROW)}
    names = set() if addresses or rows else {token.text for token in sentence.of(TokenKind.TERM)}
    headings: list[Row | FormColumn] = [*form.rows, *form.columns]
    titles = {one.id: {plainly(one.zh), plainly(one.en)} for one in headings}

    def fits(one: Cell) -> bool:
        column = one.column.lower()
        spellings = {f"{one.row}.{column}", one.row + column} - titles.keys()
        by_name = bool(names & titles[one.row]) and names <= titles[one.row] | titles[one.column]
        is_row = rows <= {one.row} and addresses <= spellings and bool(rows or addresses or by_name)
        return is_row and said(TokenKind.LETTER) <= {column}

    found = list(filter(fits, form.cells))
    terms = {token.text for token in sentence.of(TokenKind.TERM)}
    return [one for one in found if titles[one.column] & (terms - titles[one.row])] or found


def target(sentence: Sentence, lexicon: Lexicon) -> str:
    """A table, a column or a definition."""
    meanings = [own for token in sentence.tokens if token.kind is TokenKind.TERM and (own := lexicon.targets(token))]
    tables = {value.split()[1] for own in meanings for value in own if value.startswith("table ")}
    wants = "column" if sentence.of(TokenKind.COLUMN) else "definition" if says_definition(sentence) else None
    narrower = [own for own in meanings if not any(value.startswith("table ") for value in own)]
    found = {value for own in narrower for value in own}
    if tables and found:
        found = {value for value in found if value.startswith("column ") and value[7:].partition(".")[0] in tables}
    elif tables:
        found = {value for own in meanings for value in own if value.startswith(wants or "table")}
    names = sorted({value.split()[1] for value in found if value.startswith(wants or "")})
    is_all_read = len(meanings) == len(sentence.of(TokenKind.TERM)) and len(tables) <= 1 and len(set(narrower)) <= 1
    if len(names) != 1 or not is_all_read:
        among = ", ".join(names) if len(names) > 1 else "table, table.column, definition"
        raise Unclear(f"是哪张表、哪个字段或哪个口径（{among}）？", f"Of which table, column or definition ({among})?")
    return names[0]


def says_definition(sentence: Sentence) -> bool:
    return any(
        token.text in ("口径", "定义", "含义", "definition", "defined", "mean", "meaning")
        for token in sentence.of(TokenKind.CUE)
    )
