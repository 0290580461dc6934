"""A run's delivery with some files sent again. Each takes the place of its own table, and the rest are kept."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

from bythebook.checks.controls import CONTROLS
from bythebook.core import Refused
from bythebook.filing.tables.deliveries import WAREHOUSE, files_in, table_names
from bythebook.filing.tables.run import IntakeRun
from bythebook.filing.tables.uploads import UPLOAD, Upload
from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.listing import DeliveredFile, is_listed, some
from bythebook.intake.parts import names
from bythebook.intake.parts.archives import repack
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.parts.keeper import Keeper
from bythebook.intake.parts.table_files import PartFile
from bythebook.intake.totals.flag_files import is_flag_of, is_like_a_flag


@dataclass(frozen=True)
class FilesExchanged:
    table: str | None
    kept: Sequence[str]
    new: Sequence[str]
    replaced: Sequence[str]

    @property
    def kept_totals(self) -> list[str]:
        """These may state control totals, of tables that have been replaced since."""
        return [name for name in self.kept if self.table == CONTROLS.table or is_like_a_flag(name)]


def exchanged(run: IntakeRun, place: str) -> Iterator[FilesExchanged]:
    """Sets an upload beside the run's delivery, table by table."""
    if not re.fullmatch(f"{UPLOAD}[0-9a-f]{{64}}", place):
        raise Refused("There is no such upload.")
    old = _catalog(run, _delivered(run))
    new = _catalog(run, run.files.record(place.removeprefix(UPLOAD), Upload).listed(run.files))
    for table in (*sorted(new.known), None):
        before, after = (
            {one.identity(file): file.name for file in (one.named_for(table) if table else _of_no_table(one))}
            for one in (old, new)
        )
        if before or after:
            yield FilesExchanged(
                table,
                kept=[name for same, name in after.items() if same in before],
                new=[name for same, name in after.items() if same not in before],
                replaced=[name for same, name in before.items() if same not in after],
            )


def _of_no_table(catalog: Catalog) -> list[PartFile]:
    named = {name for table in catalog.known for file in catalog.named_for(table) for name in (file.name, file.file)}
    return [file for file in catalog.every_file() if file.name not in named]


def mended(run: IntakeRun, sent: Sequence[Path], *, is_whole: bool = False) -> Upload:
    """Where `is_whole`, the files that were sent are all the parts of their tables."""
    if run.request.data == WAREHOUSE:
        raise Refused("{run} read the warehouse. Mend the table there, or start a filing on all its files.", run=run.id)
    try:
        old = _catalog(run, _delivered(run))
        new = _catalog(run, {_path_of(path.name, old): DeliveredFile.at(path) for path in sent if is_listed(path.name)})
        _require_known(new, old)
        replaced = [file for table in old.known for file in _replaced(table, old, new, is_whole=is_whole)]
        keeper = Keeper(run.files)
        stored = {name: keeper.keep(name, file) for name, file in new.listed.items()}
        return Upload(files=dict(sorted((_kept(run, old, replaced, stored) | stored).items())))
    except OSError as error:
        raise Refused("{file} cannot be read: {why}.", file=error.filename, why=error.strerror) from None


def _catalog(run: IntakeRun, files: Mapping[str, DeliveredFile]) -> Catalog:
    return Catalog(files, [*table_names(run.project), CONTROLS.table], run.project.settings.names)


def _delivered(run: IntakeRun) -> dict[str, DeliveredFile]:
    """What the run's place holds now. A table that has been cleared away from there is as the run stored it."""
    place, files = run.request.data, run.files
    if place.startswith(UPLOAD):
        return files.record(place.removeprefix(UPLOAD), Upload).listed(files)
    there = _catalog(run, files_in(run.project, place))
    gone = (table for name, table in run.snapshot.delivered.items() if not there.named_for(name))
    stored = Upload(files={name: hashed for table in gone for name, hashed in table.files.items()})
    return {**stored.listed(files), **there.listed}


def _path_of(name: str, old: Catalog) -> str:
    """A browser sends no folder, so a file goes where the only one of its name lay."""
    alike = [path for path in old.listed if PurePosixPath(path).name == name]
    return alike[0] if len(alike) == 1 else name


