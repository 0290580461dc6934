import pytest

from tests import postgres


@pytest.fixture(scope="session")
def new_database():
    with postgres.running() as server:
        yield server.new_database


@pytest.fixture
def database(new_database, monkeypatch):
    """An empty one, which the connection `pg` names."""
    made = new_database()
    monkeypatch.setenv("BYTHEBOOK_CONN_PG", made.url)
    return made
