"""import-linter keeps the front ends from importing past `app`. This keeps them from reaching through what it gives."""

import ast

from tests.support import ROOT

BEHIND_THE_DOOR = {"project", "reader", "store", "settings"}


def test_no_front_end_reaches_through_an_actor_or_a_result():
    paths = [path for room in ("cli", "orchestration") for path in ROOT.glob(f"plugins/bythebook/{room}/**/*.py")]
    reached = [
        f"{path.name}:{node.lineno} {ast.unparse(node)}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in BEHIND_THE_DOOR and ast.unparse(node.value) != "self"
    ]
    assert (len(paths) > 40, reached) == (True, [])
