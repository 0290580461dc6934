"""Suspicious-activity reports in the workbench. tests/casework/sar/test_workbench.py has the DAG."""

import io
import zipfile

from lxml import etree

from tests.casework.conftest import (
    new_reports as new_reports,
    two_accounts as two_accounts,
    two_accounts_once as two_accounts_once,
)
from tests.casework.sar.test_sar import draft, exported, screen
from tests.casework.sar.test_screening_again import drafted, mend


def test_screening_again_keeps_drafts_and_nothing_is_reported_twice_unawares(workbench, two_accounts):
    project = two_accounts
    ids = drafted(project)
    exported(project, ids["A1005"])
    mend(project, "A1005")
    later = screen(project).json["screening"]

    maker = workbench.open(project, "maker")
    assert later in maker.text("#undrafted h2")
    assert maker.press("#draft button") == ""
    assert maker.page.locator(".drafts tr:has-text('A1004')").count() == 1
    assert "45,320.99 USD" in maker.text(f".drafts tr:has-text('already reported in {ids['A1005']}')")

    checker = workbench.open(project, "checker")
    assert checker.text("#mine b") == "2"
    checker.press(".drafts tr:has-text('already reported') a")
    assert "T00038" in checker.text(f"[data-overlap={ids['A1005']}]")
    assert not checker.page.query_selector("#approve")
    checker.page.fill("#explain [name=comment]", "It amends the first report.")
    assert checker.press("#explain button") == ""
    assert checker.press("#approve [name=yes]") == ""
    assert "It amends the first report." in checker.text("[data-overlap]")
    assert checker.press("#export button") == ""

    checker.go("/drafts").page.check("#batch [data-ticks]")
    assert etree.fromstring(checker.download("#batch button")[1]).get("ActivityCount") == "2"


def test_an_export_without_fincens_file_says_so_before_signing_and_in_its_folder(workbench, two_accounts):
    id_ = draft(two_accounts, "A1005", "zh")
    checker = workbench.open(two_accounts, "checker", f"/drafts/{id_}")
    for button in ("#approve [name=yes]", "#export button"):
        assert "no fincen.xml. For FinCEN it would need a text in English" in checker.text("#no-fincen")
        assert checker.press(button) == ""
    assert "no fincen.xml" in checker.text("#no-fincen")
    with zipfile.ZipFile(io.BytesIO(checker.download("#download")[1])) as archive:
        assert "fincen.xml" not in archive.namelist()
        assert all(b"a text in English" in archive.read(name) for name in ("NO_FINCEN_XML.txt", "report.html"))

    maker = workbench.open(two_accounts, "maker", f"/drafts/{id_}")
    maker.page.click("details:has(#again) summary")
    maker.page.select_option("#again [name=language]", "en")
    assert maker.press("#again button") == ""
    assert not maker.page.query_selector("#no-fincen")
    assert f"{id_} already reports all" in maker.text("#sign-off")


def test_a_models_text_is_shown_beside_the_facts_until_it_is_accepted(workbench, two_accounts, model):
    model.serve(two_accounts)
    maker = workbench.open(two_accounts, "maker", f"/drafts/{draft(two_accounts, 'A1005')}")
    assert "The pattern merits review." in maker.text(".beside")
    assert not maker.page.query_selector("#approve")
    assert maker.press("#accept button") == ""
    assert "accepted by maker" in maker.text("#byline")


def test_nobody_outside_the_roles_learns_that_there_is_a_report(workbench, two_accounts):
    id_ = draft(two_accounts, "A1005")
    roles = {"a": {"people": ["maker"], "data_classes": ["personal"]}, "b": {"people": ["clerk"]}}
    two_accounts.edit("bythebook.yaml", "names:", f"access: {{roles: {roles}}}\nnames:")
    assert "/bythebook/drafts" in workbench.client(two_accounts, "maker").get("/proposals").text

    clerk = workbench.client(two_accounts, "clerk")
    first = clerk.get("/", follow_redirects=True)
    assert (first.status_code, "Suspicious" in first.text, clerk.get("/drafts").status_code) == (200, False, 403)
    for path in ("/drafts/{}", "/drafts/{}/all.zip", "/drafts/fincen.xml?draft={}", "/cases/{}", "/runs/{}"):
        real, made_up = (clerk.get(path.format(one)) for one in (id_, "d-0099"))
        said = [etree.HTML(reply.text).xpath("string(//main)") for reply in (real, made_up)]
        assert (real.is_error, said[0].replace(id_, "d-0099")) == (True, said[1]), path
