"""Mermaid flowcharts: one becomes a draft with questions for its owner, and any procedure is drawn as one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from typing import Any

from bythebook.casework.procedures.procedure import Procedure
from bythebook.core.errors import Refused
from bythebook.llm.briefs import Language

MAX_CHARACTERS = 100_000
MAX_PATHS = 200
MAX_DEPTH = 50
_YES, _NO = ("是", "有", "yes", "y", "true"), ("否", "无", "没有", "不是", "no", "n", "false")
_NODE = re.compile(r'\s*(\w+)\s*(?:([\[({>]+[/\\]?)\s*("[^"]*"|[^\])}]*?)\s*[/\\]?[\])}]+)?(?::::\w+)?\s*')
_EDGE = re.compile(r"(?:(?:--|==|-\.)\s*([^->=.|\s][^|>]*?)\s*)??(?:-{2,}>|={2,}>|-?\.+->|-{3,})\s*(?:\|([^|]*)\|)?")
_IDLE = re.compile(r"(?:flowchart|graph|subgraph|end|classDef|class|style|linkStyle|click|direction)(?:\s|$)|%%|$")

_Way = list[tuple[str, str]]


@dataclass
class _Chart:
    texts: dict[str, str] = field(default_factory=dict)
    edges: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))
    """From each node: the label, and where to."""

    def add(self, statement: str) -> bool:
        """Whether it is nodes joined by arrows."""
        at, sources, label = 0, list[str](), ""
        while True:
            targets = []
            while node := _NODE.match(statement, at):
                self.texts[node[1]] = _words(node[3]) if node[3] else self.texts.get(node[1], node[1])
                targets.append(node[1])
                if not statement.startswith("&", at := node.end()):
                    break
                at += 1
            for source in sources:
                self.edges[source] += [(label, target) for target in targets]
            if not targets or not (edge := _EDGE.match(statement, at)):
                return bool(targets) and at == len(statement)
            at, sources, label = edge.end(), targets, _words(edge[1] or edge[2] or "")

    def paths(self, node: str, above: _Way) -> Iterator[tuple[_Way, str]]:
        """Each as its nodes with the labels taken from them, and its end."""
        if node in dict(above) or len(above) > MAX_DEPTH:
            raise Refused("it loops, or runs over {limit} steps, at “{texts}”", limit=MAX_DEPTH, texts=self.texts[node])
        if not self.edges[node]:
            yield above, node
        for label, target in self.edges[node]:
            yield from self.paths(target, [*above, (node, label)])


def drafted(text: str, name: str) -> dict[str, Any]:
    """No rule is made up: each fact has no evidence yet, and a question that asks for it."""
    chart = _read(text)
    starts = [node for node in chart.texts if all(node != to for own in chart.edges.values() for _, to in own)]
    if len(starts) != 1 or not any(len(own) > 1 for own in chart.edges.values()):
        raise Refused("it must have one start, and at least one node at which arrows part")
    facts, branches, outcomes = dict[str, str](), list[dict[str, Any]](), dict[str, Any]()

    def condition(node: str, label: str) -> str:
        if not label or [own for own, _ in chart.edges[node]].count(label) > 1:
            raise Refused("each arrow from “{texts}” needs a label of its own", texts=chart.texts[node])
        is_plain = label.casefold() in (*_YES, *_NO)
        says = chart.texts[node] + f": {label}" * (not is_plain)
        return "not " * (label.casefold() in _NO) + facts.setdefault(says, f"fact_{len(facts) + 1}")

    for path, end in chart.paths(starts[0], []):
        if len(branches) == MAX_PATHS:
            raise Refused("it has over {limit} ways through", limit=MAX_PATHS)
        forks = [(node, label) for node, label in path if len(chart.edges[node]) > 1]
        outcomes[chart.texts[end]] = _both(chart.texts[end])
        basis = _both("; ".join(f"{chart.texts[node]} {label}" for node, label in forks))
        when = " and ".join(condition(*fork) for fork in forks)
        branches.append(
            {"id": f"branch_{len(branches) + 1}", "when": when, "outcome": chart.texts[end], "basis": basis}
        )
    steps = [chart.texts[node] for node, own in chart.edges.items() if len(own) == 1 and node != starts[0]]
    return {
        "format": "1",
        "questions": list(_questions(facts, steps, list(outcomes))),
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


def _questions(facts: dict[str, str], steps: list[str], outcomes: list[str]) -> Iterator[dict[str, str]]:
    for says, id_ in facts.items():
        yield {
            "zh": f"{id_}：哪些材料、什么内容能证明“{says}”？各占多少权重，共需多少？哪些看似相关却不算？",
            "en": f"{id_}: which material, saying what, shows “{says}”? What does each weigh, and what does not count?",
        }
    for step in steps:
        yield {
            "zh": f"“{step}”不是判断。它要核验什么，还是可以略去？",
            "en": f"“{step}” decides nothing. Does it verify anything?",
        }
    named = ", ".join(outcomes)
    yield {"zh": f"{named} 中，哪些要转人工？", "en": f"Which of {named} go to a person?"}
    yield {
        "zh": "哪些案件不在范围内？哪些属于高风险？",
        "en": "Which cases are out of scope, and which are of high risk?",
    }
    yield {"zh": "哪些输入含个人信息？", "en": "Which inputs hold personal data?"}
    yield {
        "zh": "请为每个结论至少举一个案例，写入 cases。",
        "en": "Give at least one example of each outcome, under `cases`.",
    }


def drawn(procedure: Procedure, language: Language) -> str:
    def quoted(text: str) -> str:
        return '"' + re.sub(r'["#<>&|;\n]', lambda char: f"#{ord(char[0])};", " ".join(text.split())) + '"'

    yes, no = ("是", "否") if language is Language.ZH else ("yes", "no")
    lines, before = ["flowchart TD"], f"start([{quoted(language.of(procedure.title))}]) -->"
    for number, node in enumerate(procedure.nodes):
        told = language.of(procedure.outcomes[node.outcome]) if node.outcome else node.status
        end = f"end_{number}[{quoted(told)}]"
        if node.when == "otherwise":
            return "\n    ".join([*lines, f"{before} {end}"]) + "\n"
        lines += [f"{before} node_{number}{{{quoted(language.of(node.basis))}}}", f"node_{number} -->|{yes}| {end}"]
        before = f"node_{number} -->|{no}|"
    return "\n    ".join([*lines, f'{before} none["out_of_scope"]']) + "\n"


def _read(text: str) -> _Chart:
    if len(text) > MAX_CHARACTERS:
        raise Refused("it is over {limit:,} characters", limit=MAX_CHARACTERS)
    fenced = re.search(r"```mermaid(.*?)```", text, re.DOTALL)
    chart, first = _Chart(), text.count("\n", 0, fenced.start()) + 1 if fenced else 1
    for number, line in enumerate((fenced[1] if fenced else text).splitlines(), first):
        statements = () if line.lstrip().startswith("%%") else re.findall(r'(?:"[^"]*"|[^;])+', line)
        for statement in map(str.strip, statements):
            if len(statement) > 1000 or not (_IDLE.match(statement) or chart.add(statement)):
                raise Refused("line {number} is not nodes joined by arrows", number=number)
    return chart


def _words(text: str) -> str:
    plain = re.sub(r"<br */?>", " ", text.strip().strip('"'))
    return " ".join(
        re.sub(r"#\w+;", lambda code: unescape("&" + code[0].lstrip("#" * code[0][1].isalpha())), plain).split()
    )


def _both(text: str) -> dict[str, str]:
    return {"zh": text, "en": text}
