"""Mermaid flowcharts: one becomes a draft with questions for its owner, and any procedure is drawn as one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from typing import Any

from bythebook.casework.procedures.procedure import Procedure
from bythebook.casework.procedures.vocabulary import ProcedureWords
from bythebook.core import Refused, Text, tr
from bythebook.llm.briefs import Language

MAX_CHARACTERS = 100_000
MAX_PATHS = 200
MAX_DEPTH = 50
_NODE = re.compile(r'\s*(\w+)\s*(?:([\[({>]+[/\\]?)\s*("[^"]*"|[^\])}]*?)\s*[/\\]?[\])}]+)?(?::::\w+)?\s*')
_EDGE = re.compile(r"(?:(?:--|==|-\.)\s*([^->=.|\s][^|>]*?)\s*)??(?:-{2,}>|={2,}>|-?\.+->|-{3,})\s*(?:\|([^|]*)\|)?")
_IGNORED = re.compile(r"(?:flowchart|graph|subgraph|end|classDef|class|style|linkStyle|click|direction)(?:\s|$)|%%|$")

_Path = list[tuple[str, str]]
"""Each node that is passed, with the label of the arrow that is taken from it."""


@dataclass
class _Chart:
    texts: dict[str, str] = field(default_factory=dict)
    edges: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))
    """The label and the target of each arrow, by the node that it leaves."""

    def add(self, statement: str) -> bool:
        """Takes in a statement, and returns whether it was nodes joined by arrows."""
        at, sources, label = 0, list[str](), ""
        while True:
            targets = []
            while node := _NODE.match(statement, at):
                self.texts[node[1]] = _label(node[3]) if node[3] else self.texts.get(node[1], node[1])
                targets.append(node[1])
                if not statement.startswith("&", at := node.end()):
                    break
                at += 1
            for source in sources:
                self.edges[source] += [(label, target) for target in targets]
            if not targets or not (edge := _EDGE.match(statement, at)):
                return bool(targets) and at == len(statement)
            at, sources, label = edge.end(), targets, _label(edge[1] or edge[2] or "")

    def paths(self, node: str, above: _Path) -> Iterator[tuple[_Path, str]]:
        """Each way on from that node, with the node at which it ends."""
        if node in dict(above) or len(above) > MAX_DEPTH:
            raise Refused("it loops, or runs over {limit} steps, at “{node}”", limit=MAX_DEPTH, node=self.texts[node])
        if not self.edges[node]:
            yield above, node
        for label, target in self.edges[node]:
            yield from self.paths(target, [*above, (node, label)])


def drafted(text: str, name: str) -> dict[str, Any]:
    """A flowchart as a procedure's YAML. No rule is made up: each fact has no evidence, and a question asks for it."""
    chart, words = _read(text), ProcedureWords.known()
    targets = {target for edges in chart.edges.values() for _, target in edges}
    starts = [node for node in chart.texts if node not in targets]
    if len(starts) != 1 or not any(len(edges) > 1 for edges in chart.edges.values()):
        raise Refused("it must have one start, and at least one node at which arrows part")
    facts, branches, outcomes = dict[str, str](), list[dict[str, Any]](), dict[str, Any]()

    def condition(node: str, label: str) -> str:
        if not label or [other for other, _ in chart.edges[node]].count(label) > 1:
            raise Refused("each arrow from “{node}” needs a label of its own", node=chart.texts[node])
        is_yes, is_no = label.casefold() in words.yes_arrows, label.casefold() in words.no_arrows
        says = chart.texts[node] if is_yes or is_no else f"{chart.texts[node]}: {label}"
        fact = facts.setdefault(says, f"fact_{len(facts) + 1}")
        return f"not {fact}" if is_no else fact

    for number, (path, end) in enumerate(chart.paths(starts[0], []), 1):
        if number > MAX_PATHS:
            raise Refused("it has over {limit} ways through", limit=MAX_PATHS)
        forks = [(node, label) for node, label in path if len(chart.edges[node]) > 1]
        outcomes[chart.texts[end]] = _both(chart.texts[end])
        basis = _both("; ".join(f"{chart.texts[node]} {label}" for node, label in forks))
        when = " and ".join(condition(*fork) for fork in forks)
        branches.append({"id": f"branch_{number}", "when": when, "outcome": chart.texts[end], "basis": basis})
    steps = [chart.texts[node] for node, edges in chart.edges.items() if len(edges) == 1 and node != starts[0]]
    return {
        "format": "1",
        "questions": [question.model_dump() for question in _questions(facts, steps, list(outcomes))],
        "title": _both(name),
        "mode": "workflow",
        "key": "case_id",
        "inputs": {},
        "verifiers": {},
        "facts": {id_: {"says": _both(says), "needs": 1, "evidence": []} for says, id_ in facts.items()},
        "exceptions": [],
        "branches": branches,
        "outcomes": outcomes,
        "cases": [],
    }


