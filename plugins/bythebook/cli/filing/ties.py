"""The command that ties a head office to its branches, and how a tie is told."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import typer

from bythebook.app.filing import ties
from bythebook.app.filing.ties import Tie, TiedForm
from bythebook.app.showing import printable
from bythebook.cli.common import REFUSED, EntityOption, PeriodOption, User, actor, answer
from bythebook.core import grouped, plain


def tie(period: PeriodOption, user: User, entity: EntityOption = None) -> None:
    """See that the branches' latest figures add up to their head office's, and name every remainder."""
    found = ties.tie(actor(user), period, entity)
    answer({"ties": ties_data(found)}, ties_text(found))
    if not all(one.holds for one in found):
        raise typer.Exit(REFUSED)


def ties_data(found: Sequence[Tie]) -> list[dict[str, Any]]:
    return [
        {"entity": one.entity, "run": one.run, "holds": one.holds, "forms": list(map(_form_data, one.forms))}
        for one in found
    ]


def _form_data(form: TiedForm) -> dict[str, Any]:
    return {
        "form": form.form,
        "runs": form.runs,
        "additive": form.additive,
        "not_tied": {reason: list(map(str, cells)) for reason, cells in form.not_tied.items()},
        "totals": [
            {"cell": str(one.cell), "head_office": plain(one.head_office), "branches": plain(one.branches)}
            for one in form.totals
        ],
        "remainders": [
            one.model_dump(mode="json") | {"amounts": {str(cell): plain(amount) for cell, amount in one.amounts}}
            for one in form.remainders
        ],
        "rounding": plain(form.rounding),
    }


def ties_text(found: Sequence[Tie]) -> str:
    blocks = ([one.summary.en, *map(_form_line, one.forms), *_remainder_lines(one)] for one in found)
    return "\n\n".join("\n".join(map(printable, lines)) for lines in blocks)


def _form_line(form: TiedForm) -> str:
    others = ", ".join(f"{len(cells):,} {reason.text.en}" for reason, cells in form.not_tied.items())
    equal = f"{form.additive - len(form.totals):,} of {form.additive:,} additive cells are equal"
    return f"  {form.form:8}{equal}" + (f"; not tied: {others}" if others else "")


def _remainder_lines(found: Tie) -> Iterator[str]:
    """Each cause is told once, with its largest amount in each form."""
    alike = defaultdict[str, list[str]](list)
    for form in found.forms:
        for one in form.remainders:
            label, (cell, amount) = "UNEXPLAINED" if one in form.unexplained else "Remainder", one.largest
            more = f" and {len(one.amounts) - 1:,} more" if len(one.amounts) > 1 else ""
            alike[f"{label}: {one.says.en}"].append(f"  {cell} {grouped(amount)}{more}")
    for cause, lines in alike.items():
        yield from (cause, *lines)
