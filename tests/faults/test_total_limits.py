"""The limits on total rows and flags, each tried under the cap on memory and time."""

import pytest

from tests.faults.harness import RUN
from tests.faults.test_limits import MIB, capped
from tests.support.project import LOANS

LIMITS = {
    "over 5,000 rows of totals": (LOANS + "小计;;1;;;\n" * 200_000, ""),
    "over 1 MiB": (LOANS, " " * 2 * MIB),
    "over 20,000 rows": (LOANS, "4\n" * 500_000),
    "over 2,000 characters": (LOANS, "a=" * 500_000),
    "over 100 values": (LOANS, ("a " * 900 + "\n") * 500),
    "over 10 times": (LOANS, f"{'a' * 32}  loans.csv\n" * 19_000),
}


@pytest.mark.parametrize("says", LIMITS)
def test_totals_past_a_limit_are_refused_quickly(tiny, says):
    (tiny.root / "rulebook/sources.yaml").write_text("loans: {flag: .ok}")
    for name, text in zip(("loans.csv", "loans.ok"), LIMITS[says], strict=True):
        (tiny.root / "data" / name).write_text(text, "utf-8")
    answer = capped(tiny, *RUN)
    assert (answer.code, says in answer.out) == (3, True)
