"""Takes a draft whose questions are answered into the rulebook, ready to freeze."""

import shutil
from collections.abc import Iterator
from datetime import date
from typing import Annotated

import yaml
from pydantic import Field

from bythebook.assist.drafting.drafts import FOLDER, OPEN
from bythebook.assist.search.index import SearchIndex
from bythebook.checks.cells import Checks, checks_path, require_runnable
from bythebook.core import Period, Record, Refused, sha256
from bythebook.harness.entry import OUTPUTS, SUBJECT, Event
from bythebook.harness.logbook import Logbook
from bythebook.harness.skills import cases
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import Day
from bythebook.rulebook.forms import DRAFT, Form, form_path
from bythebook.rulebook.project import Project

_SHOWN = 12


class DraftConfirmed(Event):
    act = "confirmed"

    form: Annotated[str, SUBJECT]
    files: Annotated[dict[str, str], OUTPUTS]


class _FirstDay(Record):
    start: Day = Field(alias="from")


def confirm(project: Project, name: str, actor: str) -> list[str]:
    """The result lists the files that were written."""
    root, folder = project.root, f"{FOLDER}/{name}"
    if not (root / folder).is_dir():
        raise Refused("There is no draft of {name} in {folder}.", name=name, folder=FOLDER)
    texts = {part: documents.read_text(root, f"{folder}/{part}.yaml") for part in ("form", "checks", "cases")}
    loose = {part: documents.parse(text, object, f"{folder}/{part}.yaml") for part, text in texts.items()}
    if open_ := [place for part, content in loose.items() for place in _open_places(content, f"{part}.yaml")]:
        places = "; ".join(open_[:_SHOWN])
        raise Refused("{count} questions are open in {folder}: {open}.", count=len(open_), folder=folder, open=places)
    start, text = _without_mark(texts["form"], f"{folder}/form.yaml")
    form = documents.parse(text, Form, f"{folder}/form.yaml")
    checks = documents.parse(texts["checks"], Checks, f"{folder}/checks.yaml")
    cases.parse_cases(texts["cases"], f"{folder}/cases.yaml")
    if {form.form, checks.form} != {name}:
        raise Refused("The files in {folder} must both say that they are of {name}.", folder=folder, name=name)
    index = SearchIndex(project, Period.containing(start, form.frequency))
    require_runnable(checks, index.forms | {name: form})
    _require_definitions(index, form)
    files = {
        form_path(name): text,
        checks_path(name): texts["checks"],
        f"{cases.FOLDER}/{name}.yaml": texts["cases"],
    }
    if taken := [path for path in files if (root / path).exists()]:
        raise Refused("{taken} exists already.", taken=taken[0])
    hashes = {path: sha256(text.encode()) for path, text in files.items()}
    Logbook.SKILLS.append(project.store, actor, DraftConfirmed(form=name, files=hashes))
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    shutil.rmtree(root / folder)
    return list(files)


def _open_places(content: object, place: str) -> Iterator[str]:
    if isinstance(content, dict):
        for key, value in content.items():
            yield from _open_places(value, f"{place} {key}")
    elif isinstance(content, list):
        for number, value in enumerate(content, 1):
            yield from _open_places(value, f"{place} {value.get('id', number) if isinstance(value, dict) else number}")
    elif content in (OPEN, "？"):
        yield place


def _without_mark(text: str, name: str) -> tuple[date, str]:
    """The text is cut, and not written afresh, so that people's comments stay."""
    node = yaml.compose(text)
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    key, value = next((pair for pair in pairs if pair[0].value == DRAFT), (None, None))
    if key is None or value is None:
        raise Refused(
            "{name} has lost its `{draft}`, which says from which day the form applies.", name=name, draft=DRAFT
        )
    lines, end = text.splitlines(keepends=True), value.end_mark
    dates = documents.parse(yaml.serialize(value), _FirstDay, name)
    lines[key.start_mark.line : end.line + 1 if end.column else end.line] = [f"skill: {{from: {dates.start}}}\n"]
    return dates.start, "".join(lines)


def _require_definitions(index: SearchIndex, form: Form) -> None:
    in_force = {one.id for one in (*index.in_force, *form.definitions)}
    if lacking := sorted({rule.definition for rule in form.cells.values()} - in_force):
        raise Refused(
            "No definition {id} is in force in {period}. Write it in rulebook/definitions.",
            id=lacking[0],
            period=index.period,
        )
