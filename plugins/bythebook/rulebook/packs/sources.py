"""Fetches a pack that is not the product's own: from an installed package, a git repository or a folder."""

import os
import re
import subprocess
import tempfile
from importlib.metadata import entry_points
from importlib.resources import as_file, files
from pathlib import Path
from urllib.parse import urlsplit

from bythebook.core import Refused
from bythebook.rulebook.packs.release import PackRelease

GROUP = "bythebook.packs"
GIT_SECONDS = 300

_GIT_URL = re.compile(r"(git\+)?(https?|ssh|git|file)://|[\w.-]+@[\w.-]+:")


def is_known(source: str) -> bool:
    is_folder = os.path.isdir(source)  # noqa: PTH112 - Path takes "" for ".", and raises on a name that is too long
    return source in entry_points(group=GROUP).names or bool(_GIT_URL.match(source)) or is_folder


def fetch(source: str) -> PackRelease:
    if not is_known(source):
        raise Refused("The pack {source} is not installed, and is no folder or git URL.", source=source)
    points = entry_points(group=GROUP)
    if source in points.names:
        try:
            package = files(points[source].module)
        except (ImportError, TypeError) as error:
            raise Refused("The entry point {point} cannot be registered: {error}", point=source, error=error) from None
        with as_file(package) as root:
            return PackRelease.read(root, source)
    if _GIT_URL.match(source):
        return _from_git(source)
    return PackRelease.read(Path(source), str(Path(source).resolve()))


def _from_git(source: str) -> PackRelease:
    """After `#` comes a branch, a tag or a commit. Without one, it is the repository's default branch."""
    url, _, revision = source.removeprefix("git+").partition("#")
    host = urlsplit(url.replace("[", "").replace("]", ""))
    if host.password or (host.username and host.scheme.startswith("http")):
        raise Refused("A project records its pack's URL, so leave the login out of it, and let git supply that.")
    with tempfile.TemporaryDirectory() as scratch:
        _git(source, scratch, "init", "--quiet")
        _git(source, scratch, "fetch", "--quiet", "--depth=1", "--", url, revision or "HEAD")
        _git(source, scratch, "checkout", "--quiet", "FETCH_HEAD")
        return PackRelease.read(Path(scratch), source)


def _git(source: str, folder: str, *words: str) -> None:
    # In a git hook, the environment names the project's own repository, which the checkout would overwrite.
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0", "GIT_INDEX_FILE": f"{folder}/.git/index"}
    command = ["git", f"--git-dir={folder}/.git", f"--work-tree={folder}", *words]
    try:
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=GIT_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refused("git cannot fetch {source}: {error}", source=source, error=error) from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise Refused("git cannot fetch {source}: {error}", source=source, error=said)
