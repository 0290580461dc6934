"""How a screening is shown, by the commands on reports and by a rehearsal."""

import typer

from bythebook.app.casework.screenings import Screened
from bythebook.app.filing.states import State
from bythebook.app.showing import findings_text, printable
from bythebook.cli.common import REFUSED, answer, note


def describe_screening(found: Screened, as_json: bool) -> None:
    if found.is_repeat:
        note(f"Nothing has changed since the same request made {found.id}, so there is no new screening.")
    data = {
        "screening": found.id,
        "state": found.state,
        "findings": [{"id": finding.id, **finding.model_dump(mode="json")} for finding in found.findings],
        "hits": [hit.model_dump(mode="json") for hit in found.hits],
    }
    lines = [printable(f"{hit.account}  {hit.rule:14}{len(hit.transactions):>6,} transactions") for hit in found.hits]
    last = f"{found.id} is {found.state}, with {len(found.hits):,} hits."
    answer(as_json, data, "\n".join([*findings_text(found.findings, (), {}), *lines, last]))
    if found.state is State.STOPPED:
        raise typer.Exit(REFUSED)
