"""Measures `bythebook docs` with no model, on the ten real packs under BYTHEBOOK_REFERENCE_DATA.

Name the trials to run: labels, edits, copies, formats, speed. Edits and formats are made with plain patterns over the
raw text, and use nothing of the engine, so they hold statements that it cannot read.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from pathlib import Path

import cn2an

from bythebook.casework.documents.catalogue import Catalogue
from bythebook.casework.documents.checking import check
from bythebook.casework.documents.packs import Document, read_pack
from bythebook.casework.documents.results import Checked, Conflict, Quote
from bythebook.rulebook import documents
from bythebook.rulebook.template import Pack

MISLABELLED = {"m_00006s"}
"""Labelled as having no conflict, though it says both 当日生效 and 次日生效."""
EDITS_EACH = 5
SEED = 2

UNITS = dict.fromkeys(("个工作日", "天", "日", "年"), "个月") | {"个月": "年", "小时": "天"}
UNITS |= {"万元": "元", "元": "万元", "%": "‰"}
FIGURE = re.compile(
    rf"(?<![0-9.,])([0-9]+(?:[.,][0-9]+)*|[一二两三四五六七八九十百]+)({'|'.join(UNITS)}|周岁|岁|次|份|倍|类|级|米)"
)
NEGATION = re.compile(
    "不(?=承担|负责|予|得|能|可|属于|包[括含]|接受|支持|退还|保证|超过|低于)|(?<![不未])(?=承担|退还|可以|属于)"
)
SENTENCE = re.compile("[^。;!?]+")
NEIGHBOURS = 10
BEGINS_BLOCK = re.compile(r"\s*(?:$|[#|>*+•·(（第①-⑳-]|[0-9]|[一二三四五六七八九十]+\s*、|[a-z][.)）])")
RADICALS = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0x2F00, 0x2FD6)}
RADICALS |= {"民": "⺠", "门": "⻔", "长": "⻓", "见": "⻅", "车": "⻋"}
PLAIN = str.maketrans({radical: char for char, radical in RADICALS.items()})


@cache
def catalogue() -> Catalogue:
    return documents.load(Pack.INSURANCE.root, "rulebook/catalogues/insurance.yaml", Catalogue)


def conflicts(pack: Sequence[Document]) -> tuple[Conflict, ...]:
    return check(pack, catalogue(), catalogue().topics).conflicts


def verdicts(folder: Path) -> Iterator[tuple[str, bool, Checked]]:
    """Each row's pack, whether it truly has a conflict, and what the check of its rule found."""
    for row in map(json.loads, (folder / "data.jsonl").read_text("utf-8").splitlines()):
        name = row["material_id"]
        found = check(read_pack(folder / "materials" / name), catalogue(), [catalogue().topic(row["rule"])])
        yield name, not row["result"] or name in MISLABELLED, found


@dataclass(frozen=True)
class Edit:
    kind: str
    echo: str
    """What a document of another type repeats: the whole `sentence`, or only the `phrase` around the edit."""
    document: Document
    start: int
    end: int
    new: str

    def outcome(self, pack: Sequence[Document], known: set[str]) -> str:
        """It is `found` by a new conflict that quotes the edited place, `left` for a person to read, or `passed`."""
        text = self.document.text[: self.start] + self.new + self.document.text[self.end :]
        found = check(replaced(pack, self.document, text), catalogue(), catalogue().topics)
        if any(self._is_in(q, text) for one in found.conflicts if one.id not in known for q in (one.left, one.right)):
            return "found"
        pairs = [*found.conflicts, *(one for one in found.dismissed if one.leaves_doubt)]
        quotes = [*(one.quote for one in found.uncompared or ()), *(q for one in pairs for q in (one.left, one.right))]
        return "left" if any(self._is_in(quote, text) for quote in quotes) else "passed"

    def _is_in(self, quote: Quote, text: str) -> bool:
        start = text.find(quote.text, sum(len(line) + 1 for line in text.split("\n")[: quote.line - 1]))
        return quote.file == self.document.path and 0 <= start <= self.start <= start + len(quote.text)


def replaced(pack: Sequence[Document], document: Document, text: str) -> list[Document]:
    return [Document.of(one.path, one.type, text) if one is document else one for one in pack]


