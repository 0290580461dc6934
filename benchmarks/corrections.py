"""Times corrections on rows that all share one key, as when a spreadsheet has turned every id into 1.33985E+17."""

import csv
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import Timed, bythebook

TINY_PACK = Path(__file__).parents[1] / "examples/berka"
RUN = ("run", "--period", "1998", "--data", "data", "--json")
FIRST_ID = 133985000000000000


def stopped_project(root: Path, count: int) -> None:
    shutil.copytree(TINY_PACK, root, ignore=shutil.ignore_patterns(".bythebook"))
    (root / "data").mkdir()
    rows = (f"1.33985E+17;930705;{12 * (n + 100)};12;{n + 100}.00;A\n" for n in range(count))
    (root / "data/loans.csv").write_text("loan_id;date;amount;duration;payments;status\n" + "".join(rows))
    command = [sys.executable, "-m", "bythebook.cli", *RUN, "--user", "maker"]
    stopped = subprocess.run(command, cwd=root, capture_output=True, check=False)
    assert stopped.returncode == 3, stopped.stderr


def fill_in(path: Path) -> int:
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = [line | {"new": f"{FIRST_ID + int(line['row'])}"} for line in csv.DictReader(file)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)
    return len(lines)


def corrected(root: Path, count: int) -> dict[str, Timed]:
    stopped_project(root, count)
    taken = {"offenders": bythebook(root, "offenders", "r-0001", "--out", "fix.csv")}
    assert fill_in(root / "fix.csv") == count
    taken["correct"] = bythebook(root, "correct", "r-0001", "fix.csv", "--reason", "Ids restored.", "--json")
    taken["approve"] = bythebook(root, "approve", taken["correct"].answer["proposal"], user="checker")
    taken["run"] = bythebook(root, *RUN)
    assert taken["run"].answer["state"] == "awaiting_signoff"
    return taken


def main(counts: list[int]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        found = {count: corrected(Path(folder, str(count)), count) for count in counts}
    for count, taken in found.items():
        for command, one in taken.items():
            ratio = one.seconds / found[counts[0]][command].seconds
            print(f"{count:>8,} rows  {command:10}{one.seconds:6.1f} s {ratio:5.1f}× {one.gib:5.2f} GiB")


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or [10_000, 100_000])
