"""What a model may be asked. A call is paid for before it is made, so neither a crash nor a retry gets one free."""

from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from bythebook.core import Refused, digest
from bythebook.rulebook.policies import ModelBudget, ModelSettings
from bythebook.store.schema import spending
from bythebook.store.store import Store


class Exhausted(Refused):
    """The budget is spent, which ends the task."""


@dataclass(frozen=True)
class Budget:
    store: Store
    model: ModelSettings
    run: str

    def reserve(self, prompt: str, tokens: int) -> int:
        """Returns the reservation, to settle later. `tokens` is the most that the call can take."""
        month, step = this_month(), digest([self.run, prompt])
        limits = (
            ("per_run", self.model.per_run, spending.c.run == self.run),
            ("per_month", self.model.per_month, spending.c.month == month),
        )
        with self.store.transaction() as connection:
            for name, limit, which in limits:
                is_new = not _spent(connection, which & (spending.c.step == step)).calls
                spent, more = dict(_spent(connection, which)), {"steps": int(is_new), "calls": 1, "tokens": tokens}
                for what, most in limit:
                    if spent[what] + more[what] > most:
                        raise Exhausted(
                            "The model's budget is exhausted: {spent:,} of {most:,} {what} are spent, and this needs "
                            "{more:,}. It is set by model.{name}.",
                            spent=spent[what],
                            most=most,
                            what=what,
                            more=more[what],
                            name=name,
                        )
            row = spending.insert().values(month=month, run=self.run, step=step, tokens=tokens)
            return int(connection.execute(row.returning(spending.c.number)).scalar_one())

    def settle(self, reservation: int, tokens: int) -> None:
        with self.store.transaction() as connection:
            connection.execute(spending.update().where(spending.c.number == reservation).values(tokens=tokens))


def this_month() -> str:
    return f"{datetime.now(UTC):%Y-%m}"


def spent_in(store: Store, month: str) -> ModelBudget:
    with store.reading() as connection:
        return _spent(connection, spending.c.month == month)


def _spent(connection: sa.Connection, which: sa.ColumnElement[bool]) -> ModelBudget:
    sums = sa.select(sa.func.count(spending.c.step.distinct()), sa.func.count(), sa.func.sum(spending.c.tokens))
    steps, calls, tokens = connection.execute(sums.where(which)).one()
    return ModelBudget(steps=steps, calls=calls, tokens=tokens or 0)
