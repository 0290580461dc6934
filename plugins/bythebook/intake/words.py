"""The words that are recognised in delivered files. They are English here, and each regime adds its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bythebook.core import AnyOf, Vocabulary


@dataclass(frozen=True)
class FileWords(Vocabulary):
    module = "files"

    encodings: tuple[str, ...] = ("utf_8", "utf_16")
    """The earlier is preferred: short UTF-8 text often decodes in a national encoding too, and seldom the reverse."""
    after_year: str = AnyOf("[-/.]")
    after_month: str = AnyOf("[-/.]")
    after_day: str = AnyOf()
    measure: str = AnyOf(r"[-—/]+|[%‰]|bps?|per ?cent|per [0-9,]+|days|months|years|units?:?|y{4}[-/.]?mm[-/.]?dd")
    """A row of units beneath a header holds these, besides units of money."""
    written_on: str = AnyOf(r"\b(?:PREPARED|PRINTED|SUBMITTED) ON\s*:?[-0-9/.\s]*")
    """A return's title may give the day on which it was made, which is not its period."""
    period_names: dict[str, str] = field(default_factory=dict)
    """Each pattern in a return's title is replaced so, to spell a period as we do."""
    retyped_row: str = AnyOf(r"[0-9]+\.0|[0-9.]+e[-+][0-9]+|nan|inf|#.*|[0-9]{4}[-/][0-9].*")
    """A spreadsheet makes this of a row's number that it takes for a number or a date. 2.10 is then 2.1 too."""
    before_part: str = AnyOf(r"[\s_-]")
    after_part: str = AnyOf()
    """These stand round the Roman numeral of a form's part."""
    before_number: str = AnyOf("part|pt|p|chunk|seq")
    after_number: str = AnyOf()
    """These may stand round the number of a table's part, in its file's name."""
    copy_mark: str = AnyOf("[-_]copy[0-9]*$|^copyof|[0-9]copy[0-9]*$")
    """A file manager marks the name of a second copy so. The name is folded, and has no suffix."""
    version_mark: str = AnyOf(r"(?:v|ver|version|rev)[-_.]?[0-9]{1,2}(?![0-9])|final|corrected|revised|resent")
    """This follows a table's name in that of a file that replaces another. The name is folded."""
    form_version: str = AnyOf("(?i:version)")
    """A blank form states its version beneath its rows, in what would pass for a row's number."""
    label_noise: str = AnyOf(r"[^\w]")
    # These give our names for the headers of a list of cells, and for the headers and actions of a list of changes.
    address_headers: dict[str, str] = field(default_factory=lambda: {n: n for n in ("form", "row", "column")})
    figure_headers: tuple[str, ...] = ("value",)
    list_headers: dict[str, str] = field(default_factory=dict)
    actions: dict[str, str] = field(default_factory=dict)
    blank_marks: str = AnyOf(r"n/?a|#n/a|none|nil|nan|nat|[-–—]+|[/?.]")
    """A profile takes these for null markers, in any case. Arrow reads the pattern too."""
    # The rest are for documents.
    lookalikes: dict[int, int] = field(default_factory=dict)
    unspaced_script: str = AnyOf()
    sentence_ends: str = ".;:"
    page_number: str = AnyOf(r"[-—–\s]*[0-9]{1,4}[-—–\s]*|(?i:page)\s+[0-9]+.{0,12}|[0-9]+\s*/\s*[0-9]+")
    list_numerals: dict[str, Callable[[int], str]] = field(default_factory=dict)
    """Each writes a number in one of Word's styles of list."""


@dataclass(frozen=True)
class UnitWords(Vocabulary):
    """The pieces of a statement of a unit of money. They match text that is folded to lower case and to `variants`."""

    module = "units"

    variants: Mapping[int, int | str] = field(default_factory=lambda: str.maketrans("’‘`[]_", "'''() "))
    letters: str = ""
    """This is the range of a script's letters, for a character class."""
    stray_space: str = AnyOf()
    scale_words: dict[str, int] = field(default_factory=dict)
    scale_signs: dict[str, int] = field(default_factory=dict)
    """These give the power of ten of each pattern of Latin letters, and of each single character."""
    currency: str = AnyOf(r"usd|hkd|eur|gbp|jpy|czk|dollars?|crowns?|pounds?|euros?|(?:us|hk)?[$]|[¥€£]")
    native_currency: str = AnyOf()
    home_currency: str = AnyOf()
    base_unit: str = AnyOf()
    base_names: tuple[str, ...] = ("pounds", "euros")
    """These name a currency and also say that amounts are in whole units of it."""
    after_base: str = AnyOf("[),;/]|$")
    label: str = AnyOf(r"(?<![a-z])units?\s*(?:[:=]|of)")
    amount_label: str = AnyOf()
    spellings: tuple[str, ...] = ()
    """These are tried first. Each has a group `unit`, and may use the pieces {lead}, {currency} and {end}."""
    titles: tuple[str, ...] = ()
    """These find the unit in a form's title, given its {base} unit."""
    column_suffix: str = AnyOf("k|mn|mio|bn|cents")
    numeral: str = AnyOf("[0-9][0-9,.]*")
    before_bound: str = AnyOf(r"[<>≤≥]=?|over|under|above|below|than|up to|[0-9]\s*[-—–~]")
    after_bound: str = AnyOf(r"\s*(?:and|or) (?:over|more|above|less|below)")
    rest_of_range: str = AnyOf()
    announcing: str = AnyOf(r"^\W*note")
    filler: str = AnyOf(r"\b(?:all|amounts?|figures|are|in|of|units?|note)\b|[\W_]")
    unit_header: str = AnyOf("units?$|^unit(?:of|name)|scale|uom")
    factor_header: str = AnyOf("amount|amt|scale")
    rate_words: dict[str, int] = field(
        default_factory=lambda: {r"%|per ?cent(?:age)?|pct": -2, "‰|per ?mille": -3, "‱|bps?|basis points?": -4}
    )
    """This gives the power of ten of each pattern that names the unit of a rate."""
    per: tuple[str, ...] = (r"(?<![a-z])per ?(?P<count>10{0,6}|10{0,2}(?:,000)+)(?![0-9.,])(?: units?)?",)
    """A rate that is quoted for so many units, as exchange rates are for 100."""
    examples: tuple[str, ...] = ("thousands", "millions", "cents", "x10000")
    rate_examples: tuple[str, ...] = ("per 100", "percent", "basis points", "per 1")
    multiple: str = AnyOf(r"\b(?:thousand|million|billion)s\b|['’]000\b")
    """The first reader looked for nothing else in a title."""
