"""How many queries whole banks raise. Run it with `pytest -s tests/filing/causes/long.py`.

BYTHEBOOK_SEEDS chooses the generated banks.
"""

import os

import pytest

from bythebook.app.starting import Sample
from bythebook.core import Period
from bythebook.rulebook import template
from tests.support.project import ProjectDriver
from tests.support.tables import read_rows, write_rows

MOST_QUERIES = 12
SEEDS = [int(seed) for seed in os.environ.get("BYTHEBOOK_SEEDS", "101 102 103 104").split()]


def generated(folder, period, seed, size=5000):
    Sample.shipped().model_copy(update={"period": Period.parse(period), "size": size}).write(folder, seed=seed)
    return folder


def after_december(root, december):
    template.init(root)
    project = ProjectDriver(root, "2026-06")
    project.file(data=december, period="2025-12")
    return project


def queries(project, data):
    answer = project.run(data=data)
    assert answer.code == 0, answer.out
    lines = (f"  {len(query['cells']):3} {query['place']}: {query['message']['en']}" for query in answer.queries)
    print(f"\n{len(answer.queries)} queries", *lines, sep="\n")
    return answer.queries


def test_the_outside_banks_june_after_its_december(reference, tmp_path):
    extracts = reference / "bank/extracts"
    found = queries(after_december(tmp_path / "bank", extracts / "2025-12"), extracts / "2026-06")
    assert len(found) <= MOST_QUERIES
    [downgrades] = [query for query in found if "G01_II[1.2.A]" in query["cells"] and query["rule"] == "variance-cause"]
    assert {cell.partition("[")[0] for cell in downgrades["cells"]} == {"G01_II", "G11_I", "S63_I", "S63_II", "S71_I"}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_banks_june_after_its_december(tmp_path, seed):
    project = after_december(tmp_path / "bank", generated(tmp_path / "december", "2025-12", seed))
    assert len(queries(project, generated(tmp_path / "june", "2026-06", seed))) <= MOST_QUERIES


def test_faults_that_break_no_check_do_not_hide_beneath_the_periods_own_causes(tmp_path):
    project = after_december(tmp_path / "bank", generated(tmp_path / "december", "2025-12", SEEDS[0]))
    june = generated(tmp_path / "june", "2026-06", SEEDS[0])
    loans = read_rows(june / "loans.csv")
    for loan in (loan for loan in loans if loan["product"] == "corporate_loan"):
        if loan["branch"] == "0001":
            loan["use_industry"] = "8110"
        elif loan["branch"] == "0002":
            loan["tags"] = "|".join(sorted({*loan["tags"].split("|"), "merger"} - {""}))
    write_rows(june / "loans.csv", loans)
    found = {query["place"]: query for query in queries(project, june)}
    assert "G11_I[2.15.2.A]" in found["loans/sector"]["cells"]
    assert "G11_I[8.A]" in found["loans/is_merger/up"]["cells"]


def test_a_changed_definition_is_named_and_the_data_is_not_blamed(areas_bank):
    areas_bank.edit("bythebook.yaml", "\nrounding:", "\nvariance: {short_history: 0.15}\nrounding:")
    areas_bank.file(data=generated(areas_bank.root / "june", "2026-06", 7, size=600), period="2026-06-T3")
    areas_bank.period = "2026-07-T1"
    found = queries(areas_bank, generated(areas_bank.root / "july", "2026-07-T1", 7, size=600))
    [query] = [query for query in found if query["place"] == "five_areas.inclusive/rule"]
    assert query["message"]["en"].startswith("the definition “Inclusive small business” went from version 1 to 2")
