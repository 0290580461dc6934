"""The words that mark a control total. They are English here, and each regime adds its own."""

from dataclasses import dataclass

from bythebook.core import AnyOf, Vocabulary
from bythebook.rulebook.sources import ROWS


@dataclass(frozen=True)
class ControlWords(Vocabulary):
    """The patterns match text in lower case. Arrow runs the first three too, so those may not look around."""

    module = "controls"

    subtotal: str = AnyOf(r"sub[\s_-]*totals?")
    total: str = AnyOf(r"totals?|\bsum\b")
    grand_total: str = AnyOf(r"grand[\s_-]*totals?")
    after_label: str = AnyOf(r"\s+(?:amount|sum)")
    trailer: str = AnyOf(r"trl|tlr|trailer|trail|footer|eof|end(?:[\s_-]*of[\s_-]*(?:file|data|report))?")
    row_counts: tuple[str, ...] = (ROWS, "count")
    """A line of the file of control totals with one of these measures gives a number of rows."""
    before_count: str = AnyOf(
        r"(?:total|num(?:ber)?(?:[\s_]*of)?)?[\s_]*(?:rows?|rec(?:ord)?s?)[\s_]*(?:count|cnt|num)?"
    )
    after_count: str = AnyOf(r"(?:rows?|records?)(?:\(s\))?(?![a-z])")
    no_rows: str = AnyOf("no rows selected|empty set")
    round_count: str = AnyOf(r"selected|affected|fetched|exported|unloaded|in set|count|copy")
    """These words may stand on a line that gives only a count."""
    after_sum: str = AnyOf()
    """A sum may end in the name of the base unit."""
    round_sum: str = AnyOf("total|sum|of")
    """These may stand round a column's name, where a line gives its sum."""
    timing: str = AnyOf(r"(?:time taken|elapsed|time):\s*[0-9:.]+(?:\s*(?:seconds|ms))?|\([0-9.,]+ sec(?:onds)?\)")
    signature: str = AnyOf(r"(?:(?:prepared|checked|reviewed|approved) by|notes?)\s*:")
    """A line that begins so may follow the total."""
    # The rest are the keys of a flag, without their spaces, underscores and hyphens.
    name_key: str = AnyOf("(?:data)?(?:file|table)(?:name)?|name")
    size_key: str = AnyOf("(?:file)?(?:size|bytes)|filelen(?:gth)?")
    lines_key: str = AnyOf("lines|line(?:count|cnt|num)")
    date_key: str = AnyOf("(?:data|biz|business|report|etl|tx|work|asof)?(?:date|dt)|asof|period")
    checksum_key: str = AnyOf("(?:file)?(?:md5|sha1|sha256|sha512|hash|check)(?:sum)?")
    sum_key: str = AnyOf("(?:total|sum|amount|amt)+")
    failure: str = AnyOf("fail(?:ed|ure)?|error|aborted|incomplete")


WORDS = ControlWords.known()