def _require_known(new: Catalog, old: Catalog) -> None:
    """Or the run would go on with the very file that was to be replaced."""
    named = {file.file for table in new.known for file in new.named_for(table)}
    if strange := [name for name in new.listed if name not in {*named, *old.listed} and not is_like_a_flag(name)]:
        raise Refused(
            "{files} is named for no table, so it would replace nothing. Give it the name of the file that it "
            "replaces: {known}.",
            files=some(strange),
            known=some([file.base_name for table in old.known for file in old.named_for(table)] or [*old.known]),
        )


def _replaced(table: str, old: Catalog, new: Catalog, *, is_whole: bool) -> list[PartFile]:
    """A table's flags stay unless others come, so that the totals in them are held against its new files."""
    before, sent = old.named_for(table), new.named_for(table)
    staying = [] if is_whole else _other_parts(before, sent)
    if len(sent) < len(before) and not (staying or is_whole):
        _require_no_stray_part(before, sent, old.known[table])
    files = [file for file in before if sent and file not in staying]
    old_flags, new_flags = (
        [file for file in one.every_file() if is_flag_of(file.base_name, old.known[table])] for one in (old, new)
    )
    return [*files, *(old_flags if new_flags and not staying else ())]


def _require_no_stray_part(before: Sequence[PartFile], sent: Sequence[PartFile], known: Sequence[str]) -> None:
    """One part under a new name, such as `loans_1_v2.csv`, would be read as the whole table."""
    for file in sent:
        said = names.parse(file.base_name, known)
        if said and said.digits and said.total != len(sent) and not names.is_short_date(said.digits):
            raise Refused(
                "{file} is one part, and would replace all of {parts}. Give it the name of the part that it replaces, "
                "or say that the table now has only the parts that you upload.",
                file=file.base_name,
                parts=some([one.base_name for one in before]),
            )


def _other_parts(before: Sequence[PartFile], sent: Sequence[PartFile]) -> list[PartFile]:
    """If what was sent are some of the table's own parts, the others stay. Without them it would lose rows unseen."""
    series, paths = {number[0] for file in before if (number := _number(file))}, {file.base_name for file in before}
    numbers = {file.base_name: _number(file) for file in sent}
    if not all(name in paths or (number and number[0] in series) for name, number in numbers.items()):
        return []
    if folders := {file.name for file in sent if "/" in file.file}:
        return [file for file in before if file.name not in folders]
    if not any(numbers.values()):
        return [file for file in before if _number(file)]
    taken = {*filter(None, numbers.values())}
    return [file for file in before if file.base_name not in numbers and _number(file) not in taken]


def _number(file: PartFile) -> tuple[tuple[str, int | None], int | None] | None:
    """The series that a part belongs to, and its place there."""
    said = names.numbered(file.base_name)
    return ((said.called, said.total), said.number) if said and not names.is_short_date(said.digits) else None


def _kept(run: IntakeRun, old: Catalog, replaced: Sequence[PartFile], sent: Mapping[str, str]) -> dict[str, str]:
    """An archive that holds other tables too is packed again without those that were replaced."""
    keeper, kept = Keeper(run.files), dict[str, str]()
    needed = {file.file for table in old.known for file in old.named_for(table) if file not in replaced}
    for name, file in old.listed.items():
        dropped = {one.member or "" for one in replaced if one.file == name}
        if name in needed and any(dropped):
            free = next(one for times in count() if (one := "kept_" * times + name) not in {*sent, *kept})
            kept[free] = _without(run, name, keeper.keep(name, file), dropped)
        elif not dropped and name not in sent and (file.is_file or not file.is_slight(name)):
            kept[name] = keeper.keep(name, file)
    return kept


def _without(run: IntakeRun, name: str, archive: str, members: set[str]) -> str:
    with run.files.scratch() as scratch:
        try:
            return run.files.adopt(repack(run.files.path(archive), members, scratch))
        except BadFile as bad:
            raise Refused("{name}: {what}", name=name, what=bad.what) from None
