"""Gives every command a sound line with one awkward value in it. The commands are found by walking the application."""

import hashlib
import json
import os
import random
import shutil
import tempfile
import traceback
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from unittest import mock

import typer

from bythebook.cli.app import application
from bythebook.rulebook import template
from tests.support.project import LOANS, ProjectDriver, tiny_project

FOLDER = "a b%20c?d#e{{x}}{%'\"*[1]$x::k=v 银行"
FOLDERS = {"all": FOLDER, "database in place": FOLDER.replace("?", "").replace("#", "")}
GBK = os.fsdecode("贷款".encode("gbk"))

PLACES = [
    *(".", "..", "", " ", "/", "/.", "~", "data", "data/", "kept.txt", "kept.txt/x", "missing/deeper/x.csv"),
    *("loop", "loop/x", "dangling", "fifo", "fifo.csv", "folder.csv", "strange"),
    *("nope://x", "file://", "file://missing"),
    *(f"{kind}.{suffix}" for kind in ("empty", "noise") for suffix in ("csv", "xlsx", "zip", "json", "txt")),
    *("n" * 300, "n" * 250 + ".csv", "d/" * 2100, FOLDER, f"{FOLDER}.csv", f"{GBK}.csv", "a\\b", "a\nb.csv", "a\0b"),
]
WORDS = [
    *("", " ", ".", "..", "/", "../x", "*", "%s{0}{", "[", "(", "\\", "'", '"', "@", "x@", "=", "a=b", ",", FOLDER),
    *(GBK, "a\0b", "a\x01\x1b[2Jb", "a\nb", "\ufffe", "\u202e", "𠀀", "n" * 300, "n" * 5000, "(" * 3000, "[" * 3000),
    *("0", "-1", "9" * 30, "9" * 5000, "1e999999", "1e-999999", "nan", "inf", "²", "٣", "null", "[]", '{"a": 1e999}'),
    *("r-0000", "r-0001", "r-0002", "r-" + "9" * 30, "r-²", "p-0003", "c-0004", "q-0001", "b-0001", "L1[", "L1[9.Z]"),
    *("0000", "0001", "0001-01", "0001-01-01", "9999", "9999-12", "9999-12-31", "9999-W52", "1998-W53"),
    "x@" + "9" * 30,
]

_QUERY = "f-ca113d53"
_SOUND = {
    **dict.fromkeys(("run_id", "run_ids", "id_", "ids", "--run", "--since"), "r-0002"),
    **dict.fromkeys(("ref", "refs", "skill", "--candidate"), "l1.cells@1.0.1"),
    **dict.fromkeys(("form", "forms", "--form"), "L1"),
    **dict.fromkeys(("cell", "cells"), "L1[1.B]"),
    **dict.fromkeys(("file", "files", "blank", "workbook"), "manual.csv"),
    **dict.fromkeys(("--period", "--from"), "1998"),
    **dict.fromkeys(("--rules", "--checks"), "rules.txt"),
    **dict.fromkeys(("folder", "--data"), "data"),
    "--user": "maker",
    "--out": "new.csv",
    "finding": _QUERY,
    "target": "loans.status",
    "definition": "granted",
    "column": "loans.status",
    "value": "A",
}
"""The value of each argument or required option, unless `_LINES` has another. Any other gets a plain word."""
_RELEASED, _CHECKER = {"run_id": "r-0001"}, {"--user": "checker"}
_LINES = {
    "init": {"folder": "new", "--pack": "empty"},
    "run": {"--data": "data"},
    "status": {"ids": "r-0002"},
    "replay": {"run_ids": "r-0001"},
    "dbt": {"run_id": "r-0001"},
    "confirm": {"--period": "1998"},
    "correct": {"--table": "loans", "--key": "1", "--column": "status", "--old": "A", "--new": "B"},
    "adjust": {"cell": "L1[2.1.B]", "--by": "1"},
    "amend": {"check": "L1-001", "--severity": "query"},
    "withdraw": {"id_": "p-0003"},
    "approve": {"ids": "r-0002"} | _CHECKER,
    "reject": _CHECKER,
    "new-key": {"file": "new.pem"},
    "seal-key": {"file": "new.pem"},
    "release": {"ids": "r-0001"},
    "mark": {"to": "submitted", "--comment": "word"} | _RELEASED,
    "fill": _RELEASED,
    "evidence": _RELEASED,
    "audit": {"id_": "r-0001"},
    "verify": {"file": "evidence.zip"},
    "logbook": {"book": "audits"},
    "profile": {"--period": "1998"},
    "skills call": {"ref": "search_rulebook"},
    "skills rehearse": {"--data": "data"},
    "skills promote": {"--to": "staging", "refs": "l1.cells@1.0.1"},
    "rulebook show": {"ref": "granted"},
    "rulebook import": {"file": "rules.txt", "--as": "rules@1", "--from": "1998-01-01"},
    "rules parse": {"file": "rules.txt"},
    "history import": {"folder": "earlier"},
    "gray rule": {"id_": "c-0004", "ruling": "manual_wrong", "cells": "L1[1.B]"},
    "sar": {"id_": "d-0002", "ids": "d-0002", "screening": "s-0001", "--period": "2026-09"},
    "sar screen": {"--data": "evals"},
    **dict.fromkeys(("sar approve", "sar reject", "docs approve"), _CHECKER),
    "case": {"id_": "b-0001", "name": "not_new", "file": "data/not_new.csv"},
    "case rule": {"case": "N6", "outcome": "liable"} | _CHECKER,
    "case import": {"name": "late", "file": "data/late_dispatch.mmd"},
    "docs": {"id_": "i-0001", "folder": "pack", "file": "batch.jsonl"},
    "docs batch": {"--materials": "."},
    "docs rule": {"pair": "uncompared", "outcome": "no_conflict"} | _CHECKER,
}

