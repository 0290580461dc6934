"""Screening skills: a frozen dbt model that lists evidence, with its thresholds and its typology."""

import csv
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from string import Formatter

from pydantic import Field

from bythebook.compute.dbt import PROJECT, DbtNode, Engines, batches, failure
from bythebook.compute.staging import model_of, selector
from bythebook.core import Identifier, Invalid, Period, Record, Refused, Stop, Stored, Text
from bythebook.engine.engine import DbtEngine, identifier
from bythebook.harness.skills.skill import Action, Arguments, Contract, Skill

TRANSACTIONS = "transactions"
HOLDERS = "holders"
TYPOLOGIES = "rulebook/typologies"
COLUMNS = ("account_id", "pattern", "transaction_id", "posted_on")
"""The columns of a rule's model. `pattern` tells one occurrence in an account from another."""


class Typology(Record):
    name: Text
    why: Text
    """What the rule looks for, as a noun phrase. {name} stands for a column of its terms."""
    how: Text
    citation: Text
    fincen: dict[int, int] = Field(default_factory=dict)
    """FinCEN's type of suspicious activity, by subtype."""


class ScreenArguments(Arguments):
    rule: Identifier
    period: Period

    def check(self, skill: Skill) -> None:
        if self.rule != skill.manifest.subject:
            raise Invalid("it looks for {subject}", subject=skill.manifest.subject)


class Hit(Record):
    rule: Identifier
    account: str
    transactions: tuple[str, ...] = Field(min_length=1)


class Hits(Stored):
    hits: tuple[Hit, ...]


SCREEN = Contract("screen", ScreenArguments, Hits, frozenset({Action.READ_SNAPSHOT, Action.RUN_SQL}))


def typology_path(rule: str) -> str:
    return f"{TYPOLOGIES}/{rule}.yaml"


def typology_of(skill: Skill) -> Typology:
    return skill.document(typology_path(skill.manifest.subject), Typology)


def terms_of(skill: Skill) -> list[dict[str, str]]:
    """A rule's thresholds are the rows of its seed."""
    path = f"{PROJECT}/seeds/{skill.manifest.subject}_terms.csv"
    rows = list(csv.DictReader(skill.bundle.files.get(path, "").splitlines()))
    if not rows or not all(row.get("currency") for row in rows):
        raise Refused("its model must read {path}, in which each row names its currency.", path=path)
    return rows


def require_worded(skill: Skill) -> None:
    names = {
        name for _, text in typology_of(skill).why for _, name, _, _ in Formatter().parse(text) if name is not None
    }
    if unknown := sorted(names - terms_of(skill)[0].keys()):
        raise Refused("its typology names {unknown}, which its terms lack.", unknown=", ".join(unknown))


def screen(invocations: Sequence[tuple[Skill, ScreenArguments]], engines: Engines, scratch: Path) -> Hits:
    hits: list[Hit] = []
    calls = {skill.ref: arguments for skill, arguments in invocations}
    for batch in batches((skill, arguments.period) for skill, arguments in invocations):
        with batch.build([selector(skill.manifest) for skill in batch.skills], engines, scratch) as (built, engine):
            if findings := [failure(node) for node in built if node.error]:
                raise Stop(findings)
            hits += [hit for skill in batch.skills for hit in collect(skill, calls[skill.ref], built, engine)]
    return Hits(hits=tuple(sorted(hits, key=lambda hit: (hit.account, hit.rule))))


def collect(skill: Skill, call: ScreenArguments, built: Iterable[DbtNode], engine: DbtEngine) -> Sequence[Hit]:
    """Each account's patterns that reach into the period. Earlier days are delivered only to complete those."""
    relations = {(node.name, node.version): node.relation for node in built if not node.skipped}
    if (relation := relations.get(model_of(skill.manifest))) is None:
        raise Refused("dbt did not build the model of {skill}.", skill=skill.ref)
    evidence: dict[str, list[str]] = {}
    for account, transaction in engine.rows(_in_period(identifier(relation), call.period.start)):
        evidence.setdefault(account, []).append(transaction)
    hits = [{"rule": call.rule, "account": account, "transactions": sorted(ids)} for account, ids in evidence.items()]
    return SCREEN.accept(skill, call, {"hits": hits}).hits


def _in_period(relation: str, start: date) -> str:
    return f"""
        select distinct account_id, transaction_id
        from (
            select account_id, transaction_id, max(posted_on) over (partition by account_id, pattern) as last_day
            from {relation}
        ) as evidence
        where last_day >= date '{start}'
    """
