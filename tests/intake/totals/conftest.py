from itertools import count

import pytest

from bythebook.store.files import Files
from tests.support.totals import checked


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """Reads those files as the table of loans, each time in a new folder."""
    root, numbers = tmp_path_factory.mktemp("totals"), count()
    files = Files(root / "store")
    return lambda contents, **more: checked(files, root / str(next(numbers)), contents, **more)