def squeezed(text: str) -> tuple[str, list[int]]:
    """With no white space and one width, and the place of each character."""
    kept = [(at, char) for at, char in enumerate(text.translate(PLAIN)) if not char.isspace()]
    return "".join(unicodedata.normalize("NFKC", char)[0] for _, char in kept), [at for at, _ in kept]


def eligible(pack: Sequence[Document]) -> Iterator[Edit]:
    """Every edit of a place that a document of another type repeats, with ten characters around it or its sentence."""
    texts = {one.path: squeezed(one.text) for one in pack}
    for document in pack:
        text, places = texts[document.path]
        others = "\n".join(texts[one.path][0] for one in pack if one.type != document.type)
        for sentence in SENTENCE.finditer(text):
            said = sentence[0]
            for kind, (start, end), (first, last), new in changes(said):
                around = (said[max(0, start - n) : end + NEIGHBOURS - n] for n in range(NEIGHBOURS + 1))
                if any(len(phrase) == end - start + NEIGHBOURS and phrase in others for phrase in around):
                    at = places[sentence.start() + first]
                    to = places[sentence.start() + last - 1] + 1 if last > first else at
                    yield Edit(kind, "sentence" if said in others else "phrase", document, at, to, new)


def changes(sentence: str) -> Iterator[tuple[str, tuple[int, int], tuple[int, int], str]]:
    """The kind, the words concerned, the part of them that is replaced, and what replaces it."""
    for match in FIGURE.finditer(sentence):
        number, unit = match.groups()
        if number.isascii():
            yield "number", match.span(), match.span(1), f"{int(number[0]) % 9 + 1}{number[1:]}"
        else:
            yield "number", match.span(), match.span(1), "八" if number == "七" else "七"
        if unit in UNITS:
            yield "unit", match.span(), match.span(2), UNITS[unit]
    for match in NEGATION.finditer(sentence):
        yield "negation", (match.start(), min(len(sentence), match.end() + 2)), match.span(), "" if match[0] else "不"


def seeded(pack: Sequence[Document], each: int, seed: int) -> Iterator[tuple[Edit, str]]:
    """Up to `each` edits of each kind and echo, one at a time, and what became of each."""
    dice, known, edits = random.Random(seed), {one.id for one in conflicts(pack)}, list(eligible(pack))
    for group in sorted({(edit.echo, edit.kind) for edit in edits}):
        own = [edit for edit in edits if (edit.echo, edit.kind) == group]
        for edit in dice.sample(own, min(each, len(own))):
            yield edit, edit.outcome(pack, known)


def rewrapped(text: str) -> str:
    """At 23 characters, through a number too. Headings and the rows of tables stay whole."""
    blocks: list[str] = []
    for line in text.split("\n"):
        if blocks and blocks[-1].strip()[:1] not in ("", "#", "|") and not BEGINS_BLOCK.match(line):
            blocks[-1] += " " * (blocks[-1][-1].isascii() and line[0].isascii()) + line
        else:
            blocks.append(line)
    return "\n".join(one if one.lstrip()[:1] in "#|" else re.sub("(.{23})(?=.)", "\\1\n", one) for one in blocks)


def renumbered(text: str) -> str:
    """30天 as 三十日, and 30日 as 三十天, but not in a date or a range."""
    days = r"(?<![0-9.月~+至到—–-])(?<![0-9.月~+至到—–-]\s)([1-9][0-9]{0,2}) ?([天日])"
    return re.sub(days, lambda match: cn2an.an2cn(match[1]) + {"天": "日", "日": "天"}[match[2]], text)


