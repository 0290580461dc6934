"""Rewords messages for a page, whose reader has no terminal and no business with the server's folders.

A message is written once for every front end, and a finding keeps the words of the release that made it. So this is
done as the page is rendered.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bythebook.app.showing import PageLanguage
from bythebook.core import Text, tr, tr_as

_CONTROLS = {
    "adjust": tr("Adjust cells"),
    "amend": tr("Amend a check"),
    "approve": tr("Approve"),
    "audit": tr("Audit it now"),
    "compare": tr("Compare with the manual return"),
    "confirm": tr_as("control", "Rulebook › To confirm"),
    "correct": tr("Correct source rows"),
    "enter": tr("Enter a form"),
    "explain": tr("Explain"),
    "history import": tr_as("menu", "History"),
    "profile": tr("Try your own extracts"),
    "proposals": tr("Proposals"),
    "rulebook search": tr("Rulebook"),
    "run": tr("Start a filing"),
    "runs": tr_as("menu", "Runs"),
    "sar": tr("Suspicious activity"),
    "status": tr_as("menu", "Runs"),
    "tie": tr("All branches together"),
    "trace": tr("Source rows"),
    "withdraw": tr("Withdraw"),
}
"""The page or the button that does what each command does, under the message that labels it."""
_ENGINEERS_TASKS = {
    "erratum": tr_as("control", "Erratum"),
    "pack": tr_as("control", "Upgrade the pack"),
    "rulebook retire": tr_as("control", "Retire a form"),
    "skills bump": tr_as("control", "Raise the skills' versions"),
    "skills freeze": tr_as("control", "Freeze the skills"),
    "skills promote": tr_as("control", "Promote the skills"),
    "": tr_as("control", "Maintain the project"),
}
"""These change the project's files, which no page does."""
_FIELDS = {
    "comment": tr("Comment"),
    "digest": tr_as("verdict", "Digest"),
    "due": tr_as("control", "Forms due by"),
    "form": tr("Forms"),
    "receipt": tr("Receipt"),
    "replace": tr("Replace figures that were imported before, where these differ"),
    "rows": tr("Source rows"),
    "sheet": tr_as("control", "Sheet"),
    "trial": tr_as("control", "Trial figures"),
    "with-other-branches": tr_as("control", "With other branches"),
    "with-whole-archives": tr_as("control", "With whole archives"),
}

_COMMAND = re.compile(r" ?`bythebook ([^`]+)` ?")
_OPTION = re.compile(rf" ?(?:`--({'|'.join(_FIELDS)})( [^`]+)?`|(?<![\w-])--({'|'.join(_FIELDS)})\b(?: FILE)?) ?")
_FOLDERS = re.compile(r"(?<![^\s“‘'\"(（：，、])/(?:[^\s/]+/)+(?=[^\s/])")


@dataclass(frozen=True)
class Wording:
    language: PageLanguage
    root: Path | None = None
    """A path in the project is told from there, and any other by its last name."""

    def __call__(self, message: str) -> str:
        return _reworded(self, message) if "/" in message or "`" in message or "--" in message else message


@lru_cache(maxsize=4096)
def _reworded(wording: Wording, message: str) -> str:
    def named(match: re.Match[str], name: Text) -> str:
        """Chinese sets no space round its quotation marks."""
        if wording.language == "zh":
            return name.zh
        return f"{' ' if match[0][0] == ' ' else ''}{name.en}{' ' if match[0][-1] == ' ' else ''}"

    if wording.root:
        message = re.sub(rf"{re.escape(str(wording.root))}/(?:\.bythebook/(?:[^\s/]+/)*)?", "", message)
    message = _FOLDERS.sub("…/", message)
    message = _COMMAND.sub(lambda match: named(match, _control(match[1])), message)
    return _OPTION.sub(lambda match: named(match, _field(match[1] or match[3], match[2] or "")), message)


def _control(command: str) -> Text:
    words = command.split()
    starts = (" ".join(words[:2]), words[0], "")
    if control := next((_CONTROLS[start] for start in starts if start in _CONTROLS), None):
        return tr("“{control}”", control=control)
    task = next(_ENGINEERS_TASKS[start] for start in starts if start in _ENGINEERS_TASKS)
    return tr("“{task}” (a platform engineer's task)", task=task)


def _field(option: str, value: str) -> Text:
    if value:
        return tr("“{field}: {value}”", field=_FIELDS[option], value=value.strip())
    return tr("“{control}”", control=_FIELDS[option])
