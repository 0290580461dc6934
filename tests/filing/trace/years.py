"""`tiny` with two indicators and two years of made-up loans. 1997 is released, and 1998 awaits sign-off."""

import random
from fractions import Fraction

from tests.support.project import tiny_project

THEN, NOW = "r-0002", "r-0003"
_FILES = {
    "rulebook/indicators.yaml": """
- id: mean_size
  name: {zh: 规模比, en: Size against the year's start}
  formula: "L1[1.B]×2/(YEAR_START(L1[1.B])+L1[1.B])"
  direction: at_least
  limit: min_size
- id: arrears
  name: {zh: 欠款率, en: Arrears ratio}
  formula: "(L1[2.2.B]+L1[2.4.B])/L1[1.B]"
  direction: at_most
  limit: max_arrears
""",
    "rulebook/parameters/limits.yaml": """
- id: max_arrears
  name: {zh: 欠款率上限, en: Most arrears}
  citation: Rule 7
  values: [{from: 1993-01-01, value: 90%}, {from: 1998-01-01, value: 10%}]
- id: min_size
  name: {zh: 规模下限, en: Least size}
  citation: Rule 8
  values: [{from: 1993-01-01, value: 1%}]
""",
}
_NAMES = """  columns: {granted_on: date, loan_id: 借据号, status: 状态, amount: 金额}
  codes: {status: {A: 结清, B: 违约, C: 正常, D: 欠款}}
"""


def _books():
    """Each year's loans by id, with status, duration and amount. Some come, some go, and some change their status."""
    chance = random.Random(20)

    def loan():
        duration = chance.choice((12, 24, 36))
        return {"status": chance.choice("ABCCCD"), "duration": duration, "amount": duration * chance.randint(50, 900)}

    then = {str(id_): loan() for id_ in range(1, 41)}
    now = {id_: one | {"status": chance.choice((one["status"], "D"))} for id_, one in list(then.items())[4:]}
    return then, now | {str(id_): loan() for id_ in range(41, 48)}


BOOKS = _books()


def arrears(book, chosen=lambda id_, loan: True):
    """The numerator and the denominator of those loans."""
    loans = [loan for id_, loan in book.items() if chosen(id_, loan)]
    return [Fraction(sum(one["amount"] for one in loans if one["status"] in codes)) for codes in ("BD", "ABCD")]


def _delivered(book):
    lines = (
        "{};9{}0102;{amount};{duration};{};{status}\n".format(
            id_, int(id_) % 5 + 3, one["amount"] // one["duration"], **one
        )
        for id_, one in book.items()
    )
    return "loan_id;date;amount;duration;payments;status\n" + "".join(lines)


def years_project(root):
    project = tiny_project(root, _delivered(BOOKS[0]))
    for name, text in _FILES.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, "utf-8")
    project.edit("bythebook.yaml", "  columns: {granted_on: date}\n", _NAMES)
    import_year(project, 1996, {"1": 50_000})
    project.file(period="1997")
    (root / "data/loans.csv").write_text(_delivered(BOOKS[1]))
    answer = project.run()
    assert answer.code == 0, answer.out
    return project


def import_year(project, year, amounts):
    (folder := project.root / f"old-{year}").mkdir()
    lines = "".join(f"L1,{row},B,{amount}\n" for row, amount in amounts.items())
    (folder / f"L1 {year}.csv").write_text(f"form,row,column,value\n{lines}")
    answer = project("history", "import", folder, "--user", "maker")
    assert answer.code == 0, answer.err
