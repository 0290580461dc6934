"""Which of the names that Airflow gives a task are taken for a login. tests/deployment has FAB give them."""

import pytest
from hypothesis import given, strategies as st

from bythebook.app.actors import Actor
from bythebook.core import Refused
from bythebook.orchestration.logins import person, stamped
from tests.support.project import refused, tiny_project

# A machine's account, and what FAB makes of a first and a last name.
UNSTAMPED = ["checker", "Wang Wei", "login:checker ", " login:checker", "login: checker", "", " "]


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    project = tiny_project(tmp_path_factory.mktemp("logins") / "tiny")
    project.edit("bythebook.yaml", "mode: test", "mode: production")
    return Actor.at(project.root).as_scheduler()


@given(st.from_regex(r"[a-z王%:@\\](%20|[ a-z伟%:.]){0,8}[a-z0%]", fullmatch=True))
def test_a_stamped_login_comes_through_whole_and_proved(production, login):
    assert person(production, stamped(login)).name == login


@pytest.mark.parametrize("name", UNSTAMPED)
def test_production_takes_no_other_name_even_once_that_login_is_proved(production, name):
    person(production, stamped("checker"))
    with refused("proves no login"):
        person(production, name)


def test_a_test_project_takes_another_name_as_typed_so_that_production_will_disregard_it(tiny):
    scheduler = Actor.at(tiny.root).as_scheduler()
    assert person(scheduler, "Wang Wei").name == "Wang Wei"
    assert scheduler.project.store.witnesses == {}
    with pytest.raises(Refused):
        person(scheduler, "").acting()
