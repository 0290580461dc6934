"""Queries are answered together or from a file, and no answer leaves a run that nobody can sign."""

import pytest
from openpyxl import load_workbook

from bythebook.app import signing, workflows
from bythebook.harness.queries import explanations, replaced_explanations
from tests.support.project import refused

RUN = "r-0001"
BOTH_DUTIES = "access:\n  roles:\n    team: {people: [maker, checker]}\nentities:"


def texts(project, run):
    return {id_: event.text for id_, event in explanations(project.find(run).journal).items()}


def resubmission(project):
    return next(finding.id for finding in project.find("r-0002").findings if finding.takes_two)


def test_several_queries_take_one_text_or_none_does(resubmitted):
    def explain(*ids):
        return resubmitted("explain", "r-0002", *ids, "--text", "One large loan.", "--user", "maker", "--json")

    ids = resubmitted.queries("r-0002")
    assert (explain(*ids, "f-00000000").code, explain().code, texts(resubmitted, "r-0002")) == (3, 2, {})
    assert explain(*ids).json["open_queries"] == []


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_sheet_of_open_queries_comes_back_as_their_explanations(resubmitted, language):
    path = resubmitted.root / "open.xlsx"
    assert resubmitted("queries", "r-0002", "--out", path, "--language", language).code == 0
    book = load_workbook(path)
    _, first, second = book.active.iter_rows()
    assert {"zh": "存续且欠款", "en": "Running and in arrears"}[language] in first[-2].value

    def upload():
        book.save(path)
        return resubmitted("explain", "r-0002", "--file", path, "--user", "maker", "--json")

    assert "No row of open.xlsx has an explanation" in upload().json["refused"]
    first[-1].value, second[-1].value, second[0].value = "单位：万元，一笔贷款\n下调", "Late.", "r-0001"
    assert "row 3: it was written for r-0001" in upload().json["refused"]
    assert texts(resubmitted, "r-0002") == {}
    second[-1].value = None
    assert upload().json["open_queries"] == [second[1].value]
    assert texts(resubmitted, "r-0002") == {first[1].value: "单位：万元，一笔贷款\n下调"}


def test_every_bad_row_of_a_file_is_named(queried):
    [query] = queried.queries(RUN)
    (queried.root / "a.csv").write_text(f"finding,explanation\n{query},One.\nf-1,Two.\n{query.upper()},Three.\n")
    told = queried("explain", RUN, "--file", "a.csv", "--user", "maker").err
    assert "row 3: r-0001 has no query “f-1”" in told
    assert f"row 4: an earlier row explains {query} already" in told
    assert queried("explain", RUN, query, "--file", "a.csv", "--user", "maker").code == 2


def test_the_last_signer_may_not_explain_what_takes_two(resubmitted):
    resubmitted.edit("bythebook.yaml", "entities:", BOTH_DUTIES)
    checker, barring = resubmitted.actor("checker"), resubmission(resubmitted)
    with refused("it cannot be signed without checker"):
        signing.explain(checker, "r-0002", resubmitted.queries("r-0002"), "Late data.")
    assert signing.explain(checker, "r-0002", list({*resubmitted.queries("r-0002")} - {barring}), "Fine.") == [barring]
    signing.explain(resubmitted.actor("maker"), "r-0002", [barring], "Late data.")
    assert workflows.approve(checker, "r-0002").state == "approved"


def test_a_text_that_bars_the_last_signer_is_an_obstacle_until_it_is_replaced(resubmitted):
    ids, barring = resubmitted.queries("r-0002"), resubmission(resubmitted)
    assert "cannot sign unless" in resubmitted("explain", "r-0002", *ids, "--text", "Mine.", "--user", "checker").err
    resubmitted.edit("bythebook.yaml", "entities:", BOTH_DUTIES)
    [obstacle] = resubmitted("status", "r-0002", "--user", "maker", "--json").json["obstacles"]
    assert (obstacle["rule"], barring in obstacle["message"]["en"]) == ("no-signer", True)

    signing.explain(resubmitted.actor("maker"), "r-0002", [barring], "Late data.")
    assert workflows.approve(resubmitted.actor("checker"), "r-0002").state == "approved"
    [earlier] = replaced_explanations(resubmitted.find("r-0002").journal)[barring]
    assert (earlier.actor, earlier.text) == ("checker", "Mine.")
