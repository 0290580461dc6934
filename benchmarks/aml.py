"""Precision and recall of the screening rules on IBM's AMLSim sample, by account.

Usage: python benchmarks/aml.py FOLDER, where FOLDER holds its nodes.csv and transactions.csv.
Thresholds are chosen by the labels of the even accounts, and measured on the odd ones.
"""

import csv
import sys
import tempfile
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path

import duckdb

from bythebook.casework.sar.screening import Screening
from bythebook.core import Period
from bythebook.filing.records import Request
from bythebook.harness.skills.freezing import freeze
from bythebook.rulebook import template
from bythebook.rulebook.project import Project

Terms = dict[str, object]
Grid = dict[str, list[object]]

FAN: Grid = {"least_amount": [0], "least_parties": [5, 10, 20, 40], "least_total": [0], "days": [7, 30]}
GRIDS: Mapping[str, Grid] = {
    "structuring": {
        "channel": ["transfer"],
        "least_amount": [0],
        "threshold": [50, 200],
        "least_count": [2, 3],
        "least_total": [0],
        "days": [1, 7],
    },
    "pass_through": {"least_total": [300, 1000], "least_percent": [90, 98], "most_percent": [102], "days": [1, 3]},
    "fan_in": FAN,
    "fan_out": FAN,
    "cycle": {"least_amount": [0, 100], "least_percent": [50, 90], "most_percent": [110], "days": [30, 150]},
}
"""Eight settings each. The sample's amounts are all under 600, so the shipped thresholds find nothing in it."""


def settings(grid: Grid) -> Iterator[Terms]:
    return ({"currency": "USD", **dict(zip(grid, values, strict=True))} for values in product(*grid.values()))


def convert(source: Path, data: Path) -> None:
    """A step of the simulation is a day."""
    data.mkdir()
    blanks = "id_number occupation address opened_on"
    with duckdb.connect() as database:
        database.read_csv(str(source / "nodes.csv"), all_varchar=True).select(
            "nodeid as account_id, nodeid as name, 'individual' as kind, "
            + ", ".join(f"'' as {name}" for name in blanks.split())
        ).write_csv(str(data / "holders.csv"))
        database.read_csv(str(source / "transactions.csv"), all_varchar=True).select(
            "row_number() over () as transaction_id, date '2026-01-01' + time::int as posted_on, "
            "sourceNodeId as payer, targetNodeId as payee, value::decimal(18, 2) as amount, "
            "'USD' as currency, 'transfer' as channel"
        ).write_csv(str(data / "transactions.csv"))


def flagged(root: Path, terms: Mapping[str, Terms]) -> dict[str, set[str]]:
    """By rule: every account on either side of its evidence, since the sample labels all of a pattern's accounts."""
    for rule, row in terms.items():
        lines = (",".join(row), ",".join(map(str, row.values())))
        (root / f"dbt_project/seeds/{rule}_terms.csv").write_text("\n".join(lines) + "\n")
    freeze(project := Project.find(root), replace=True)
    screening = Screening.requested(
        project, Request(entity="bank", period=Period.parse("2026"), data=str(root / "data")), "b"
    )
    screening.advance()
    with (root / "data/transactions.csv").open() as file:
        sides = {row["transaction_id"]: (row["payer"], row["payee"]) for row in csv.DictReader(file)}
    found: dict[str, set[str]] = {rule: set() for rule in GRIDS}
    for hit in screening.hits:
        found[hit.rule].update(account for id_ in hit.transactions for account in sides[id_])
    return found


def score(found: set[str], guilty: set[str], parity: int) -> tuple[float, float, float, int]:
    """F1, precision, recall, and how many were flagged."""
    found, guilty = ({account for account in own if int(account) % 2 == parity} for own in (found, guilty))
    right = len(found & guilty)
    return 2 * right / (len(found) + len(guilty)), right / max(len(found), 1), right / len(guilty), len(found)


def main(source: Path) -> None:
    with (source / "nodes.csv").open() as file:
        guilty = {row["nodeid"] for row in csv.DictReader(file) if row["isFraud"] == "1"}
    with tempfile.TemporaryDirectory() as folder:
        template.init(root := Path(folder), template.Pack.SAR)
        convert(source, root / "data")
        shipped = flagged(root, {})
        trials = [dict(zip(GRIDS, rows, strict=True)) for rows in zip(*map(settings, GRIDS.values()), strict=True)]
        results = [flagged(root, trial) for trial in trials]

    def tell(name: str, found: set[str], more: object = "") -> None:
        _, precision, recall, count = score(found, guilty, 1)
        print(f"{name:14}{count:>6} flagged  precision {precision:6.1%}  recall {recall:6.1%}  {more}")

    print(f"Measured on the odd accounts, of which {sum(int(account) % 2 for account in guilty)} are labelled.")
    tell("as shipped", set[str]().union(*shipped.values()))
    best = {rule: max(range(len(trials)), key=lambda n: score(results[n][rule], guilty, 0)) for rule in GRIDS}
    for rule, number in best.items():
        tell(rule, results[number][rule], trials[number][rule])
    tell("all five", set[str]().union(*(results[number][rule] for rule, number in best.items())))
    together, used = set[str](), list[str]()
    for rule in sorted(GRIDS, key=lambda rule: score(results[best[rule]][rule], guilty, 0), reverse=True):
        more = max((together | result[rule] for result in results), key=lambda found: score(found, guilty, 0))
        if score(more, guilty, 0)[0] > score(together, guilty, 0)[0]:
            together, used = more, [*used, rule]
    tell("best together", together, " ".join(used))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
