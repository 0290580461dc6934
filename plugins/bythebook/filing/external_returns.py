"""Reads the files of `bythebook check`. It needs no project."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from bythebook.checks.external_returns import RuleLine, item_codes, rule_lines
from bythebook.core import Refused
from bythebook.intake.files.text.encoding import encoding_of
from bythebook.intake.returns.figures import FilledReturn, form_name, pages, read_cells, read_filers, units_of_name
from bythebook.notation.syntax import Rule, references
from bythebook.store.durable import reading

MAX_RULES_BYTES = 20 << 20


def read_rules(path: Path) -> list[RuleLine]:
    with reading(path):
        if path.stat().st_size > MAX_RULES_BYTES:
            raise Refused("a rules file may have at most 20 MiB")
        lines = list(rule_lines(path.read_text(encoding_of(path)).removeprefix("\ufeff")))
        if not lines:
            raise Refused("it holds no rule")
    return lines


def read_returns(
    paths: Sequence[Path], rules: Sequence[Rule], key: str | None, value: str | None, *, needs_key: bool
) -> dict[str, FilledReturn]:
    """Reads the returns by form. The files' figures are joined, and one that two give differently is refused."""
    found: dict[str, FilledReturn] = {}
    by_item = key is not None or any(ref.bare for rule in rules for ref in references(rule))
    for path in paths:
        with reading(path):
            returns = None if by_item else _forms_in(path, value)
            if returns is None and not item_codes(rules):
                raise Refused("it has no form's row and column labels, and no columns form, row, column and value")
            if returns is None and key is None and needs_key:
                raise Refused("tables of filers are joined by a column; name it with --key")
            if returns is None:
                read_filers(path, item_codes(rules), key, found.setdefault("", FilledReturn("", of_filers=True)))
            for one in returns or ():
                one.state(units_of_name(path.name))
                one.remove_dust()
                found.setdefault(one.name, FilledReturn(one.name)).join(one, path.name)
    if (filers := found.get("")) and filers.of_filers:
        filers.remove_dust()
    return found


def _forms_in(path: Path, value: str | None) -> list[FilledReturn] | None:
    if sheets := pages(path, path.suffix):
        names = (form_name(page.name, *page.layout.titles, path.stem) or page.name for page in sheets)
        returns = [page.read(name, page.layout.rows_by_number()) for page, name in zip(sheets, names, strict=True)]
        # A workbook's other parts often go out blank, with only their formulas' zeros.
        return [one for one in returns if any(isinstance(v, Decimal) and v for v in one.values.values())] or returns
    return read_cells(path, path.suffix, [value] if value else ())
