"""A branch's models are built from the SQL that dbt compiled for its head office."""

from bythebook.compute.dbt import Workspace
from bythebook.filing.states import Step
from tests.filing.many.conftest import run_all, states

NO_SMALL_BOOK = """
{% test worth_over(model, column_name, least) %}
select 1 as found from {{ model }} having sum({{ column_name }}) <= {{ least }}
{% endtest %}
"""


def test_dbt_runs_once_and_each_branch_says_whose_models_it_ran(all_ran):
    notes = [all_ran.find(f"r-000{n}").steps[Step.COMPUTE].note for n in range(1, 5)]
    assert notes == ["", *["the models compiled as in r-0001"] * 3]


def test_a_dbt_test_that_fails_on_one_branch_alone_is_left_to_dbt_and_stops_it(branched, monkeypatch):
    (branched.root / "dbt_project/macros").mkdir(exist_ok=True)
    (branched.root / "dbt_project/macros/worth_over.sql").write_text(NO_SMALL_BOOK)
    tested = '(18,2)", constraints: *required, data_tests: [{worth_over: {arguments: {least: 2000}}}]}'
    branched.edit("dbt_project/models/fct_granted.yml", '(18,2)", constraints: *required}', tested)
    branched.freeze("--replace")
    builds, build = [], Workspace.build
    monkeypatch.setattr(Workspace, "build", lambda *given: builds.append(1) or build(*given))
    answer = run_all(branched)
    assert [entity for entity, state in states(answer).items() if state == "stopped"] == ["west"]
    assert (answer.json["runs"][3]["findings"][0]["rule"], len(builds)) == ("model-failed", 2)
