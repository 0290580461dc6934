import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bythebook.core import Refused
from bythebook.filing.records import Reviewed
from bythebook.store import schema
from bythebook.store.store import Store


def test_the_migrations_make_the_schema(tmp_path):
    with Store.local(tmp_path).transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_records_from_a_later_release_are_refused(tmp_path):
    store = Store.local(tmp_path)
    name = store.files.put_bytes(b'{"format": 2}')
    with pytest.raises(Refused, match="this release can read"):
        store.files.record(name, Reviewed)

    connection = sqlite3.connect(tmp_path / "records.db", isolation_level=None)
    connection.execute("update alembic_version set version_num = '9999'")
    connection.close()
    with pytest.raises(Refused, match="later release"):
        Store.local(tmp_path)
