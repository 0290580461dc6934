"""A pack's or a project's files, held in memory by their paths, and the archive that keeps them."""

import codecs
import gzip
import io
import tarfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from bythebook.core import Refused, digest, sha256
from bythebook.rulebook.dbt_folder import is_left_behind
from bythebook.rulebook.project import SETTINGS
from bythebook.store.durable import reading

Tree = Mapping[str, bytes]

PARTS = (SETTINGS, "dags", "dbt_project", "expectations", "rulebook")
MAX_BYTES = 256 << 20
_LEFT_BY_TOOLS = ("__pycache__", ".git", ".DS_Store", ".partial-*", "*.duckdb", "*.duckdb.wal")


def read_tree(root: Path, parts: Iterable[str] = PARTS, *, follow_links: bool = True) -> dict[str, bytes]:
    """A link in somebody else's pack could name any file of this machine, so only a project's own are followed."""
    files, size = {}, 0
    for name in (name for part in parts for name in _names(root, part, follow_links)):
        with reading(name):
            size += (root / name).stat().st_size
        if size > MAX_BYTES:
            raise Refused("The files of {root} are over {limit} MiB.", root=root, limit=MAX_BYTES >> 20)
        with reading(name):
            files[name] = (root / name).read_bytes()
    return files


def _names(root: Path, name: str, follow_links: bool) -> Iterator[str]:
    path, relative = root / name, PurePosixPath(name)
    if is_left_behind(name) or any(map(relative.match, _LEFT_BY_TOOLS)):
        return
    if path.is_symlink() and not follow_links:
        raise Refused("{name} is a link. A pack may hold only files and folders.", name=name)
    if path.is_dir():
        for child in sorted(path.iterdir()):
            yield from _names(root, f"{name}/{child.name}", follow_links)
    elif path.is_file():
        yield name


def write_tree(root: Path, files: Tree) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def text_of(content: bytes) -> str | None:
    """The same text whatever line ends or byte order mark it was saved with; or None, if it is not UTF-8 text."""
    try:
        return None if b"\0" in content else content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        return None


def cleaned(files: Tree) -> dict[str, bytes]:
    texts = {name: text_of(content) for name, content in files.items()}
    return {name: files[name] if text is None else text.encode() for name, text in texts.items()}


def saved_like(model: bytes, content: bytes) -> bytes:
    """Gives clean text the line ends and the byte order mark of the file that it replaces."""
    if text_of(model) is None or text_of(content) is None:
        return content
    mark = codecs.BOM_UTF8 if model.startswith(codecs.BOM_UTF8) else b""
    return mark + (content.replace(b"\n", b"\r\n") if b"\r\n" in model else content)


def digest_of(files: Tree) -> str:
    return digest({name: sha256(content) for name, content in files.items()})


def archived(files: Tree) -> bytes:
    """A .tar.gz with no times or owners in it, so that the same files give the same archive."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(buffer.getvalue(), compresslevel=6, mtime=0)


def unarchived(path: Path) -> dict[str, bytes]:
    files, size = {}, 0
    try:
        with tarfile.open(path, "r:gz") as archive:
            for member in archive:
                size += member.size
                content = archive.extractfile(member) if member.isfile() and size <= MAX_BYTES else None
                if content is None or not _is_inside(member.name):
                    raise Refused("{path} holds {name}, which is no file of a project.", path=path, name=member.name)
                files[member.name] = content.read()
    except (tarfile.TarError, OSError, EOFError, zlib.error):
        raise Refused("{path} is missing or damaged. Restore it from version control.", path=path) from None
    return files


def _is_inside(name: str) -> bool:
    parts = name.replace("\\", "/").split("/")
    return parts[0] in PARTS and ".." not in parts
