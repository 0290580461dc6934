"""Guesses which of a delivery's unread files are which of the tables that have none."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bythebook.core import Refused, Stop
from bythebook.intake.naming import TableNames
from bythebook.intake.parts import names
from bythebook.intake.parts.archives import Archive
from bythebook.intake.profiling.folder import ProfiledFolder
from bythebook.intake.profiling.headerless import Evidence, guess_columns
from bythebook.intake.profiling.likeness import ALIKE, likeness, matched
from bythebook.intake.profiling.sample import FileSample, sample_of
from bythebook.rulebook.project import Names

MAX_OPENED = 200
"""No more of a folder's unread files than this are opened."""


def guess_files(folder: ProfiledFolder, namings: Sequence[TableNames]) -> dict[str, str]:
    """A name for the files of each table that is not delivered under a known one."""
    lacking = {one.table.table: one for one in namings if not folder.catalog.delivered_for(one)}
    unread = list(dict.fromkeys(_unread(folder, namings)))[:MAX_OPENED] if lacking else []
    samples = {name: sample for name in unread if (sample := _sample(folder, name, [*lacking.values()]))}
    scores = {(table, name): _score(name, samples[name], lacking[table]) for table in lacking for name in samples}
    return {table: _lasting_name(folder, name, samples, lacking[table]) for table, name in matched(scores).items()}


def _unread(folder: ProfiledFolder, namings: Sequence[TableNames]) -> Iterator[str]:
    """Names each unread file or folder. What an archive holds comes before the archive."""
    for path in folder.catalog.unread(namings):
        head, _, rest = path.partition("/")
        if names.is_archive(head):
            members = [rest] if rest else _members(folder, head)
            yield from (step for member in members for step in member.split("/")[-2:])
        if not (rest and names.is_archive(head)):
            yield head


def _members(folder: ProfiledFolder, archive: str) -> list[str]:
    file = folder.catalog.listed.get(archive)
    with suppress(Refused, OSError):
        if file and file.is_file:
            return file.place.read_with(lambda opened: [*Archive(opened).sizes]) or []
    return []


def _sample(folder: ProfiledFolder, name: str, namings: Sequence[TableNames]) -> FileSample | None:
    """Nothing is declared of a file whose table is not known. A file that is not named as data is not opened."""

    def known(row: Sequence[str]) -> int:
        return max(naming.score(row) for naming in namings)

    plain = TableNames(namings[0].table, Names(), replace(namings[0].manner, columns=()))
    with suppress(Stop, Refused, OSError), folder.scratch() as scratch:
        found = folder.files_called(name, plain)
        if found and (names.kind_of(name) or name.lower().endswith(".gz") or name != found.parts[0].base_name):
            return sample_of(found, plain, known, scratch)
    return None


def _score(name: str, sample: FileSample, naming: TableNames) -> float:
    table = naming.table
    by_name = likeness(names.bare(name), [table.table, table.title.zh])
    needed = [name for name, column in table.columns.items() if not column.may_be_absent]
    if sample.header:
        known = {name for name, own in naming.aliases.items() if any(likeness(t, own) >= ALIKE for t in sample.header)}
        wanted = known.union(needed)
        by_content = len(known) / max(len(wanted), len(sample.header) / 2) * (0.9 + 0.1 * _exact(sample, naming))
    else:
        placed = guess_columns(sample, naming)
        likely = sum(one.evidence >= Evidence.LIKELY for one in placed.values())
        by_content = likely / max(len(sample.columns), 1) if placed.keys() >= set(needed) else 0
    return max(by_name, by_content)


def _exact(sample: FileSample, naming: TableNames) -> float:
    return naming.score(sample.header) / len(sample.header)


def _lasting_name(folder: ProfiledFolder, name: str, samples: Mapping[str, FileSample], naming: TableNames) -> str:
    """A name without its date and its number serves in every period, unless another kind of file has it too."""
    bare, own = names.bare(name), samples[name]
    namesakes = (sample for other, sample in samples.items() if names.bare(other) == bare)
    if all((one.header, len(one.columns)) == (own.header, len(own.columns)) for one in namesakes):
        with suppress(Stop):
            if folder.files_called(bare, naming):
                as_written = re.search(re.escape(bare), name, re.IGNORECASE)
                return as_written[0] if as_written else bare
    return name
