"""Times `bythebook case run` on 100,000 rule-only cases, with their traces, against 1,000 in the same run."""

import csv
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bythebook.casework.procedures.procedure import Input, Procedure
from bythebook.rulebook import documents, template

PROCEDURE = Path(__file__).parents[1] / "tests/casework/procedures/referral_v2.yaml"
MANIFEST = """[{name: referral.procedure, version: 1.0.0, kind: decide, subject: referral, in_force: {from: 2024-01-01},
allow: {actions: [read_record], data_classes: [internal]}}]"""

dice = random.Random(1)


def value(spec: Input) -> object:
    choices = {"truth": ["true", "false"], "code": spec.codes, "date": ["2025-03-01", "2025-10-20"]}
    return dice.choice(choices[spec.type]) if spec.type in choices else dice.choice([0, 0.3, 1, 8, 20, 45, 70, 2000])


def timed(root: Path, *arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "bythebook.cli", *arguments], cwd=root, check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    procedure = documents.load(PROCEDURE.parent, PROCEDURE.name, Procedure)
    with tempfile.TemporaryDirectory() as folder:
        template.init(root := Path(folder), template.Pack.MERCHANTS)
        shutil.copy(PROCEDURE, root / "rulebook/procedures/referral.yaml")
        (root / "rulebook/skills/referral.yaml").write_text(MANIFEST)
        timed(root, "skills", "freeze")
        seconds = {}
        for count in (1_000, 100_000):
            with (root / "cases.csv").open("w", newline="") as file:
                writer = csv.writer(file)
                writer.writerow([procedure.key, *procedure.inputs])
                writer.writerows([f"C{n}", *map(value, procedure.inputs.values())] for n in range(count))
            seconds[count] = timed(root, "case", "run", "referral", "cases.csv", "--user", "maker")
            print(f"{count:>8,} cases {seconds[count]:6.1f} s {seconds[count] / seconds[1_000]:5.1f}×")


if __name__ == "__main__":
    main()