def _questions(facts: dict[str, str], steps: list[str], outcomes: list[str]) -> Iterator[Text]:
    for says, id_ in facts.items():
        yield tr(
            "{id}: which material, saying what, shows “{fact}”? What does each weigh, and what does not count?",
            id=id_,
            fact=says,
        )
    yield from (tr("“{step}” decides nothing. Does it verify anything?", step=step) for step in steps)
    yield tr("Which of {outcomes} go to a person?", outcomes=", ".join(outcomes))
    yield tr("Which cases are out of scope, and which are of high risk?")
    yield tr("Which inputs hold personal data?")
    yield tr("Give at least one example of each outcome, under `cases`.")


def drawn(procedure: Procedure, language: Language) -> str:
    """The procedure as a Mermaid flowchart."""

    def quoted(text: str) -> str:
        return '"' + re.sub(r'["#<>&|;\n]', lambda char: f"#{ord(char[0])};", " ".join(text.split())) + '"'

    yes, no = language.of(tr("yes")), language.of(tr("no"))
    lines, arrow = ["flowchart TD"], f"start([{quoted(language.of(procedure.title))}]) -->"
    for number, node in enumerate(procedure.nodes):
        ending = language.of(procedure.outcomes[node.outcome]) if node.outcome else node.status
        end = f"end_{number}[{quoted(ending)}]"
        if node.when == "otherwise":
            break
        lines += [f"{arrow} node_{number}{{{quoted(language.of(node.basis))}}}", f"node_{number} -->|{yes}| {end}"]
        arrow = f"node_{number} -->|{no}|"
    else:
        end = 'none["out_of_scope"]'
    return "\n    ".join([*lines, f"{arrow} {end}"]) + "\n"


def _read(text: str) -> _Chart:
    if len(text) > MAX_CHARACTERS:
        raise Refused("it is over {limit:,} characters", limit=MAX_CHARACTERS)
    fenced = re.search(r"```mermaid(.*?)```", text, re.DOTALL)
    chart, first = _Chart(), text.count("\n", 0, fenced.start()) + 1 if fenced else 1
    for number, line in enumerate((fenced[1] if fenced else text).splitlines(), first):
        statements = () if line.lstrip().startswith("%%") else re.findall(r'(?:"[^"]*"|[^;])+', line)
        for statement in map(str.strip, statements):
            if len(statement) > 1000 or not (_IGNORED.match(statement) or chart.add(statement)):
                raise Refused("line {number} is not nodes joined by arrows", number=number)
    return chart


def _label(text: str) -> str:
    """A label's own words. Mermaid writes a character as #35; or #quot;, where HTML has &#35; or &quot;."""
    plain = re.sub(r"<br */?>", " ", text.strip().strip('"'))
    plain = re.sub(r"#(\w+;)", lambda code: unescape(f"&{code[1]}" if code[1][0].isalpha() else f"&#{code[1]}"), plain)
    return " ".join(plain.split())


def _both(text: str) -> dict[str, str]:
    return {"zh": text, "en": text}
