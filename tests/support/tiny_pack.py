"""The tiny project as a pack, in two releases."""

import shutil

from tests.support import ROOT
from tests.support.project import LOANS, ProjectDriver

FORM, DEFINITIONS = "rulebook/forms/L1.yaml", "rulebook/definitions/loans.yaml"
OLD_MODEL, NEW_MODEL = (f"dbt_project/models/fct_granted_v{version}.sql" for version in (1, 2))

_MANIFEST = """\
format: 1
name: tiny
version: 1.0.0
changelog:
  - version: 1.0.0
    changes: [{says: The first release., periods: {from: 1993-01-01}, forms: [L1]}]
"""


def first_pack(root):
    shutil.copytree(ROOT / "examples/berka", root, ignore=shutil.ignore_patterns(".bythebook"))
    (root / "rulebook/pack.yaml").write_text(_MANIFEST)
    return ProjectDriver(root, "1998")


def announce(pack, says, start="1993-01-01", more=""):
    entry = f"  - version: 2.0.0\n    changes: [{{says: {says}, periods: {{from: {start}}}, forms: [L1]}}]\n{more}"
    pack.edit("rulebook/pack.yaml", "version: 1.0.0\nchangelog:\n", f"version: 2.0.0\nchangelog:\n{entry}")


def second_release(pack):
    """The model's and the definition's next versions replace their first, and loan 4 moves from row 2.4 to 2.3."""
    (pack.root / OLD_MODEL).rename(pack.root / NEW_MODEL)
    pack.edit("dbt_project/models/fct_granted.yml", "{v: 1}", "{v: 2}")
    pack.edit(
        NEW_MODEL, "    status,", "    case when status = 'D' and amount < 1000 then 'C' else status end as status,"
    )
    pack.edit(DEFINITIONS, "id: status\n  version: 1", "id: status\n  version: 2")
    pack.edit(DEFINITIONS, "are in arrears.", "are in arrears, unless the loan is small.")
    pack.edit(FORM, "en: Running and up to date,", "en: Running and sound,")
    answer = pack("skills", "bump")
    assert answer.code == 0, answer.out + answer.err
    announce(pack, "Small arrears count as sound.")
    return pack


def started(root, source):
    root.mkdir()
    project = ProjectDriver(root, "1998")
    answer = project("init", ".", "--pack", source)
    assert answer.code == 0, answer.err
    (root / "data").mkdir()
    (root / "data/loans.csv").write_text(LOANS)
    return project


def upgrade(project, *more):
    return project("pack", "upgrade", "--user", "maker", "--json", *more)


def files_of(project):
    """All but the records, and the merge of an upgrade."""
    paths = (path.relative_to(project.root) for path in project.root.rglob("*") if path.is_file())
    kept = (path for path in paths if path.parts[0] not in (".bythebook", "pack-upgrade"))
    return {path.as_posix(): (project.root / path).read_bytes() for path in kept}
