"""Writes into dbt_project/, and takes it all out again. No other account can read it, and git does not see it."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from bythebook.compute.dbt import unrendered
from bythebook.core import Refused, digest
from bythebook.engine.engine import place_for_database
from bythebook.rulebook import documents
from bythebook.rulebook.dbt_folder import FOLDER, GENERATED, OUTPUTS, OWN_PROFILES, PROFILES
from bythebook.store.durable import whole
from bythebook.store.private import new_folder

_TARGET = "bythebook"
_LINKED = "bythebook-dbt-"
"""Where the project's path can hold no database, its folder is a link to a temporary one whose name begins so."""
_TELEMETRY = "send_anonymous_usage_stats"
_WRITTEN = "# Written by `bythebook dbt`"
_END = "# End of the lines of `bythebook dbt`."
_OUR_LINES = re.compile(rf"(?:\A|\n){re.escape(_WRITTEN)}.*?{re.escape(_END)}\r?\n".encode(), re.DOTALL)
_IGNORED = (f"/{PROFILES}*", f"/{GENERATED}/", *(f"/{name}/" for name in OUTPUTS), "/.user.yml")
_OWNER_ALONE, _OWNERS_FOLDER = 0o600, 0o700


class DbtFolder:
    """Its modes are the owner's alone even in a folder that a group shares, since the group's roles may differ."""

    def __init__(self, root: Path) -> None:
        self._root, self.path = root, root / FOLDER
        self.database_folder = root / ".bythebook" / "dbt"
        self._profiles, self._generated = self.path / PROFILES, self.path / GENERATED
        if not (self.path / "dbt_project.yml").is_file():
            raise Refused("This project has no {folder}/dbt_project.yml, so dbt has nothing to build.", folder=FOLDER)
        if self._generated.exists() and not (self._generated / ".gitignore").exists():
            place = f"{FOLDER}/{GENERATED}"
            raise Refused("{place} is for generated files, and holds yours. Give it another name.", place=place)

    def profile_for(self, target: Mapping[str, Any]) -> dict[str, Any]:
        """The profiles that are there now, with that target as the default, and with dbt's telemetry off."""
        settings, profiles = yaml.safe_load(self._text("dbt_project.yml")), self._profiles_now()
        flags, name = settings.get("flags"), settings.get("profile")
        if not name:
            raise Refused("Add `profile: bythebook` to {folder}/dbt_project.yml.", folder=FOLDER)
        if flags and _TELEMETRY not in flags:
            raise Refused(
                "dbt would report its use to its makers. Add `{key}: false` under `flags` in {folder}/dbt_project.yml.",
                key=_TELEMETRY,
                folder=FOLDER,
            )
        config = _mapping(profiles.pop("config", None))
        if not flags:
            # dbt_project.yml is frozen, so this older place for the switch is the only one.
            silenced = {"warn_error_options": {"silence": ["ProjectFlagsMovedDeprecation", "DeprecationsSummary"]}}
            profiles["config"] = config | {_TELEMETRY: False} | silenced
        outputs = _mapping(_mapping(profiles.get(name)).get("outputs"))
        return profiles | {name: {"target": _TARGET, "outputs": outputs | {_TARGET: unrendered(dict(target))}}}

    def begin(self) -> None:
        """Takes away the last run's files. dbt's own logs go too, since `dbt show` writes its rows there."""
        self._clear()
        new_folder(self.database_folder.parent)
        if elsewhere := place_for_database(self.database_folder.parent):
            self.database_folder.symlink_to(tempfile.mkdtemp(prefix=_LINKED, dir=elsewhere))
        for folder in (self.database_folder, self._generated, *(self.path / name for name in OUTPUTS)):
            new_folder(folder.parent)
            new_folder(folder, _OWNERS_FOLDER)
            _write(folder / ".gitignore", "*\n")

    def write(self, files: Mapping[str, str], disabled: Iterable[str], profiles: Mapping[str, Any]) -> Path | None:
        """Returns where a person's own profiles are now kept, if there were any."""
        for name, text in files.items():
            new_folder((self._generated / name).parent, _OWNERS_FOLDER)
            _write(self._generated / name, text)
        self._set_lines(".dbtignore", ["/" + re.sub(r"[][*?\\]", r"\\\g<0>", path) for path in disabled])
        wholly_ours = [f"/{name}" for name in (".gitignore", ".dbtignore") if not self._own_lines(name)]
        self._set_lines(".gitignore", [*_IGNORED, *wholly_ours])
        kept = None
        if self._profiles.exists() and not self._is_our_profile():
            kept = self._profiles.rename(next(path for path in map(self._kept, count(1)) if not path.exists()))
        body = yaml.safe_dump(dict(profiles), allow_unicode=True, sort_keys=False)
        _write(self._profiles, _heading(body) + body)
        for path in self.database_folder.glob("*.duckdb"):
            path.chmod(_OWNER_ALONE)
        return kept

    def remove(self) -> None:
        """Leaves the folder as it was, with the last of a person's own profiles back in its place."""
        self._clear()
        if self._profiles.exists() and self._is_our_profile():
            self._profiles.unlink()
            if last := max(self.path.glob(f"{OWN_PROFILES}*"), key=lambda path: (len(path.name), path), default=None):
                last.rename(self._profiles)
        (self.path / ".user.yml").unlink(missing_ok=True)
        self._set_lines(".dbtignore", [])
        # A profile that was moved aside may hold a password.
        self._set_lines(".gitignore", [f"/{OWN_PROFILES}*"] if any(self.path.glob(f"{OWN_PROFILES}*")) else [])

    def _clear(self) -> None:
        if (linked := self.database_folder.resolve()).name.startswith(_LINKED):
            shutil.rmtree(linked, ignore_errors=True)
        for folder in (self.database_folder, self._generated, *(self.path / name for name in OUTPUTS)):
            if folder.is_symlink():
                folder.unlink()
            elif folder.exists():
                shutil.rmtree(folder)

    def _kept(self, number: int) -> Path:
        return self.path / (OWN_PROFILES if number == 1 else f"{OWN_PROFILES}.{number}")

    def _profiles_now(self) -> dict[str, Any]:
        """A file that cannot be read has nothing to carry over, and is kept all the same."""
        with suppress(Refused, yaml.YAMLError):
            return _mapping(yaml.safe_load(self._text(PROFILES)))
        return {}

    def _is_our_profile(self) -> bool:
        heading, _, body = self._profiles.read_text("utf-8", "replace").partition("\n")
        return heading + "\n" == _heading(body)

    def _text(self, name: str) -> str:
        return documents.read_text(self._root, f"{FOLDER}/{name}")

    def _own_lines(self, name: str) -> bytes:
        path = self.path / name
        return b"\n".join(filter(None, _OUR_LINES.split(path.read_bytes()))) if path.exists() else b""

    def _set_lines(self, name: str, lines: list[str]) -> None:
        """Replaces our lines in a list that may have a person's own lines too."""
        path, own = self.path / name, self._own_lines(name)
        ours = "".join(f"{line}\n" for line in (f"{_WRITTEN}.", *lines, _END)) if lines else ""
        if own:
            path.write_bytes(own + f"\n{ours}".encode() if ours else own)
        elif ours:
            _write(path, ours)
        else:
            path.unlink(missing_ok=True)


def _heading(body: str) -> str:
    """The digest shows whether anybody has edited the file since."""
    return f"{_WRITTEN} as {digest(body)[:12]}.\n"


def _write(path: Path, text: str) -> None:
    with whole(path, mode=_OWNER_ALONE) as pending:
        pending.write_text(text, "utf-8")


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
