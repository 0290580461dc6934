"""Each person is offered what they can do, and nothing that would be refused."""

from contextlib import closing

from bythebook.app.home.tasks import tasks as tasks_of
from tests.filing.test_calendar import DIRTY, deliver

ROLES = """
access:
  roles:
    analysts: {people: [maker], duties: [prepare]}
    heads: {people: [checker, cfo], duties: [approve]}
    narrow: {people: [outsider], duties: [prepare, approve], forms: [G01]}
    readers: {people: [examiner], duties: []}
"""
PEOPLE = ("maker", "checker", "cfo", "outsider", "examiner")


def with_roles(project):
    with (project.root / "bythebook.yaml").open("a") as settings:
        settings.write(ROLES)
    return project


def tasks(project, user):
    """Leaves out the years since the sample's, which nobody has filed."""
    with closing(project.actor(user)) as actor:
        return [(task.kind, task.subject) for task in tasks_of(actor) if task.kind != "start"]


def offered(project):
    return {user: found for user in PEOPLE if (found := tasks(project, user))}


def test_the_work_passes_from_hand_to_hand(queried):
    project, [query] = with_roles(queried), queried.queries("r-0001")
    assert offered(project) == {"maker": [("explain", "r-0001")]}
    project("assign", "r-0001", query, "--to", "CFO", "--user", "maker")
    assert offered(project) == {"cfo": [("assigned", "r-0001")]}
    project("explain", "r-0001", query, "--text", "Known.", "--user", "cfo")
    assert offered(project) == {user: [("sign", "r-0001")] for user in ("checker", "cfo")}
    project("approve", "r-0001", "--user", "checker")
    assert offered(project) == {user: [("release", "r-0001")] for user in ("maker", "checker", "cfo")}
    project("release", "r-0001", "--out", "out", "--user", "maker")
    assert offered(project) == {"maker": [("submit", "r-0001")]}
    project("mark", "r-0001", "submitted", "--comment", "No. 7", "--user", "maker")
    assert offered(project) == {}
    project("mark", "r-0001", "returned", "--comment", "Row 1.", "--user", "maker")
    assert offered(project) == {"maker": [("resubmit", "r-0001")]}
    assert project("logbook", "refusals", "--json").json["entries"] == []


def test_nobody_is_offered_their_own_run_or_proposal(ran):
    proposal = ran.propose("correct", "r-0001", "--table", "loans", "--key", "1", "--exclude")
    assert tasks(ran, "Maker") == []
    assert tasks(ran, "checker") == [("decide", proposal), ("sign", "r-0001")]
    with_roles(ran)
    assert tasks(ran, "outsider") == []

    ran("approve", proposal, "--user", "checker")
    assert offered(ran) == {"maker": [("repeat", "r-0001")]}
    assert proposal in ran("tasks", "--user", "maker", "--json").json["tasks"][0]["reason"]["en"]


def test_signers_are_offered_the_run_in_their_turn(tiny):
    signoff = "    signoff: {L1: {owner: maker, approvers: [checker, cfo]}}\n\nnames:"
    tiny.edit("bythebook.yaml", "\nnames:", signoff)
    with_roles(tiny).run()
    assert offered(tiny) == {"checker": [("sign", "r-0001")]}
    tiny("approve", "r-0001", "--user", "checker")
    assert offered(tiny) == {"cfo": [("sign", "r-0001")]}
    tiny("reject", "r-0001", "--comment", "No.", "--user", "cfo")
    assert offered(tiny) == {"maker": [("repeat", "r-0001")]}


def test_a_stop_is_mended_and_work_in_hand_comes_before_the_backlog(ran):
    with_roles(ran).run(data=deliver(ran, "dirty", DIRTY))
    assert offered(ran) == {"maker": [("mend", "r-0002")]}
    first, *starts = ran("tasks", "--user", "maker", "--json").json["tasks"]
    assert (first["kind"], {task["kind"] for task in starts}) == ("mend", {"start"})


def test_what_stops_a_run_unconfirmed_is_put_to_an_approver(tiny):
    tiny.edit("rulebook/definitions/loans.yaml", "  confirmed: shipped\n", "")
    assert with_roles(tiny).run().code == 3
    assert tasks(tiny, "checker") == [("confirm", None)]
    digest = tiny("confirm", "--period", "1998", "--user", "checker", "--json").json["digest"]
    assert tiny("confirm", "--period", "1998", "--digest", digest, "--user", "checker").code == 0
    assert tasks(tiny, "checker") == []


def test_a_makers_ruling_for_their_own_figure_leaves_the_task_to_others(ran):
    header, first, *rest = ran("cells", "r-0001").out.splitlines()
    (ran.root / "manual.csv").write_text("\n".join([header, first + "0", *rest]))
    comparison = ran("compare", "r-0001", "manual.csv", "--json").json["comparison"]
    rule = ("gray", "rule", comparison, "manual_wrong", "{}[{}.{}]".format(*first.split(",")), "--comment", "Typo.")
    assert ("rule", comparison) in tasks(ran, "maker")
    ran(*rule, "--user", "maker")
    assert (tasks(ran, "maker"), ("rule", comparison) in tasks(ran, "checker")) == ([], True)
    ran(*rule, "--user", "checker")
    assert tasks(ran, "checker") == [("sign", "r-0001")]
