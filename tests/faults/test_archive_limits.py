"""The limits on archives and parts, each tried under the cap on memory and time."""

import gzip
import zipfile

import pytest

from tests.faults.harness import RUN
from tests.faults.test_limits import GIB, MIB, capped
from tests.intake.parts.deliveries import deliver, zipped


def zeros_in_gzip():
    """A gzip file may be many, end to end. These expand to 10 GiB."""
    return {"loans.csv.gz": gzip.compress(bytes(16 * MIB)) * 640}


def stated_size(folder):
    with zipfile.ZipFile(folder / "loans.zip", "w") as archive:
        archive.writestr("loans.csv", "x")
        archive.getinfo("loans.csv").file_size = 65 * GIB


LIMITS = {
    "200 times its size": lambda folder: deliver(folder, zeros_in_gzip()),
    "more than 64 GiB": stated_size,
    "list of files is over 4 MiB": lambda folder: deliver(
        folder, {"loans.zip": zipped({f"{number:01000}": "" for number in range(4200)})}
    ),
    "over 10,000 parts": lambda folder: deliver(
        folder, {"loans.zip": zipped({f"part-{number:05}": "" for number in range(10_001)}, zipfile.ZIP_STORED)}
    ),
}


@pytest.mark.parametrize("says", LIMITS)
def test_an_archive_past_a_limit_is_refused_quickly(tiny, says):
    (tiny.root / "data/loans.csv").unlink()
    LIMITS[says](tiny.root / "data")
    answer = capped(tiny, *RUN)
    assert (answer.code, says in answer.out) == (3, True)
