"""A head office alone against the same with thirty branches, as whole processes on a generated bank's CSV files."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from processes import Timed, bythebook

from bythebook.app.starting import Sample, add_branches
from bythebook.rulebook import template

BRANCHES, TARGET = 30, 3


def timed_run(scratch: Path, sample: Sample, data: Path, *more: str) -> Timed:
    """In a new project, so that nothing is reused."""
    shutil.rmtree(root := scratch / "project", ignore_errors=True)
    template.init(root)
    add_branches(root, BRANCHES)
    return bythebook(root, "run", "--period", sample.period, "--data", data, "--json", *more)


def measure(scratch: Path, loans: int) -> str:
    sample, data = Sample.shipped(branches=BRANCHES).model_copy(update={"size": loans}), scratch / str(loans)
    if not data.exists():
        sample.write(data)
    alone, together = timed_run(scratch, sample, data), timed_run(scratch, sample, data, "--all-entities")
    head_office, *branches = together.answer["runs"]
    if head_office["digest"] != alone.answer["digest"]:
        sys.exit("The head office's digest is not the one that it has alone.")
    if [run["state"] for run in branches] != ["awaiting_signoff"] * BRANCHES:
        sys.exit("Not every branch has reached its sign-off.")
    if [tie["holds"] for tie in together.answer["ties"]] != [True]:
        sys.exit("The branches do not add up to the head office.")
    ratio = together.seconds / alone.seconds
    times = f"{alone.seconds:.1f} | {together.seconds:.1f} | {ratio:.2f} | ≤ {TARGET}"
    return f"| {loans:,} | {times} | {alone.gib:.1f} | {together.gib:.1f} | holds |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loans", type=int, nargs="+", default=[Sample.shipped().size, 1_000_000])
    parser.add_argument("--keep", type=Path, help="a folder in which the generated banks outlast the run")
    given = parser.parse_args()
    print(f"| loans | seconds, alone | with {BRANCHES} branches | ratio | target | GiB, alone | with | tie |")
    print("| --- " * 8 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for loans in given.loans:
            print(measure((given.keep or Path(scratch)).resolve(), loans), flush=True)


if __name__ == "__main__":
    main()
