"""Rules of the package as a whole, which docs/architecture.md states."""

import ast
import gettext
import re
import string
import subprocess
import sys
from collections import Counter

import pytest
from babel.messages.pofile import read_po

from tests.support import ROOT

PACKAGE = ROOT / "plugins/bythebook"
MODULES = {path.relative_to(PACKAGE): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
CATALOGUE = PACKAGE / "locale/zh/LC_MESSAGES/bythebook.po"


def messages(path):
    with path.open("rb") as file:
        return {(one.context, one.id): one.string for one in read_po(file) if one.id}


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def chinese():
    return messages(CATALOGUE)


def test_no_folder_holds_over_25_modules():
    assert [folder for folder, count in Counter(path.parent for path in MODULES).items() if count > 25] == []


def test_no_two_classes_share_a_name():
    classes = (node for text in MODULES.values() for node in ast.parse(text).body if isinstance(node, ast.ClassDef))
    assert [name for name, count in Counter(node.name for node in classes).items() if count > 1] == []


def test_chinese_stands_only_in_regimes():
    outside = {path: text for path, text in MODULES.items() if path.parts[0] != "regimes"}
    assert [str(path) for path, text in outside.items() if re.search("[\u4e00-\u9fff]", text)] == []


def test_no_message_lacks_its_chinese(chinese, tmp_path):
    extract = [sys.executable, "-m", "babel.messages.frontend", "-q", "extract", "-F", "pyproject.toml", "plugins"]
    done = subprocess.run([*extract, "-o", tmp_path / "code.pot"], cwd=ROOT, check=True, capture_output=True, text=True)
    assert "warning" not in done.stderr, "a message must be a literal"
    assert messages(tmp_path / "code.pot").keys() == chinese.keys(), "run `make messages`"
    assert [message for message, translation in chinese.items() if not translation] == []


def test_no_message_hides_from_the_extraction(chinese):
    """Babel passes over a message within another's arguments, or within an f-string, and says nothing."""
    english = {message for _, message in chinese}
    calls = (node for text in MODULES.values() for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    literals = (
        call.args[-1] for call in calls if getattr(call.func, "id", "") in ("tr", "tr_as", "Refused") and call.args
    )
    assert [one.value for one in literals if isinstance(one, ast.Constant) and one.value not in english] == []


def test_each_translation_keeps_the_placeholders(chinese):
    assert [en for (_, en), zh in chinese.items() if "{" in en + zh and placeholders(en) != placeholders(zh)] == []


def test_the_compiled_catalogue_is_current(chinese):
    compiled = gettext.translation("bythebook", PACKAGE / "locale", ["zh"])
    found = {key: compiled.pgettext(*key) if key[0] else compiled.gettext(key[1]) for key in chinese}
    assert found == chinese, "run `make messages`"
