"""Takes a draft whose questions are answered into the rulebook, with its skills declared, ready to freeze."""

import shutil
from collections.abc import Iterator
from typing import Any

import yaml

from bythebook.assist.drafting.drafts import FOLDER, OPEN
from bythebook.assist.search.index import SearchIndex
from bythebook.checks.cells import CHECK_CELLS, Checks, checks_path, require_runnable
from bythebook.compute.skill import COMPUTE, upstream_of
from bythebook.core.digest import sha256
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.harness.journal import Act
from bythebook.harness.logbook import Logbook
from bythebook.harness.skills import cases
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import Dates
from bythebook.rulebook.forms import DRAFT, Form, form_path
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import load_tables

_SHOWN = 12


def confirm(project: Project, name: str, actor: str) -> list[str]:
    """Returns the files that it wrote."""
    root, folder = project.root, f"{FOLDER}/{name}"
    if not (root / folder).is_dir():
        raise Refused("There is no draft of {name} in {folder}.", name=name, folder=FOLDER)
    texts = {part: documents.read_text(root, f"{folder}/{part}.yaml") for part in ("form", "checks", "cases")}
    loose = {part: documents.parse(text, object, f"{folder}/{part}.yaml") for part, text in texts.items()}
    if open_ := [place for part, content in loose.items() for place in _open(content, f"{part}.yaml")]:
        raise Refused(
            "{count} questions are open in {folder}: {open}.",
            count=len(open_),
            folder=folder,
            open="; ".join(open_[:_SHOWN]),
        )
    dates, text = _without_mark(texts["form"], f"{folder}/form.yaml")
    form = documents.parse(text, Form, f"{folder}/form.yaml")
    checks = documents.parse(texts["checks"], Checks, f"{folder}/checks.yaml")
    cases.parse_cases(texts["cases"], f"{folder}/cases.yaml")
    if {form.form, checks.form} != {name}:
        raise Refused("The files in {folder} must both say that they are of {name}.", folder=folder, name=name)
    catalogue = SearchIndex(project, Period.containing(dates.start, form.frequency))
    require_runnable(checks, catalogue.forms | {name: form})
    files = {
        form_path(name): text,
        checks_path(name): texts["checks"],
        f"{cases.FOLDER}/{name}.yaml": texts["cases"],
        f"rulebook/skills/{name}.yaml": yaml.safe_dump(
            _manifests(catalogue, form, dates), sort_keys=False, default_flow_style=None
        ),
    }
    if taken := [path for path in files if (root / path).exists()]:
        raise Refused("{taken} exists already.", taken=taken[0])
    hashes = {path: sha256(text.encode()) for path, text in files.items()}
    Logbook.SKILLS.write(project.store, actor, Act.CONFIRMED, subject=name, outputs=hashes)
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    shutil.rmtree(root / folder)
    return list(files)


def _open(content: object, place: str) -> Iterator[str]:
    if isinstance(content, dict):
        for key, value in content.items():
            yield from _open(value, f"{place} {key}")
    elif isinstance(content, list):
        for number, value in enumerate(content, 1):
            yield from _open(value, f"{place} {value.get('id', number) if isinstance(value, dict) else number}")
    elif content in (OPEN, "？"):
        yield place


def _without_mark(text: str, name: str) -> tuple[Dates, str]:
    """The text is cut, and not written afresh, so that people's comments stay."""
    node = yaml.compose(text)
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    for key, value in (pair for pair in pairs if pair[0].value == DRAFT):
        lines, end = text.splitlines(keepends=True), value.end_mark
        rest = lines[: key.start_mark.line] + lines[end.line + bool(end.column) :]
        return documents.parse(yaml.serialize(value), Dates, name), "".join(rest)
    raise Refused("{name} has lost its `{draft}`, which says from which day the form applies.", name=name, draft=DRAFT)


def _manifests(catalogue: SearchIndex, form: Form, dates: Dates) -> list[dict[str, Any]]:
    """A fact that is frozen already brings its tables. A new one may read any, until a person narrows that."""
    in_force, ids = (
        {one.id: one for one in catalogue.in_force},
        list(dict.fromkeys(r.definition for r in form.cells.values())),
    )
    for id_ in ids:
        if id_ not in in_force:
            raise Refused(
                "No definition {id} is in force in {period}. Write it in rulebook/definitions.",
                id=id_,
                period=catalogue.period,
            )
        ids += [other for other in in_force[id_].uses if other not in ids]
    known = {fact: one.tables for skill in catalogue.computes.values() for fact, one in upstream_of(skill).items()}
    facts = {rule.measure.fact for rule in form.cells.values() if rule.measure}
    tables = sorted({table for fact in facts for table in known.get(fact) or load_tables(catalogue.project.root)})

    def manifest(suffix: str, kind: str, **more: object) -> dict[str, Any]:
        in_force = dates.model_dump(by_alias=True, exclude_none=True)
        return {
            "name": f"{form.form.lower()}.{suffix}",
            "version": "1.0.0",
            "kind": kind,
            "subject": form.form,
            "in_force": in_force,
        } | more

    allow = {
        "actions": sorted(map(str, COMPUTE.actions)),
        "tables": tables,
        "data_classes": list(catalogue.project.settings.access.open),
    }
    return [
        manifest("cells", COMPUTE.kind, definitions=[in_force[id_].ref for id_ in ids], allow=allow),
        manifest("checks", CHECK_CELLS.kind, allow={"actions": sorted(map(str, CHECK_CELLS.actions))}),
    ]
