"""Starts a project from a pack: one that comes with the package, or any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

import bythebook
from bythebook.core import Refused, listed
from bythebook.rulebook import documents
from bythebook.rulebook.choices import CHOICE, with_choice
from bythebook.rulebook.packs import sources
from bythebook.rulebook.packs.files import write_tree
from bythebook.rulebook.packs.release import PackRelease
from bythebook.rulebook.project import SETTINGS, Project
from bythebook.store.durable import all_or_none, writing

_IGNORED = """\
# Deliveries, records, editions and evidence archives hold customers' data. Back them up; never commit them.
.bythebook/
/data/
editions/
reports/
*_r-[0-9][0-9][0-9][0-9]*/
*_SAR_d-[0-9]*/
*.zip
offenders*.csv
offenders*.xlsx
fixes*.csv
fixes*.xlsx
/airflow/
*.pem
"""


class Pack(StrEnum):
    RETURNS = "returns"
    WHOLE_BANK = "whole-bank"
    SAR = "sar"
    MERCHANTS = "merchants"
    INSURANCE = "insurance"
    EMPTY = "empty"

    @property
    def bank(self) -> Path | None:
        """The returns are one pack with two choices of forms. This folder holds the choice's generated bank."""
        folder = {Pack.RETURNS: "demo_bank", Pack.WHOLE_BANK: "whole_bank"}.get(self)
        return template() / "examples" / folder if folder else None

    @property
    def root(self) -> Path:
        return template() if self.bank else template() / "examples" / self


def evals_of(project: Project) -> Path:
    """A project with no cases of its own scores its model on the shipped ones."""
    return project.root if (project.root / "evals").is_dir() else Pack.SAR.root


def template() -> Path:
    """A wheel carries the project's folders. In a checkout they are the repository's root."""
    package = Path(bythebook.__file__).parent
    return package / "_template" if (package / "_template").is_dir() else package.parents[1]


def is_known(source: str) -> bool:
    return source in set(Pack) or sources.is_known(source)


def fetch(source: str) -> PackRelease:
    """A shipped pack's name comes first, so a folder of the same name is written `./sar`."""
    if source not in set(Pack):
        return sources.fetch(source)
    pack = Pack(source)
    release = PackRelease.read(pack.root, pack.value, with_samples=pack.bank is None)
    if not (pack.bank and (pack.bank / CHOICE).exists()):
        return release
    chosen = with_choice(release.files[SETTINGS].decode(), documents.read_text(pack.bank, CHOICE))
    return replace(release, files={**release.files, SETTINGS: chosen.encode()})


def init(folder: Path, source: str = Pack.RETURNS) -> PackRelease:
    with starting(folder, source) as release:
        return release


@contextmanager
def starting(folder: Path, source: str) -> Iterator[PackRelease]:
    """Writes the project. If the block does not finish, it is taken back, since half of one would bar another try."""
    release = fetch(source)
    files = {**release.files, **release.bundles, **release.samples, **release.record()}
    parts = dict.fromkeys(name.partition("/")[0] for name in files)
    if clashes := [part for part in parts if (folder / part).exists()]:
        raise Refused("{folder} already has {clashes}. Choose another folder.", folder=folder, clashes=listed(clashes))
    with all_or_none(folder / part for part in (*parts, ".gitignore", ".bythebook", "data")):
        with writing(folder):
            write_tree(folder, files)
            _ignore(folder / ".gitignore")
        yield release


def _ignore(path: Path) -> None:
    """A repository that has its own list gains the lines that it lacks."""
    own = path.read_bytes().splitlines() if path.exists() else []
    if lacking := [line for line in _IGNORED.encode().splitlines() if line not in own]:
        path.write_bytes(b"".join(line + b"\n" for line in (*own, *lacking)))