_SHARED = 12
"""An option such as --user gets as many values in all as if only so many commands had it."""


class TooFarError(Exception):
    """Stops `serve` before it starts Airflow, and `demo` and `init --sample` before they generate a bank."""


def commands(group=None, words=()):
    """Yields the words of each command, with its parameters."""
    for word, command in (group or typer.main.get_command(application())).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, word))
        else:
            yield (*words, word), command.params


def _is_option(parameter):
    return parameter.opts[0].startswith("-")


def _is_flag(parameter):
    return _is_option(parameter) and parameter.is_flag


def _is_place(parameter):
    return "Path" in str(parameter.type_descriptor.annotation) or parameter.opts[0] in ("--out", "--data", "--edition")


def line(words, parameters, slips, flags=()):
    """The command's sound line, with those values in place of its own."""
    own = _LINES.get(" ".join(words), {})
    sound, options, arguments = _SOUND | _LINES.get(words[0], {}) | own, list(flags), []
    for one in parameters:
        name = one.opts[0]
        if not _is_flag(one) and (one.required or name in ("--user", *own, *slips)):
            value = slips.get(name, sound.get(name, "word"))
            (options if _is_option(one) else arguments).append(f"{name}={value}" if _is_option(one) else value)
    return [*words, *options, "--", *arguments]


def lines(seed, each):
    """Lines in which one argument or option is awkward: so many for each, apart from those that many commands share."""
    every = list(commands())
    uses = Counter(one.opts[0] for _, parameters in every for one in parameters)
    for words, parameters in every:
        draw = random.Random(f"{seed} {words}")
        flags = [one.opts[0] for one in parameters if _is_flag(one) and one.opts[0] not in ("--json", "--passphrase")]
        always = [name for one in parameters for name in one.secondary_opts if name == "--no-passphrase"]
        for one in (one for one in parameters if not _is_flag(one)):
            count = int(each * min(1, _SHARED / uses[one.opts[0]]) + draw.random())
            for value in draw.sample(PLACES if _is_place(one) else WORDS, count):
                chosen = [flag for flag in flags if draw.random() < 0.2] + ["--json"] * (draw.random() < 0.7)
                yield line(words, parameters, {one.opts[0]: value}, [*always, *chosen])


def _filing(root):
    project = tiny_project(root)
    project.file()
    (root / "data/loans.csv").write_text(LOANS + "5;980102;600;12;50.00;A\n")
    assert project.run().json["state"] == "awaiting_signoff"
    assert project("explain", "r-0002", _QUERY, "--text", "Looked into.", "--user", "maker").code == 0
    (root / "manual.csv").write_text("form,row,column,value\nL1,1,B,1\n")
    (root / "rules.txt").write_text("[1.B]>=0\n")
    (root / "earlier/1997").mkdir(parents=True)
    shutil.copy(root / "manual.csv", root / "earlier/1997")
    assert project.propose("adjust", "r-0002", "L1[2.1.B]", "--by", "2") == "p-0003"
    assert project("compare", "r-0002", "manual.csv", "--user", "maker", "--json").json["comparison"] == "c-0004"
    assert project("evidence", "r-0001", "--out", "evidence.zip").code == 0
    return project


