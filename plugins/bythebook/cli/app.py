"""The `bythebook` command. Exit 0: done. 2: wrong usage. 3: stopped or refused. 1 is a crash."""

import atexit
import io
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from bythebook import __version__
from bythebook.cli.common import refusing
from bythebook.core.process import collect_garbage_rarely

# Each command is named as module.function, so that only the one that is asked for is imported.
_PANELS: Mapping[str, str] = {
    "Start": "projects.init demo.demo serving.serve data.profile checking.check",
    "Run": """serving.calendar filing.run filing.runs filing.status filing.cells history.movements filing.journal
        replaying.replay""",
    "Ask": "asking.ask asking.confirm asking.questions asking.narrate asking.accept asking.model evals.evals",
    "Trace": "tracing.trace tracing.impact tracing.holds",
    "Dual track": "dual.compare dual.comparisons dual.badcases",
    "Change": """data.offenders data.correct changes.adjust changes.enter changes.amend changes.erratum
        proposals.proposals proposals.withdraw data.fixes""",
    "Sign": """reporting.report reporting.quality reporting.advice signing.explain signing.assign signing.approve
        signing.reject serving.new_key""",
    "File": "editions.release editions.fill editions.mark editions.editions editions.lost editions.prune",
    "Audit": "auditing.audit auditing.evidence auditing.verify auditing.seal_key auditing.seal auditing.logbook",
}
_GROUPS: Mapping[str, tuple[str, str, str]] = {
    "skills": (
        "Freeze, try, promote, move and call skills.",
        "skills",
        "list show call freeze test regress rehearse promote export import",
    ),
    "rulebook": (
        "Search, compare and look after regulations and definitions; draft forms.",
        "rulebook",
        "search show applies term catalogue import diff health draft confirm",
    ),
    "sar": (
        "Screen transactions, and draft, sign and export suspicious-activity reports.",
        "sar",
        "screen draft list show accept approve reject export batch audit replay",
    ),
    "case": (
        "Decide cases by a written procedure, review them, and improve the procedure.",
        "cases",
        "run triage list show rule approve export badcases replay shadow audit import draw",
    ),
    "docs": (
        "Check documents against each other.",
        "documents",
        "check batch list show rule approve badcases replay audit",
    ),
    "history": ("Import and list earlier returns.", "history", "import list"),
    "lineage": ("Take in lineage from above.", "tracing", "import"),
    "gray": ("Run a form beside its manual filing, until it has earned trust.", "dual", "start rule status graduate"),
    "rules": ("Read the regulator's notation.", "checking", "parse"),
}
"""For each first word: its summary, its module, and its second words."""
_FUNCTIONS = {"list": "list_", "import": "import_", "test": "try_cases"}


def application(word: str = "") -> typer.Typer:
    """With only the command or group of that name, if there is one."""
    commands = {
        name.split(".")[1].replace("_", "-"): (panel, name) for panel in _PANELS for name in _PANELS[panel].split()
    }
    wanted = [word] if word in commands or word in _GROUPS else [*commands, *_GROUPS]
    # A traceback's local variables would hold customers' data.
    app = typer.Typer(callback=_root, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    for one in wanted:
        if one in commands:
            panel, name = commands[one]
            app.command(one, rich_help_panel=panel)(_command(*name.split(".")))
        else:
            app.add_typer(_group(*_GROUPS[one]), name=one)
    return app


def _group(summary: str, module: str, words: str) -> typer.Typer:
    group = typer.Typer(no_args_is_help=True, help=summary)
    for word in words.split():
        group.command(word)(_command(module, _FUNCTIONS.get(word, word)))
    return group


def _command(module: str, function: str) -> Callable[..., None]:
    command: Callable[..., None] = getattr(import_module(f"bythebook.cli.{module}"), function)
    return refusing(command)


def _version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


def _root(
    _: Annotated[bool, typer.Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Regulatory returns that a bank can prove, or no return at all."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    collect_garbage_rarely()
    try:
        application(*sys.argv[1:2])()
    except SystemExit as done:
        # Arrow may still be reading ahead in a file that was refused, and would abort an interpreter that winds down.
        atexit._run_exitfuncs()
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(done.code if isinstance(done.code, int) else 1)
