"""The `bythebook` command. Exit 0: done. 2: wrong usage. 3: stopped or refused. 1 is a crash.

Nothing slow is imported at the top, because Ctrl-C prints a traceback until `main` has begun.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from bythebook.cli.ending import Ending

if TYPE_CHECKING:
    import typer

# Each command is named as module.function, so that only the one that is asked for is imported.
_PANELS: Mapping[str, str] = {
    "Start": "starting.init starting.demo serving.serve filing.data.profile filing.checking.check",
    "Run": """serving.tasks serving.calendar filing.runs.run filing.runs.runs filing.runs.status
        filing.runs.cells filing.history.movements filing.history.indicators filing.ties.tie
        filing.runs.journal filing.replaying.replay workflows.start""",
    "Ask": """asking.ask asking.confirm asking.questions asking.narrate asking.accept asking.model
        asking.evals""",
    "Trace": "filing.tracing.trace filing.tracing.impact filing.tracing.holds dbt.dbt gx.gx",
    "Dual track": "filing.dual.compare filing.dual.comparisons filing.dual.badcases",
    "Change": """filing.data.offenders filing.data.correct proposals.adjust proposals.enter
        proposals.amend proposals.erratum proposals.proposals proposals.withdraw filing.data.fixes""",
    "Sign": """filing.runs.report filing.runs.quality filing.runs.advice signing.queries signing.explain
        workflows.assign signing.approve workflows.reject serving.new_key""",
    "File": """signing.release filing.editions.fill filing.editions.mark filing.editions.editions
        filing.editions.lost filing.editions.prune""",
    "Audit": "workflows.audit auditing.evidence auditing.verify auditing.seal_key auditing.logbook",
}
_GROUPS: Mapping[str, tuple[str, str, str]] = {
    "skills": (
        "Freeze, try, promote, move and call skills.",
        "skills",
        "list show call freeze bump test regress rehearse promote export import",
    ),
    "pack": ("See what is newer than the project's pack, and merge it with your own edits.", "packs", "status upgrade"),
    "rulebook": (
        "Search, compare and look after regulations and definitions; draft and retire forms.",
        "rulebook",
        "search show applies term catalogue import diff health draft confirm retire",
    ),
    "sar": (
        "Screen transactions, and draft, sign and export suspicious-activity reports.",
        "casework.sar",
        "screen draft list show accept explain approve reject export batch audit replay",
    ),
    "case": (
        "Decide cases by a written procedure, review them, and improve the procedure.",
        "casework.cases",
        "run triage list show rule approve reject export badcases replay shadow audit import draw",
    ),
    "docs": (
        "Check documents against each other.",
        "casework.documents",
        "check batch list show rule approve reject badcases replay audit",
    ),
    "history": ("Import and list earlier returns.", "filing.history", "import list"),
    "lineage": ("Take in lineage from above.", "filing.tracing", "import"),
    "gray": (
        "Run a form beside its manual filing, until it has earned trust.",
        "filing.dual",
        "start rule status graduate",
    ),
    "rules": ("Read the regulator's notation.", "filing.checking", "parse"),
}
"""Each group's summary, its module and its commands."""
_KINDS = {"sar": ("screening", "draft"), "case": ("batch",), "docs": ("inspection",)}
"""The workflows whose ids a group's commands take."""
_FUNCTIONS = {"list": "list_", "import": "import_", "test": "try_cases"}


def application(word: str = "") -> "typer.Typer":
    """With only the command or group of that name, if there is one."""
    import typer

    from bythebook.cli.boundary import RootGroup, root

    commands = {
        name.rpartition(".")[2].replace("_", "-"): (panel, name) for panel in _PANELS for name in _PANELS[panel].split()
    }
    wanted = [word] if word in commands or word in _GROUPS else [*commands, *_GROUPS]
    # A traceback's local variables would hold customers' data.
    app = typer.Typer(
        cls=RootGroup, callback=root, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for one in wanted:
        if one in commands:
            panel, name = commands[one]
            _add(app, one, _function(*name.rpartition(".")[::2]), panel=panel)
        else:
            summary, module, words = _GROUPS[one]
            app.add_typer(group := typer.Typer(no_args_is_help=True, help=summary), name=one)
            for own in words.split():
                _add(group, own, _of_group(module, _FUNCTIONS.get(own, own)), _KINDS.get(one, ()))
    return app


def _of_group(module: str, name: str) -> Callable[..., None]:
    """A workflow's group offers the commands that take any id, unless it has more to tell."""
    return _function(module if hasattr(import_module(f"bythebook.cli.{module}"), name) else "workflows", name)


def _function(module: str, name: str) -> Callable[..., None]:
    function: Callable[..., None] = getattr(import_module(f"bythebook.cli.{module}"), name)
    return function


def _add(
    group: "typer.Typer", word: str, function: Callable[..., None], kinds: Sequence[str] = (), panel: str | None = None
) -> None:
    from bythebook.cli.boundary import CheckedCommand, as_command

    group.command(word, cls=CheckedCommand, rich_help_panel=panel)(as_command(function, kinds))


def main() -> None:
    ending = Ending(as_json="--json" in sys.argv)
    from bythebook.core import process

    process.collect_garbage_rarely()
    process.use_plain_temporary_folder()
    command = application(*sys.argv[1:2])
    ending.after(command, unwind=process.interrupt, clear_up=process.end_helpers)
