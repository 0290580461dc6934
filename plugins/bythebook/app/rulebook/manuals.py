"""Finds where the institution's own manuals contradict the regulations in force."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from bythebook.casework import skills
from bythebook.casework.documents.catalogue_choice import REGULATORY
from bythebook.casework.documents.packs import Document, read_pack
from bythebook.casework.documents.runs import INSPECT, arguments_for, checked
from bythebook.core.messages import tr
from bythebook.core.period import Period
from bythebook.core.record import Text
from bythebook.rulebook.project import Project
from bythebook.rulebook.regulations import Regulations

MANUALS = "rulebook/manuals"


def contradictions(project: Project, period: Period) -> Iterator[tuple[str, Text]]:
    """Each contradiction's place in a manual, and what the two sides say. No model is asked."""
    folder = project.root / MANUALS
    if not folder.is_dir() or not any(folder.iterdir()):
        return
    documents = [
        doc.model_copy(update={"path": f"{MANUALS}/{doc.path}", "type": "manual"}) for doc in read_pack(folder)
    ]
    citations = {}
    by_part = attrgetter("document")
    for regulation in Regulations(project.root).in_force(period).values():
        for part, group in groupby(sorted(regulation.provisions, key=by_part), by_part):
            provisions, path = list(group), f"{regulation.ref} {part}"
            citations[path] = [f"{regulation.ref} {provision.citation}" for provision in provisions]
            documents.append(Document.of(path, "regulation", "\n\n".join(_one_line(p.text) for p in provisions)))
    skill = skills.in_force(project, INSPECT.kind, REGULATORY).skill
    arguments = arguments_for(skill, (), skill.manifest.allow.data_classes[0])
    for pair in checked(skill, arguments, documents, None).conflicts:
        manual, rule = sorted((pair.left, pair.right), key=lambda quote: quote.file in citations)
        if rule.file in citations and manual.file not in citations:
            # Each provision takes one line, and a blank one.
            cited, said, ruled = citations[rule.file][rule.line // 2], _one_line(manual.text), _one_line(rule.text)
            why = tr("it says “{said}”, and {cited} says “{ruled}”", said=said, cited=cited, ruled=ruled)
            yield f"{manual.file}:{manual.line}", why


def _one_line(text: str) -> str:
    return " ".join(text.split())
