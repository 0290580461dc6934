"""China's regulators: the 1104 returns and their check notation, and the Chinese that people write in files."""

# The core imports this module as it loads, so its names come from their own modules.
from bythebook.core.record import Text
from bythebook.core.regime import Regime

REGIME = Regime(
    scopes={
        "domestic": Text(zh="境内", en="domestic"),
        "legal_entity": Text(zh="法人", en="legal entity"),
        "consolidated": Text(zh="并表", en="consolidated"),
        "branch": Text(zh="分支机构", en="branch"),
    },
    rows=r"(?:[IVXW]{1,4}\.|附注)?[0-9]+[a-z]?(?:\.(?:[0-9]+[a-z]?|[a-z]))*",
    columns=r"[A-Z]{1,2}[0-9]{0,2}",
    languages=("zh", "en"),
    year_end=12,
    branch_scope="branch",
)
