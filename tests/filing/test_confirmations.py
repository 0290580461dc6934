"""Who has confirmed what a return rests on."""

from bythebook.core.period import Period
from bythebook.filing.rules import Rules
from bythebook.filing.unconfirmed import Unconfirmed
from bythebook.rulebook.project import Project


def waiting(desk, period=None):
    project = Project.find(desk.root)
    return Unconfirmed.of(Rules(project, project.entity(None), Period.parse(period or desk.period)))


def test_a_role_limited_to_one_form_is_offered_only_what_no_other_form_rests_on(bank):
    bank.edit("bythebook.yaml", "mode: test", "mode: production")
    everything = waiting(bank)
    own = everything.only(lambda form: form == "G01")
    assert all(item.forms for item in everything.items)
    assert {item.forms for item in own.items} == {frozenset({"G01"})}
    own.confirm("li", own.digest)
    left = waiting(bank)
    assert set(left.items) == set(everything.items) - set(own.items)
    assert any(len(item.forms) > 1 and "G01" in item.forms for item in left.items)
