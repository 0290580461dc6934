"""Commands that check documents against each other."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bythebook.casework import skills
from bythebook.casework.documents import runs, terminal
from bythebook.casework.documents.packs import read_pack
from bythebook.casework.documents.results import Checked
from bythebook.casework.documents.runs import INSPECT, Inspection
from bythebook.casework.rulings import Cause, Said
from bythebook.cli.casework import Candidate, listing, record_audit, tell_turns
from bythebook.cli.common import (
    REFUSED,
    AsJson,
    Comment,
    MaybeUser,
    Page,
    Shown,
    User,
    acting,
    answer,
    note,
    project,
    write_new,
)
from bythebook.cli.dual import tell_patterns
from bythebook.core.errors import Refused
from bythebook.governance import catalogues
from bythebook.harness.access import Reader
from bythebook.harness.promotion import Turn
from bythebook.intake.returns import reading
from bythebook.reports.text import printable
from bythebook.rulebook import documents
from bythebook.rulebook.policies import Duty
from bythebook.rulebook.project import SETTINGS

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
    as_json: AsJson = False,
) -> None:
    """Find where a pack's documents contradict each other. Exit 3 unless all was compared, and agrees."""
    found, inspection = _inspected(folder, rule or [], catalogue, data_class, user, stop_at_first=False)
    _describe(found, folder.resolve().name, inspection, page, as_json)


