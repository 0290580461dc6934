"""Measures how much of the 1104 compilations' checks the notation reads, from the data under BYTHEBOOK_REFERENCE_DATA.

With no argument it prints the rates. `refused` lists each refused line with its reason. `sample SEED` draws 100 parsed
lines, weighted to the hard ones, and prints each over its canonical form for somebody to compare.
"""

import argparse
import csv
import os
import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.notation.parser import parse_rule
from bythebook.notation.syntax import Rule
from bythebook.notation.text import Unreadable

YEARS = ("2022", "2024")
SAMPLE_SIZE = 100
HARD = {
    "a range that is summed": r"SUM|[Σ∑]",
    "an ellipsis": r"…|\.{3}",
    "a scope": r"适用|覆盖|不含|不包括",
    "an exception": r"[除不]",
    "a kind of filer": r"银行|机构",
    "a condition": r"如果|若|IF",
    "an example or a restatement": r"即|如(?!果)",
    "another form, or a part": r"[A-Z][0-9]{1,2}\w*\W{0,3}\[|部分|附注",
    "a bare name": r"[=+≥≤]\s*[A-Z]{1,2}[0-9]*[+,，]",
    "length": r".{120}",
}


@dataclass(frozen=True)
class CompiledLine:
    year: str
    number: int
    """This is its line in the 2022 file, or its value in the column `line` of the 2024 file."""
    text: str
    rule: Rule | Unreadable


def compiled_lines(data: Path) -> list[CompiledLine]:
    folder = data / "reference/cn-1104"
    older = enumerate((folder / "check_formulas_2022.txt").read_text("utf-8").split("\n"), 1)
    with (folder / "check_formulas_2024.csv").open(encoding="utf-8") as file:
        newer = [(int(row["line"]), row["text"]) for row in csv.DictReader(file)]
    numbered = zip(YEARS, (older, newer), strict=True)
    return [CompiledLine(year, n, text, _read(text)) for year, lines in numbered for n, text in lines if text.strip()]


def _read(text: str) -> Rule | Unreadable:
    try:
        return parse_rule(text)
    except Unreadable as refusal:
        return refusal


def tally(lines: Sequence[CompiledLine], year: str) -> tuple[int, int]:
    """How many of that year's lines are parsed, and how many there are."""
    own = [line for line in lines if line.year == year]
    return sum(isinstance(line.rule, Rule) for line in own), len(own)


def sample(lines: Sequence[CompiledLine], seed: int) -> list[CompiledLine]:
    """Each hard feature triples a line's weight, and lines that differ only in their ids share one weight."""
    parsed = list({line.text: line for line in lines if isinstance(line.rule, Rule)}.values())
    alike = Counter(map(_shape, parsed))
    draw = random.Random(seed)

    def place(line: CompiledLine) -> float:
        features = sum(bool(re.search(pattern, line.text)) for pattern in HARD.values())
        return draw.expovariate(3**features / alike[_shape(line)] ** 0.5)

    return sorted(sorted(parsed, key=place)[:SAMPLE_SIZE], key=lambda line: (line.year, line.number))


def _shape(line: CompiledLine) -> str:
    return re.sub(r"[0-9A-Za-z.\s]+", "_", line.text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("show", nargs="?", choices=("refused", "sample"))
    parser.add_argument("seed", nargs="?", type=int, default=1)
    options = parser.parse_args()
    if not (data := os.environ.get("BYTHEBOOK_REFERENCE_DATA")):
        print("Skipped: BYTHEBOOK_REFERENCE_DATA does not name the folder that holds reference/cn-1104.")
        return
    lines = compiled_lines(Path(data))
    if options.show == "refused":
        for line in lines:
            if isinstance(line.rule, Unreadable):
                print(f"{line.year}:{line.number}  {line.rule}")
    if options.show == "sample":
        for line in sample(lines, options.seed):
            print(f"{line.year}:{line.number}\n  typed  {line.text}\n  read   {line.rule}")
    for year in YEARS:
        parsed, total = tally(lines, year)
        print(f"{year}: {parsed:,} of {total:,} lines are parsed ({parsed / total:.1%})")


if __name__ == "__main__":
    main()
