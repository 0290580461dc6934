"""A team's own workflow, which certifies a branch's count of its cash.

Install the package, and run `bythebook start cash_count tills.csv --user NAME`. The commands `status`, `explain`,
`approve`, `reject`, `release`, `audit` and `replay` then take the run's id, as they take a filing's.
"""

import csv
from decimal import Decimal

from pydantic import BaseModel, Field

from bythebook.workflows import (
    FileRecords,
    FileRun,
    Finding,
    JournalKind,
    Refused,
    Release,
    Severity,
    Stored,
    Text,
    Work,
    Workflow,
)


class Till(BaseModel):
    till: str
    counted: Decimal
    booked: Decimal


class Tills(Stored):
    tills: list[Till] = Field(min_length=1)


class CashCount(FileRun):
    kind = JournalKind("cash_count", letter="k")


def read(run: FileRecords) -> Work:
    """A refusal in a step stops the run, as a red line does."""
    try:
        rows = [row for path in run.paths.values() for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())]
        return Work(Tills.model_validate({"tills": rows}))
    except ValueError:
        raise Refused(
            Text(en="Each row needs till, counted and booked.", zh="每行须有尾箱、实点数和账面数。")
        ) from None


def compare(run: FileRecords) -> Work:
    """A query must be explained before anybody can sign."""
    queries = [
        Finding(
            severity=Severity.QUERY,
            rule="till-differs",
            place=one.till,
            message=Text(en="the cash differs from the books", zh="实点数与账面数不符"),
            next_step=Text(en="Count again, or explain.", zh="请复点，或说明原因。"),
            difference=one.counted - one.booked,
        )
        for one in run.record("read", Tills).tills
        if one.counted != one.booked
    ]
    return Work(findings=queries, inputs=run.hashes("read"))


def certificate(run: CashCount) -> dict[str, bytes]:
    tills = run.record("read", Tills).tills
    return {"certificate.txt": f"{len(tills)} tills hold {sum(one.counted for one in tills):,}.\n".encode()}


CASH_COUNTS = Workflow(CashCount, steps={"read": read, "compare": compare}, release=Release.of_files(certificate))
