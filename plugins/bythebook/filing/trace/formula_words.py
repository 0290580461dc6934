"""A formula in words."""

import re
from collections.abc import Mapping

from bythebook.core import Text, joined, tr
from bythebook.notation.sheets import Place
from bythebook.notation.syntax import Expression, Ref, When, references
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.captions import CellCaption

_WHEN = {When.PREVIOUS: tr("Previous"), When.LAST_YEAR: tr("Last year"), When.YEAR_START: tr("Year's start")}


def in_words(expression: Expression, forms: Mapping[str, Form], place: Place) -> Text:
    """The formula with each cell's name in place of its address."""

    def named(ref: Ref) -> Text:
        cell = place.cell(ref)
        name = CellCaption(forms[cell.form], cell).name
        return joined([_WHEN[ref.when], name], " · ") if ref.when else name

    names = {str(ref): named(ref) for ref in references(expression)}
    pieces = re.split(f"({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})", str(expression))
    signs = str.maketrans({"+": " + ", "-": " − ", "×": " × ", "/": " ÷ ", ",": ", "})
    return joined((names.get(piece) or piece.translate(signs) for piece in pieces if piece), "")