def _casework(pack, *steps):
    def make(root):
        template.init(root, pack)
        (root / "batch.jsonl").write_text('{"material_id": "pack", "rule_id": "1", "rule": "x"}\n')
        project = ProjectDriver(root, "2026-09")
        for step in steps:
            assert "refused" not in project(*step.split(), "--user", "maker", "--json").json
        return project

    return make


PROJECTS = {
    "filing": _filing,
    "sar": _casework("sar", "sar screen --period 2026-09 --data evals", "sar draft s-0001 --account A1005"),
    "case": _casework("merchants", "case run not_new data/not_new.csv"),
    "docs": _casework("insurance", "docs check pack"),
}


def project_for(words):
    return words[0] if words[0] in PROJECTS else "filing"


def _litter(root):
    """Makes what PLACES names. Returns the files that no command may change."""
    (root / "loop").symlink_to("loop")
    (root / "dangling").symlink_to("nowhere")
    (root / "folder.csv").mkdir()
    (root / "strange").mkdir()
    (root / "strange/loop.csv").symlink_to("loop.csv")
    for name in ("fifo", "fifo.csv", "strange/fifo.csv", "strange/fifo.txt"):
        os.mkfifo(root / name)
    noise = hashlib.shake_128().digest(3000)
    files = {name: noise * name.startswith("noise") for name in PLACES if name.startswith(("empty.", "noise."))}
    files |= dict.fromkeys(("kept.txt", f"{GBK}.csv", f"strange/{GBK}.csv", f"strange/{GBK}.txt"), b"a,b\n1,2\n")
    for name, content in (files | {".bythebook/scratch/stray": b"x"}).items():
        (root / name).write_bytes(content)
    return files


def _within(folder, call, written):
    """`written` takes the call's arguments, and gives the path that it would change, if any."""

    def guarded(*arguments, **named):
        if isinstance(path := written(*arguments, **named), str | Path):
            real = Path(os.path.realpath(path))
            assert real.is_relative_to(folder) or "__pycache__" in real.parts, f"it would write to {real}"
        return call(*arguments, **named)

    return guarded


_WRITERS = {
    "builtins.open": lambda file, mode="r", *_, **__: file if set(mode) & set("wax+") else None,
    "io.open": lambda file, mode="r", *_, **__: file if set(mode) & set("wax+") else None,
    "os.open": lambda path, flags, *_, **__: path if flags & os.O_CREAT else None,
    "os.mkdir": lambda path, *_, **__: path,
    "os.rename": lambda _, target, **__: target,
    "os.replace": lambda _, target, **__: target,
}


@contextmanager
def fenced(folder):
    """Inside, a write outside the folder and any use of the network fail the test before they happen."""
    (folder / "tmp").mkdir()
    with ExitStack() as stack:
        for patch in (
            mock.patch.object(tempfile, "tempdir", str(folder / "tmp")),
            mock.patch.dict(os.environ, HOME=str(folder / "tmp")),
            mock.patch("bythebook.cli.serving.until_interrupted", _stop),
            mock.patch("bythebook.app.starting.Sample.shipped", _stop),
            *(mock.patch(f"socket.{name}", _no_network) for name in ("socket.connect", "getaddrinfo")),
            *(mock.patch(name, _within(folder.resolve(), resolve_name(name), one)) for name, one in _WRITERS.items()),
        ):
            stack.enter_context(patch)
        yield


def _stop(*_):
    raise TooFarError


def _no_network(*arguments, **_):
    raise AssertionError(f"it would reach {arguments}")


@dataclass
class Trial:
    project: ProjectDriver
    folder: Path
    codes: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)

    def give(self, words):
        """Runs the line in a new copy of the project, whose path is awkward too."""
        project = self.project.copy(self.folder / "trial" / FOLDER / "project")
        kept = _litter(project.root)
        try:
            with fenced(self.folder / "trial"):
                answer = project(*words)
            self.codes[answer.code] += 1
            assert answer.code in (0, 2, 3), answer.err
            assert "--json" not in words or isinstance(json.loads(answer.out), dict)
            assert {name: (project.root / name).read_bytes() for name in kept} == kept
        except TooFarError:
            pass
        except Exception as error:  # noqa: BLE001 - all the faults are reported at once
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "plugins" in frame.filename]
            where = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in ours[:-4:-1])
            self.faults.append(f"{[word[:40] for word in words]!a}: {error!a:.200} at {where}")
        shutil.rmtree(self.folder / "trial")


def tried(project, name, folder, seed, each):
    trial = Trial(project, folder)
    for words in lines(seed, each):
        if project_for(words) == name:
            trial.give(words)
    return trial
