"""Holds a finished text against its case, knowing nothing of how the text was written."""

import re
from collections.abc import Iterator

from bythebook.casework.sar.briefing import term_text
from bythebook.casework.sar.cases import Case, Direction, sum_of
from bythebook.core import grouped
from bythebook.llm.briefs import Narrative

_WITH_DIGITS = re.compile(r"[A-Za-z_-]*[0-9][0-9A-Za-z_-]*(?:[.,][0-9]+)*")


def untraced(case: Case, narrative: Narrative) -> list[str]:
    """Each amount, date, count or id in the narrative that the case does not hold."""
    known = {token for text in _evidence_texts(case) for token in _WITH_DIGITS.findall(text)}
    texts = [*(paragraph.text for paragraph in narrative.paragraphs), narrative.reading]
    ids = {transaction.transaction_id for transaction in case.transactions}
    strays = [token for text in texts for token in _WITH_DIGITS.findall(text) if token not in known]
    strays += [id_ for id_ in narrative.reading_cites if id_ not in ids]
    return list(dict.fromkeys(strays))


def _evidence_texts(case: Case) -> Iterator[str]:
    yield str(case.entity.name)
    yield from (str(value) for _, value in case.holder if value)
    for row in case.transactions:
        yield f"{row.transaction_id} {row.posted_on} {row.payer} {row.payee} {row.channel} {row.place}"
        yield grouped(row.amount)
    yield from (grouped(sum_of(case.flow(way, currency))) for currency in case.currencies for way in Direction)
    yield from (f"{count:,}" for count in range(max(len(case.transactions), len(case.other_accounts)) + 1))
    for match in case.matches.values():
        typology = match.typology
        yield from map(str, (match.skill, typology.citation, typology.name, typology.why, typology.how))
        yield from (term_text(value) for row in match.terms for value in row.values())
