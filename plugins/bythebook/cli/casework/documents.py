"""Commands that check documents against each other."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import workflows
from bythebook.app.actors import Actor
from bythebook.app.casework import inspections
from bythebook.app.casework.batches import RulingCause
from bythebook.app.casework.inspections import InspectionStatus, PackToInspect
from bythebook.app.filing.replaying import Turn
from bythebook.app.showing import printable, write_new
from bythebook.cli.casework.common import Candidate, listing, tell_turns
from bythebook.cli.common import REFUSED, Comment, MaybeUser, Page, Shown, User, actor, answer, note
from bythebook.cli.filing.dual import tell_patterns
from bythebook.cli.workflows import tell_decision
from bythebook.core import Refused

Id = Annotated[str, typer.Argument(metavar="INSPECTION", help="Such as i-0001.")]
CatalogueOption = Annotated[str | None, typer.Option("--catalogue", metavar="NAME")]
DataClass = Annotated[str, typer.Option("--data-class", help="Of the documents.")]


def check(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Documents, in subfolders by type.")],
    rule: Annotated[list[str] | None, typer.Option("--rule", help="A topic, or a question that names one.")] = None,
    catalogue: CatalogueOption = None,
    data_class: DataClass = "internal",
    page: Page = None,
    user: MaybeUser = None,
) -> None:
    """Find where a pack's documents contradict each other. Exit 3 unless all was compared, and agrees."""
    maker = _actor_if_in_a_project(user)
    _describe(maker, inspections.check(maker, PackToInspect(folder, rule or (), catalogue, data_class)), page)


def batch(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON Lines of material_id, rule_id and rule.")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .jsonl.")],
    materials: Annotated[
        Path | None, typer.Option("--materials", metavar="DIR", help="By default beside FILE.")
    ] = None,
    catalogue: CatalogueOption = None,
    data_class: DataClass = "internal",
    user: MaybeUser = None,
) -> None:
    """Answer each line's rule for its pack, stopping at the first conflict. Exit 3 if a line is refused."""
    if out.exists():
        raise Refused("{out} is there already.", out=out)
    questions, maker = inspections.questions_in(file), _actor_if_in_a_project(user)
    results = []
    for line in questions:
        result: dict[str, object] = {name: line[name] for name in ("material_id", "rule_id", "rule")}
        try:
            folder = (materials or file.parent / "materials") / line["material_id"]
            inspected = inspections.check(
                maker, PackToInspect(folder, [line["rule"]], catalogue, data_class, stop_at_first=True)
            )
            found = inspected.found
            result |= {"result": {"consistent": True, "conflict": False}.get(found.verdict), "verdict": found.verdict}
            result |= {"reason": inspected.reason.model_dump(), **({"id": inspected.id} if inspected.id else {})}
            result |= found.model_dump(mode="json", include={"elsewhere", "uncompared"})
            told = f"{found.verdict}  {inspected.reason}"
        except Refused as refusal:
            result |= {"result": None, "verdict": "undetermined", "refused": str(refusal)}
            told = str(refusal)
        note(printable(f"  {line['material_id']}  {told}"))
        results.append(result)
    write_new(out, "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in results).encode(errors="replace"))
    answer({"file": str(out), "results": results}, f"{len(results):,} lines are in {out}.")
    if any("refused" in one for one in results):
        raise typer.Exit(REFUSED)


def list_(user: MaybeUser = None) -> None:
    """List the inspections."""
    rows = [{"id": one.id, "pack": one.pack, "verdict": one.verdict} for one in inspections.listed(actor(user))]
    answer({"inspections": rows}, "\n".join(listing(rows)) or "None yet.")


def show(id_: Id, page: Page = None, user: MaybeUser = None) -> None:
    """Show an inspection again, with its rulings."""
    reader = actor(user)
    _describe(reader, inspections.status(reader, id_), page)


def rule(
    id_: Id,
    pair: Annotated[
        str, typer.Argument(metavar="ID", help="Of a pair or a statement; several, with commas; or `uncompared`.")
    ],
    outcome: Annotated[str, typer.Argument(metavar="conflict|no_conflict")],
    comment: Comment,
    user: User,
    cause: Annotated[RulingCause | None, typer.Option("--cause", help="Why the check erred, if you know.")] = None,
) -> None:
    """Say whether a pair of quotes, or a statement that was not compared, is a conflict."""
    ruled = inspections.rule(actor(user), id_, pair, outcome, cause, comment)
    text = f"The ruling is on the record. {ruled.id}: {ruled.found.verdict}. {ruled.reason.en}"
    answer({"id": id_, "pair": pair, "outcome": outcome, "verdict": ruled.found.verdict}, text)


def approve(id_: Id, user: User, digest: Shown = None, comment: Comment = "") -> None:
    """Sign an inspection and its rulings. Unless it has a conflict, all that code left open needs a ruling first."""
    verdict = inspections.status(actor(user), id_).found.verdict
    tell_decision(workflows.approve(actor(user), id_, digest, comment), {"verdict": verdict})
    note(f"Its verdict is {verdict}.")


def badcases(user: MaybeUser = None) -> None:
    """List the pairs that reviewers ruled otherwise, by stage and topic."""
    tell_patterns(inspections.bad_cases(actor(user)))


def replay(id_: Id, candidate: Candidate = None, user: MaybeUser = None) -> None:
    """Check the stored documents again with no model. Exit 3 if it differs, or if a candidate turns a pair wrong."""
    again = inspections.replay(actor(user), id_, candidate)
    tell_turns(again.turned, {"id": again.id, "candidate": again.skill})
    if any(one.turn is Turn.BROKEN or not candidate for one in again.turned):
        raise typer.Exit(REFUSED)


def _actor_if_in_a_project(user: str | None) -> Actor | None:
    return actor(user) if inspections.is_in_a_project(Path.cwd()) else None


def _describe(reader: Actor | None, inspected: InspectionStatus, page: Path | None) -> None:
    if page:
        write_new(page, inspections.page(reader, inspected).encode())
    found, reason = inspected.found, inspected.reason
    about = {"id": inspected.id, "digest": inspected.digest} if inspected.id and inspected.digest else {}
    lines = [*inspected.lines, str(reason), " ".join([f"{inspected.title}: {found.verdict}", *about.values()])]
    data = found.model_dump(mode="json", exclude={"format"})
    data |= {"reason": reason.model_dump(), "rulings": inspected.rulings}
    answer(about | data, "\n".join(map(printable, lines)))
    if inspected.rejection:
        note(printable(str(inspected.rejection)))
    if found.verdict != "consistent" or inspected.rejection:
        raise typer.Exit(REFUSED)