FORMATS: dict[str, Callable[[str], str]] = {
    "re-wrapped": rewrapped,
    "spaced": lambda text: re.sub("([\u4e00-\u9fff])", r"\1 ", text),
    "full width": lambda text: re.sub("[0-9A-Za-z%,;:()]", lambda char: chr(ord(char[0]) + 0xFEE0), text),
    "half width": lambda text: re.sub("[！-～]", lambda char: chr(ord(char[0]) - 0xFEE0), text),
    "numerals": renumbered,
    "emphasis": lambda text: re.sub("[0-9]+ ?[天日年元%]|不承担|保险金", r"**\g<0>**", text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "radicals": lambda text: text.translate({ord(char): one for char, one in RADICALS.items()}),
}


def raised(pack: Sequence[Document], form: Callable[[str], str]) -> list[Conflict]:
    """The new conflicts when the documents of every other type are reformatted."""
    known, types = {one.id for one in conflicts(pack)}, sorted({one.type for one in pack})[::2]
    changed = [Document.of(one.path, one.type, form(one.text)) if one.type in types else one for one in pack]
    return [one for one in conflicts(changed) if one.id not in known]


def raised_by_copy(document: Document, form: Callable[[str], str]) -> tuple[Conflict, ...]:
    return conflicts([document, Document.of("copy.md", "copy", form(document.text))])


def packs(folder: Path) -> dict[str, list[Document]]:
    return {path.name: read_pack(path) for path in sorted((folder / "materials").iterdir())}


def labels(folder: Path) -> None:
    for name, is_conflict, found in verdicts(folder):
        pairs = len(conflicts(read_pack(folder / "materials" / name)))
        print(
            f"{name}  truly {'conflict' if is_conflict else 'consistent':10}  {found.verdict:12}  "
            f"{found.topics[0].compared:3} compared  {len(found.uncompared or ()):3} left  "
            f"{len(found.elsewhere)} under other topics  {pairs} pairs in all topics"
        )


def edits(folder: Path) -> None:
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for pack in packs(folder).values():
        for edit, outcome in seeded(pack, EDITS_EACH, SEED):
            for group in ("all", edit.echo, f"{edit.echo} {edit.kind}"):
                outcomes[group][outcome] += 1
    for group, own in sorted(outcomes.items()):
        found, tried = own["found"], own.total()
        print(f"{group:18} {found:3} of {tried:3}  {found / tried:.0%}  {own['left']:2} left  {own['passed']} passed")


def copies(folder: Path) -> None:
    """Whether `consistent` can be reached: each document that has text, against its own copy."""
    own = [one for pack in packs(folder).values() for one in pack if any(map(str.isalnum, one.text))]
    pairs = ([one, Document.of("copy.md", "copy", one.text)] for one in own)
    print(dict(Counter(check(pair, catalogue(), catalogue().topics).verdict for pair in pairs)))


def formats(folder: Path) -> None:
    read = packs(folder).values()
    for name, form in FORMATS.items():
        new = sum(len(raised(pack, form)) for pack in read)
        copied = sum(len(raised_by_copy(one, form)) for pack in read for one in pack)
        print(f"{name:11} {new} new pairs in the packs, {copied} between a document and its copy")


def speed(folder: Path) -> None:
    """The packs' documents as one pack. They share much wording, so there is more to compare than in a real one."""
    texts, seconds = [one for pack in packs(folder).values() for one in pack], {}
    for size in (35_000, 350_000):
        with tempfile.TemporaryDirectory() as root:
            left = size
            for number, one in enumerate(cycle(texts)):
                (path := Path(root, "pack", one.type, f"{number}.md")).parent.mkdir(parents=True, exist_ok=True)
                path.write_text(one.text[:left], "utf-8")
                if (left := left - len(one.text)) <= 0:
                    break
            command, began = [sys.executable, "-m", "bythebook.cli", "docs", "check", "pack"], time.perf_counter()
            done = subprocess.run([*command, "--json"], cwd=root, capture_output=True, check=False)
            seconds[size] = time.perf_counter() - began
        verdict = json.loads(done.stdout)["verdict"]
        print(f"{size:>8,} characters {seconds[size]:5.1f} s {seconds[size] / seconds[35_000]:4.1f}×  {verdict}")


def main() -> None:
    if not (data := os.environ.get("BYTHEBOOK_REFERENCE_DATA")):
        sys.exit("Set BYTHEBOOK_REFERENCE_DATA to the folder that holds reference/insurance-documents.")
    trials = {trial.__name__: trial for trial in (labels, edits, copies, formats, speed)}
    for name in sys.argv[1:] or trials:
        trials[name](Path(data, "reference/insurance-documents"))


if __name__ == "__main__":
    main()
