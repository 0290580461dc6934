"""What the commands that propose a change share, and those that list proposals and take them back."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

from bythebook.app import proposals as proposing
from bythebook.app.actors import Actor
from bythebook.app.proposals import ProposalReceipt, ProposalSummary
from bythebook.app.showing import as_csv, printable
from bythebook.cli.common import (
    AsJson,
    EntityOption,
    MaybePeriod,
    MaybeUser,
    Reason,
    User,
    actor,
    answer,
)


def announce(
    proposal: ProposalReceipt, as_json: bool, more: Mapping[str, Any] | None = None, shown: Sequence[str] = ()
) -> None:
    data = {"proposal": proposal.id, "kind": proposal.kind, "digest": proposal.digest, "state": proposal.state}
    if proposal.is_repeat:
        said = f"{proposal.id} is that very change, and is {proposal.state} already, so there is no new proposal."
    else:
        hint = f"A second person reads `bythebook status {proposal.id}`, and runs `bythebook approve {proposal.id}`."
        said = f"{proposal.id} is proposed, and changes nothing yet. {hint}"
    answer(as_json, data | dict(more or {}), "\n".join([*shown, said]))


def proposals(
    period: MaybePeriod = None, entity: EntityOption = None, user: MaybeUser = None, as_json: AsJson = False
) -> None:
    """List corrections, adjustments and the other proposals."""
    rows = list(map(_row, proposing.listed(actor(user), entity, period)))
    lines = [printable("  ".join(row.values())) for row in rows]
    answer(as_json, {"proposals": rows}, "\n".join(lines) or "No proposals yet.")


def withdraw(
    id_: Annotated[str, typer.Argument(metavar="PROPOSAL")], reason: Reason, user: User, as_json: AsJson = False
) -> None:
    """Take a proposal back. Once it is approved, that takes a second person too."""
    if withdrawal := proposing.withdraw(actor(user), id_, reason):
        announce(withdrawal, as_json)
    else:
        answer(as_json, {"proposal": id_, "state": "withdrawn"}, f"{id_} is withdrawn.")


def describe_proposal(reader: Actor, id_: str, as_json: bool) -> None:
    found = proposing.detail(reader, id_)
    decision, lines = found.decision, found.lines
    summary = _row(found.summary) | {
        "authority": found.authority or "",
        "decided": f"{decision.actor} {decision.comment}".strip() if decision else "",
        "digest": found.digest,
    }
    evidence = {name: str(path) for name, path in found.evidence.items()}
    facts = [*summary.items(), *(("evidence", f"{name}: {path}") for name, path in evidence.items())]
    table = as_csv([list(lines[0]), *([printable(value) for value in line.values()] for line in lines)])
    text = "\n".join([table, *(printable(f"{name:10}{value}") for name, value in facts if value)])
    answer(as_json, {**summary, "evidence": evidence, "lines": lines}, text)


def _row(one: ProposalSummary) -> dict[str, str]:
    return {
        "proposal": one.id,
        "kind": one.kind,
        "entity": one.entity,
        "periods": " ".join(map(str, one.periods)),
        "state": one.state,
        "maker": one.maker,
        "reason": one.reason,
    }
