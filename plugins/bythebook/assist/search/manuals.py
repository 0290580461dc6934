"""Where the institution's own manuals contradict the regulations in force."""

from collections.abc import Iterator
from itertools import groupby

from bythebook.assist.search.catalogue import SearchIndex
from bythebook.casework import skills
from bythebook.casework.documents.catalogue_choice import REGULATORY
from bythebook.casework.documents.packs import Document, read_pack
from bythebook.casework.documents.runs import INSPECT, arguments_for, checked
from bythebook.core.messages import tr
from bythebook.core.record import Text

MANUALS = "rulebook/manuals"
_MANUAL, _REGULATION = "manual", "regulation"


def contradictions(catalogue: SearchIndex) -> Iterator[tuple[str, Text]]:
    """Each as its place in a manual, and what the two say. No model is asked."""
    folder = catalogue.project.root / MANUALS
    if not folder.is_dir() or not any(folder.iterdir()):
        return
    manuals = [one.model_copy(update={"path": f"{MANUALS}/{one.path}", "type": _MANUAL}) for one in read_pack(folder)]
    regulations, citations = [], {}
    for regulation in catalogue.regulations.in_force(catalogue.period).values():
        for part, own in groupby(sorted(regulation.provisions, key=lambda p: p.document), lambda p: p.document):
            provisions, path = list(own), f"{regulation.ref} {part}"
            citations[path] = [f"{regulation.ref} {one.citation}" for one in provisions]
            regulations.append(
                Document.of(path, _REGULATION, "\n\n".join(" ".join(p.text.split()) for p in provisions))
            )
    skill = skills.in_force(catalogue.project, INSPECT.kind, REGULATORY).skill
    found = checked(
        skill, arguments_for(skill, (), skill.manifest.allow.data_classes[0]), [*manuals, *regulations], None
    )
    for pair in found.conflicts:
        ours, theirs = sorted((pair.left, pair.right), key=lambda quote: quote.file in citations)
        if theirs.file in citations and ours.file not in citations:
            cited, (said, ruled) = (
                citations[theirs.file][theirs.line // 2],
                (" ".join(q.text.split()) for q in (ours, theirs)),
            )
            why = tr("it says “{said}”, and {cited} says “{ruled}”", said=said, cited=cited, ruled=ruled)
            yield f"{ours.file}:{ours.line}", why
