import pytest

from bythebook.core import Refused
from bythebook.filing.tables.delivery_changes import require_unchanged
from tests.engine.test_postgres import load, with_warehouse
from tests.intake.test_stale import read


def test_a_row_that_was_mended_in_the_warehouse_since_the_run_is_noticed(tiny, database):
    with_warehouse(tiny, database)
    load(database)
    run = read(tiny, "warehouse")
    database("update loan set status = status where loan_id = 1")
    require_unchanged(run)
    database("update loan set status = 'B' where loan_id = 1")
    with pytest.raises(Refused, match="loans in the warehouse has changed since r-0001"):
        require_unchanged(run)
