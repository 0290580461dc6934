"""The forms' generated models against those of an earlier commit, on the same facts. Both must give the same cells.

The commit that is taken by default placed rows in cells by bit masks. Run this in a clone that has it.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import programs
import yaml

from bythebook.app.starting import Sample
from bythebook.compute.forms import COMPUTE, parameters_of
from bythebook.engine.engine import DBT_PREFIX, PERIOD_TABLE, Session, period_query
from bythebook.engine.one_row import one_row_tables
from bythebook.harness.skills.registry import BUNDLES, LOCK, Registry
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.models import models_of
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.tables import load_tables

ROOT = Path(__file__).parents[1]
FORMS = ("G01_II", "G11_I", "S63_I", "S63_II", "S71_I")


def build_facts(session: Session, skills: Sequence[Skill], sample: Sample, data: Path) -> float:
    """Returns the seconds of processor time."""
    contracts = load_tables(ROOT)
    parameters = Parameters.load(ROOT).values({id_ for skill in skills for id_ in parameters_of(skill)}, sample.period)
    session.execute(
        f"create table {PERIOD_TABLE} as {period_query(sample.period)}",
        *(programs.source(contracts[name], data) for name in sample.tables),
        *(f"create table {name} as {row.query()}" for name, row in one_row_tables(parameters, {}).items()),
    )
    began = time.process_time()
    for name, model in {name: one for skill in skills for name, one in models_of(skill).models.items()}.items():
        kind = "view" if name.startswith("stg_") else "table"
        session.execute(f"create {kind} {name} as {model.sql.replace(DBT_PREFIX, '')}\n")
    return time.process_time() - began


def generated_at(commit: str, skill: Skill) -> Mapping[str, str]:
    def shown(path: str) -> bytes:
        return subprocess.check_output(["git", "show", f"{commit}:{path}"], cwd=ROOT)

    name = skill.ref.partition("@")[0]
    *_, hashed = (hashed for ref, hashed in yaml.safe_load(shown(LOCK))["skills"].items() if ref.startswith(f"{name}@"))
    generated: Mapping[str, str] = json.loads(shown(f"{BUNDLES}/{hashed}.json"))["generated"]
    return generated


def measured(session: Session, skill: Skill, generated: Mapping[str, str]) -> tuple[int, float, list[Any]]:
    """The model's lines, the least processor time of three tries, and its cells."""
    [model] = (text for path, text in generated.items() if path.endswith(".sql"))
    facts = models_of(skill).facts
    query, seconds = re.sub(r"{{ ref\('(\w+)'.*?}}", lambda ref: facts[ref[1]].relation, model), []
    for _ in range(3):
        began = time.process_time()
        cells = session.rows(query)
        seconds.append(time.process_time() - began)
    return len(model.splitlines()), min(seconds), sorted(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loans", type=int, default=2_000_000)
    parser.add_argument("--against", default="4419f92")
    given = parser.parse_args()
    sample = Sample.shipped().model_copy(update={"size": given.loans})
    in_force = Registry(ROOT).in_force(COMPUTE.kind, sample.period)
    with tempfile.TemporaryDirectory() as scratch:
        sample.write(data := Path(scratch, "data"), kind="parquet")
        session = Session(Path(scratch))
        total = earlier_total = build_facts(session, [in_force[form] for form in FORMS], sample, data)
        print("| model | lines | earlier | processor seconds | earlier |\n| --- | --- | --- | --- | --- |")
        print(f"| the facts | | | {total:.1f} | {total:.1f} |")
        for form in FORMS:
            skill = in_force[form]
            lines, seconds, cells = measured(session, skill, skill.bundle.generated)
            earlier_lines, earlier, earlier_cells = measured(session, skill, generated_at(given.against, skill))
            if cells != earlier_cells:
                sys.exit(f"The two models of {form} do not give the same cells.")
            print(f"| {form} | {lines:,} | {earlier_lines:,} | {seconds:.2f} | {earlier:.2f} |", flush=True)
            total, earlier_total = total + seconds, earlier_total + earlier
    print(f"\nWith their facts, the models take {total / earlier_total:.2f} times as long as the earlier ones.")


if __name__ == "__main__":
    main()