def batch(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON Lines of material_id, rule_id and rule.")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .jsonl.")],
    materials: Annotated[
        Path | None, typer.Option("--materials", metavar="DIR", help="By default beside FILE.")
    ] = None,
    catalogue: CatalogueOption = None,
    data_class: DataClass = "internal",
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Answer each line's rule for its pack, stopping at the first conflict. Exit 3 if a line is refused."""
    if out.exists():
        raise Refused(f"{out} is there already.")
    if not (questions := _questions(file)):
        raise Refused(f"{file} is empty.")
    results = []
    for line in questions:
        result: dict[str, object] = {name: line[name] for name in ("material_id", "rule_id", "rule")}
        try:
            folder = (materials or file.parent / "materials") / line["material_id"]
            found, inspection = _inspected(folder, [line["rule"]], catalogue, data_class, user, stop_at_first=True)
            result |= {"result": {"consistent": True, "conflict": False}.get(found.verdict), "verdict": found.verdict}
            result |= {"reason": runs.reason(found).model_dump(), **({"id": inspection.id} if inspection else {})}
            result |= found.model_dump(mode="json", include={"elsewhere", "uncompared"})
            told = f"{found.verdict}  {runs.reason(found)}"
        except Refused as refusal:
            result |= {"result": None, "verdict": "undetermined", "refused": str(refusal)}
            told = str(refusal)
        note(printable(f"  {line['material_id']}  {told}"))
        results.append(result)
    write_new(out, "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in results).encode(errors="replace"))
    answer(as_json, {"file": str(out), "results": results}, f"{len(results):,} lines are in {out}.")
    if any("refused" in one for one in results):
        raise typer.Exit(REFUSED)


def list_(user: MaybeUser = None, as_json: AsJson = False) -> None:
    """List the inspections."""
    Reader.named(project(), user)
    rows = [{"id": i.id, "pack": i.brought.pack, "verdict": i.found.verdict} for i in Inspection.all(project())]
    answer(as_json, {"inspections": rows}, "\n".join(listing(rows)) or "None yet.")


def show(id_: Id, page: Page = None, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Show an inspection again, with its rulings."""
    inspection = _find(id_, user)
    _describe(inspection.found, inspection.brought.pack, inspection, page, as_json)


def rule(
    id_: Id,
    pair: Annotated[
        str, typer.Argument(metavar="ID", help="Of a pair or a statement; several, with commas; or `uncompared`.")
    ],
    outcome: Annotated[str, typer.Argument(metavar="conflict|no_conflict")],
    comment: Comment,
    user: User,
    cause: Annotated[Cause | None, typer.Option("--cause", help="Why the check erred, if you know.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a pair of quotes, or a statement that was not compared, is a conflict."""
    inspection = _find(id_, user)
    inspection.rule(pair, Said(outcome=outcome, cause=cause), comment, acting(user, Duty.APPROVE))
    found = inspection.found
    text = f"The ruling is on the record. {inspection.id}: {found.verdict}. {runs.reason(found, inspection).en}"
    answer(as_json, {"id": id_, "pair": pair, "outcome": outcome, "verdict": found.verdict}, text)


def approve(id_: Id, user: User, digest: Shown = None, comment: Comment = "", as_json: AsJson = False) -> None:
    """Sign an inspection and its rulings. Unless it has a conflict, all that code left open needs a ruling first."""
    inspection = _find(id_, user)
    entry = inspection.approve(acting(user, Duty.APPROVE), comment, digest)
    verdict = inspection.found.verdict
    text = f"{entry.actor} has approved {entry.run}, digest {entry.subject}. Its verdict is {verdict}."
    answer(as_json, {"id": id_, "digest": entry.subject, "verdict": verdict}, text)


def badcases(user: MaybeUser = None, as_json: AsJson = False) -> None:
    """List the pairs that reviewers ruled otherwise, by stage and topic."""
    Reader.named(project(), user)
    tell_patterns((case for one in Inspection.all(project()) for case in one.bad_cases()), as_json)


def replay(
    id_: Id,
    candidate: Candidate = None,
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Check the stored documents again with no model. Exit 3 if it differs, or if a candidate turns a pair wrong."""
    inspection = _find(id_, user)
    own = inspection.skill
    skill = skills.candidate(project(), INSPECT.kind, candidate, own.manifest.subject) if candidate else own
    turned = inspection.turns(skill)
    tell_turns(turned, {"id": inspection.id, "candidate": skill.ref}, as_json)
    if any(one.turn is Turn.BROKEN or not candidate for one in turned):
        raise typer.Exit(REFUSED)


def audit(id_: Id, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Verify an inspection, and each of its quotes, from its stored records."""
    Reader.named(project(), user)
    found = Inspection.find(project(), id_).audit()
    record_audit(found, user, as_json)


def _inspected(
    folder: Path, rules: list[str], name: str | None, data_class: str, user: str | None, *, stop_at_first: bool
) -> tuple[Checked, Inspection | None]:
    """Outside a project nothing is recorded, and no model is asked."""
    here = project() if any((own / SETTINGS).is_file() for own in (Path.cwd(), *Path.cwd().parents)) else None
    chosen = catalogues.chosen(here, name, rules)
    given = runs.arguments_for(chosen.skill, rules, data_class, stop_at_first=stop_at_first)
    if here is None:
        return runs.checked(chosen.skill, given, read_pack(folder), None), None
    maker = Reader.named(here, user).name
    inspection = Inspection.made(here, chosen, given, folder.resolve().name, read_pack(folder), maker)
    return inspection.found, inspection


def _questions(file: Path) -> list[dict[str, str]]:
    with reading(file):
        lines, found = documents.read_text(Path(), str(file)).split("\n"), []
        for number, text in ((number, text) for number, text in enumerate(lines, 1) if text.strip()):
            try:
                line = {name: json.loads(text)[name] for name in ("material_id", "rule_id", "rule")}
            except (ValueError, KeyError, TypeError, RecursionError):
                raise Refused(f"line {number} is not a JSON object with material_id, rule_id and rule") from None
            pack = line["material_id"]
            if not (
                isinstance(line["rule"], str) and isinstance(pack, str) and pack.strip(".") and Path(pack).name == pack
            ):
                raise Refused(f"line {number} must have a rule, and a material_id that is a folder's own name")
            found.append(line)
    return found


def _find(id_: str, user: str | None) -> Inspection:
    reader, inspection = Reader.named(project(), user), Inspection.find(project(), id_)
    if not reader.sees_class(data_class := inspection.arguments.data_class):
        reader.refuse(f"read {inspection.id}", f"No role of {reader.name} covers the data class {data_class}.")
    return inspection


def _describe(found: Checked, title: str, inspection: Inspection | None, page: Path | None, as_json: bool) -> None:
    if page:
        write_new(page, runs.page(found, title, inspection).encode())
    outcomes, reason = inspection.outcomes if inspection else {}, runs.reason(found, inspection)
    about = {"id": inspection.id, "digest": inspection.reviewing.signoff.digest} if inspection else {}
    lines = [*terminal.lines(found, outcomes), str(reason), " ".join([f"{title}: {found.verdict}", *about.values()])]
    data = found.model_dump(mode="json", exclude={"format"}) | {"reason": reason.model_dump(), "rulings": outcomes}
    answer(as_json, about | data, "\n".join(map(printable, lines)))
    if found.verdict != "consistent":
        raise typer.Exit(REFUSED)
