"""Adds the versions that the checkout ships to released.yaml. Run `make record` as the last step of a release."""

import sys

import yaml

from bythebook.harness.skills.registry import LOCK, Registry
from bythebook.rulebook import template
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.template import Pack
from tests.support import ROOT

FILE = ROOT / "tests/pack/released.yaml"
HEADING = (
    "# By project: the hash of each version that a release has shipped. `make record` adds lines, and changes none.\n"
)


def projects():
    """Each shipped project's folder, with its releases: one for each choice of a pack, and none for an example."""
    roots = {ROOT, *(pack.root for pack in Pack), *(path.parents[1] for path in ROOT.glob(f"examples/*/{LOCK}"))}
    return {root: [template.fetch(pack) for pack in Pack if pack.root == root] for root in sorted(roots)}


def shipped(root, releases):
    return {
        "packs": {f"{release.source}@{release.manifest.version}": release.digest for release in releases},
        "skills": {ref: skill.hash for ref, skill in Registry(root).skills.items()},
        "definitions": {ref: definition.fingerprint for ref, definition in Definitions.load(root).by_ref.items()},
    }


def problems(root, releases, released):
    for kind, now in shipped(root, releases).items():
        for ref in (ref for ref, own in now.items() if released.get(kind, {}).get(ref, own) != own):
            mend = "Give the pack a new version and changelog entry." if kind == "packs" else "Give it a new version."
            yield f"{ref} has changed since it was released. {mend}"
    fresh = (skill for ref, skill in Registry(root).skills.items() if ref not in released.get("skills", {}))
    forms = {path.stem for path in root.glob("rulebook/forms/*.yaml")} & {skill.manifest.subject for skill in fresh}
    for manifest in (release.manifest for release in releases[:1]):
        entries = (
            one for one in manifest.changelog if f"{releases[0].source}@{one.version}" not in released.get("packs", {})
        )
        named = {form for entry in entries for change in entry.changes for form in change.forms}
        yield from (f"{form} has a new version, and no new changelog entry names it." for form in sorted(forms - named))


def main():
    released = yaml.safe_load(FILE.read_text("utf-8"))
    for root, releases in projects().items():
        own = released.setdefault(root.relative_to(ROOT).as_posix(), {})
        if found := list(problems(root, releases, own)):
            sys.exit("\n".join(found))
        for kind, now in shipped(root, releases).items():
            own[kind] = own.get(kind, {}) | now
    FILE.write_text(HEADING + yaml.safe_dump(released), "utf-8")


if __name__ == "__main__":
    main()
