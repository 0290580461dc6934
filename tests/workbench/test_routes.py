"""What must hold of every route, whichever room it is in."""

import re

import pytest

from tests.workbench.crawling import crawl, is_page, prose

ACCESS = """
access:
  roles:
    maker: {people: [maker], duties: [prepare]}
    checker: {people: [checker], duties: [approve]}
    lead: {people: [lead]}
    examiner: {people: [examiner], duties: []}
    ledger: {people: [accountant], forms: [G01]}
"""
APPROVING = re.compile(r".*/(approve|reject)|/rulebook/confirm|/cases/x/(rule|rulings)")
PREPARING = re.compile(
    r"/(runs|drafts|cases)|/runs/x/(again|correct|adjust.*)|/proposals/new/.*|/waiting/.*|/history/tables"
    r"|/branches/tie|/comparisons/graduate|/drafts/x/draft|/cases/documents"
)


@pytest.fixture
def routes(workbench_server):
    """Airflow has been imported by now, with a home of its own."""
    from bythebook.orchestration.workbench.app import app

    paths = app.openapi()["paths"].items()
    found = [(method.upper(), re.sub(r"\{\w+\}", "x", path)) for path, methods in paths for method in methods]
    assert {("GET", "/"), ("POST", "/runs/x/approve")} < set(found)
    return found


@pytest.fixture
def people(workbench, tiny):
    """Each login's client, and the token that their pages carry."""
    tiny.edit("bythebook.yaml", "names:", f"{ACCESS}names:")
    clients = {
        login: workbench.client(tiny, login) for login in (None, "stranger", "examiner", "maker", "checker", "lead")
    }
    pages = {login: clients[login].get("/key").text for login in ("maker", "checker", "lead")}
    return clients, {
        login: {"token": re.search(r'name="token" value="(\w+)"', page)[1]} for login, page in pages.items()
    }


def test_every_route_refuses_an_anonymous_caller_and_a_wrong_role(people, routes):
    clients, tokens = people
    for method, path in routes:
        assert clients[None].request(method, path).status_code == 401, path
        assert clients["stranger"].request(method, path).status_code == 403, path
        if method == "GET":
            assert clients["examiner"].get(path).status_code < 500, path
            continue
        refusal = clients["examiner"].post(path)
        assert (refusal.status_code, "has the duty" in refusal.text) == (403, not path.endswith("/audit")), path
        for login, others in (("maker", APPROVING), ("checker", PREPARING)):
            reply = clients[login].post(path, data=tokens[login])
            assert (reply.status_code == 403) is bool(others.fullmatch(path)), (login, path)


def test_no_write_is_taken_from_another_site(people, routes):
    clients, tokens = people
    post = clients["lead"].post
    for path in (path for method, path in routes if method != "GET"):
        replies = [
            post(path),
            post(path, data=tokens["maker"]),
            post(path, data=tokens["lead"], headers={"Sec-Fetch-Site": "cross-site"}),
        ]
        assert [reply.status_code for reply in replies] == [403] * 3, path
        assert post(path, data=tokens["lead"]).status_code not in (403, 500), path


def test_no_page_shows_a_figure_of_a_form_outside_the_readers_roles(workbench, filed):
    figure = "40,218"
    filed.edit("bythebook.yaml", "names:", f"{ACCESS}names:")
    pages = {str(reply.url): reply.text for reply in crawl(workbench.client(filed, "lead"))}
    assert any(figure in page for page in pages.values())
    accountant = workbench.client(filed, "accountant")
    assert [url for url in pages if figure in accountant.get(url, follow_redirects=True).text] == []


def test_every_link_leads_to_a_page_in_chinese_with_no_command_and_no_path(workbench, queried):
    replies = list(crawl(workbench.client(queried, "maker", "zh")))
    assert len(replies) > 25
    assert [str(reply.url) for reply in replies if reply.status_code != 200] == []
    texts = {text for reply in replies if is_page(reply) for text in prose(reply)}
    assert [text for text in texts if re.search(r"bythebook [a-z]| --[a-z]", text) or str(queried.root) in text] == []
    own_words = "".join(path.read_text("utf-8") for path in queried.root.glob("[re]*/**/*.yaml"))
    citations = set(re.findall(r"citation: (.+)", own_words))
    assert [text for text in texts - citations if re.search(r"[a-z]+ [a-z]+ [a-z]+", text) and text.isascii()] == []
