"""A form of 20,000 cells with as many checks and five years of monthly history, against one a tenth the size."""

import argparse
import random
import shutil
import tempfile
from pathlib import Path

import yaml
from processes import Timed, bythebook, steps

from bythebook.core import Period
from bythebook.filing.states import Step

PACK = Path(__file__).parents[1] / "examples/berka"
COLUMNS, MONTHS = "ABCDEFGHIJ", 60
PERIOD = Period.parse("1998-12")


def write_project(root: Path, rows: int) -> None:
    """The small example's one fact, cut ever finer: a row for each bound on the amount, a column for each year."""
    shutil.copytree(PACK, root, ignore=shutil.ignore_patterns(".bythebook", "cases"))
    form = yaml.safe_load((path := root / "rulebook/forms/L1.yaml").read_text("utf-8"))
    form |= {"frequency": "month", "measure": "sum(amount)", "unit": form["unit"] | {"power": 3}}
    form["columns"] = [{"id": c, "zh": c, "en": c, "where": {"granted_in": 1989 + n}} for n, c in enumerate(COLUMNS)]
    form["rows"] = [{"id": n, "zh": n, "en": n, "where": {"amount": {"over": n * 100}}} for n in range(1, rows + 1)]
    path.write_text(yaml.safe_dump(form), "utf-8")
    rules = [f"[{n}.{c}]>=[{n + 1}.{c}]" if n < rows else f"[{n}.{c}]>=0" for n in range(1, rows + 1) for c in COLUMNS]
    checks = {"form": "L1", "citation": "None", "checks": [{"id": f"L1-{n}", "rule": r} for n, r in enumerate(rules)]}
    (root / "expectations/checks/L1.yaml").write_text(yaml.safe_dump(checks), "utf-8")
    settings = root / "bythebook.yaml"
    settings.write_text(settings.read_text("utf-8").replace("half_up", "balanced"), "utf-8")
    draw = random.Random(1)
    drawn = ((draw.randint(89, 98), draw.randint(1, rows * 120)) for _ in range(10_000))
    loans = (f"{n},{year}0105,{amount},1,{amount},A\n" for n, (year, amount) in enumerate(drawn))
    (root / "data").mkdir()
    (root / "data/loans.csv").write_text("".join(["loan_id,date,amount,duration,payments,status\n", *loans]), "utf-8")


def write_history(root: Path, filed: dict[str, float]) -> None:
    """Each month was a little smaller than the next."""
    period, draw = PERIOD, random.Random(2)
    (root / "filed").mkdir()
    for back in range(1, MONTHS + 1):
        period = period.previous()
        lines = (f"{at},{value * (1 - back / 200 + draw.random() / 500):.0f}\n" for at, value in filed.items())
        (root / f"filed/L1_{period}.csv").write_text("".join(["row,column,value\n", *lines]), "utf-8")


def measure(root: Path, rows: int) -> dict[str, Timed]:
    write_project(root, rows)
    run = "run", "--period", PERIOD, "--data", "data", "--json"
    found = {"freeze": bythebook(root, "skills", "freeze", "--replace", user=""), "run": bythebook(root, *run)}
    filed = found["run"].run_in(root).filed
    write_history(root, {f"{cell.row},{cell.column}": float(value or 0) for cell, value in filed.items()})
    found["import five years"] = bythebook(root, "history", "import", "filed")
    with (root / "data/loans.csv").open("a") as file:
        file.write("late,980105,1,1,1,A\n")
    found["run, with that history"] = last = bythebook(root, *run)
    print(f"{len(filed):,} cells: {steps(last.run_in(root), *Step)}", flush=True)
    found["approve"] = bythebook(root, "approve", last.answer["run"], user="checker")
    found["release"] = bythebook(root, "release", last.answer["run"], "--out", "out", user="")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=20_000)
    cells = parser.parse_args().cells
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (measure(Path(scratch, str(n)), n // len(COLUMNS)) for n in (cells // 10, cells))
    print(f"\n| command | seconds, {cells // 10:,} cells | {cells:,} | ratio | GiB |\n| --- | --- | --- | --- | --- |")
    for name, one in large.items():
        tenth = small[name].seconds
        print(f"| {name} | {tenth:.1f} | {one.seconds:.1f} | {one.seconds / tenth:.1f} | {one.gib:.1f} |")


if __name__ == "__main__":
    main()
