"""Seeded trials of the causes that are given for differences and for failed checks.

BYTHEBOOK_TRIALS=all plays 200 manual returns and 100 faults, which takes minutes. Pass -s to see the figures.
"""

import os
import random
import shutil
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

from bythebook.core import half_up
from bythebook.filing.dual.regression import figures_under
from bythebook.filing.trace.cell_rows import Rows
from bythebook.filing.trace.drilldown import drilling
from bythebook.filing.trace.figures import traced
from bythebook.harness.skills.registry import Registry
from bythebook.lineage.rows import by_fact
from tests.support.tables import read_rows, write_rows

RETURNS, FAULTS = (200, 100) if os.environ.get("BYTHEBOOK_TRIALS") == "all" else (18, 10)
SEED = os.environ.get("BYTHEBOOK_SEED", "")
TABLES = ("loans", "ledger", "accounts")
ERRORS = [
    "rounding",
    "unit",
    "sign",
    "transposed_digits",
    "swapped_cells",
    "stale",
    "row",
    "slice",
    "definition_version",
]


class Manual:
    """A form as people would round it, with one error planted. `truth` gives the causes that would be true."""

    def __init__(self, run, earlier, drill, kind, rng):
        name = (
            "FIVE_AREAS"
            if kind == "definition_version"
            else rng.choice(sorted(set(earlier.forms) - {"FIVE_AREAS"} if kind == "stale" else run.forms))
        )
        self.run, self.earlier, self.drill, self.rng, self.form = run, earlier, drill, rng, run.forms[name]
        self.totals = run.totals(name)
        self.exact = {
            cell: value for cell, value in run.figures.exact().items() if cell.form == name and value is not None
        }
        self.values = {cell: self.rounded(cell, value) for cell, value in self.exact.items()}
        rules = self.form.cells
        self.leaves = [
            c
            for c, v in self.values.items()
            if abs(v) > 1 and rules[c].measure and c not in self.totals and rules[c].kind == "amount"
        ]
        self.planted, self.truth = {}, {}
        getattr(self, kind)()

    def rounded(self, cell, exact):
        return half_up(self.form.in_filed_unit(cell, exact), self.form.places(cell))

    def plant(self, cause, values):
        """Half the time the totals follow, as they do in a workbook with formulas."""
        moved = {cell: value - self.values[cell] for cell, value in values.items()}
        self.planted |= dict.fromkeys(values, cause)
        for total, (split, *_) in self.totals.items() if self.rng.random() < 0.5 else ():
            if total in self.values and (
                delta := sum(int(weight) * moved.get(part, 0) for part, weight in split.items())
            ):
                moved[total], self.truth[total] = delta, {"follows", cause}
        self.values |= {cell: self.values[cell] + delta for cell, delta in moved.items()}

    def rounding(self):
        cell = self.rng.choice(self.leaves)
        self.values[cell], self.planted[cell] = (
            self.run.filed[cell] + Decimal(self.rng.choice(["0.01", "-0.01"])),
            "rounding",
        )

    def unit(self):
        cell = self.rng.choice(self.leaves)
        power = self.rng.choice([4, 4, 2, 3] + [-4] * (abs(self.values[cell]) > 1000))
        self.plant("unit", {cell: self.rounded(cell, self.exact[cell].scaleb(power))})

    def sign(self):
        cell = self.rng.choice(self.leaves)
        self.plant("sign", {cell: -self.values[cell]})

    def transposed_digits(self):
        cell = self.rng.choice(self.leaves)
        digits = str(abs(int(self.values[cell] * 100)))
        places = [i for i in range(len(digits) - 1) if digits[i] != digits[i + 1] and (i or digits[1] != "0")]
        if not places:
            return self.transposed_digits()
        at = self.rng.choice(places)
        typed = Decimal(digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :]) / 100
        return self.plant("transposed_digits", {cell: typed.copy_sign(self.values[cell])})

    def swapped_cells(self):
        one = self.rng.choice(self.leaves)
        other = self.rng.choice([cell for cell in self.leaves if abs(self.values[cell] - self.values[one]) > 1])
        self.plant("swapped_cells", {one: self.values[other], other: self.values[one]})

    def stale(self):
        cell = self.rng.choice([cell for cell in self.leaves if abs(self.earlier.filed[cell] - self.values[cell]) > 1])
        self.plant("stale", {cell: self.earlier.filed[cell]})

    def row(self, dimension=None):
        """The whole form is made without those rows, or with them twice."""
        rule, facts = self.form.cells[self.rng.choice(self.leaves)], self.drill.facts(self.run, self.form.form)
        if dimension:
            dimension = self.rng.choice(facts.dimensions(rule))
        lines = facts.contributions(rule, [dimension] if dimension else [])
        key, _, *value = self.rng.choice(
            facts.session.rows(f"select * from ({lines}) where abs(contribution) > 1000 order by all")
        )
        if value == [None]:
            return self.row(dimension)
        where, times = (
            {dimension: value[0]} if dimension else facts.key_columns(rule, key),
            self.rng.choice([-1, -1, 1]),
        )
        [rules] = [own for own in by_fact(self.form.cells.values()) if rule in own]
        for own, part, rest in zip(
            rules, facts.values(rules, where), facts.values(rules, where, rest=True), strict=True
        ):
            if part and (own.kind == "amount" or times < 0):
                self.values[own.cell] = self.rounded(
                    own.cell, rest or 0 if times < 0 else Fraction(self.exact[own.cell]) + Fraction(part)
                )
                self.truth[own.cell] = {"source_row", "follows"}
        self.planted[rule.cell] = "source_row"
        return None

    def slice(self):
        self.row(dimension=True)

    def definition_version(self):
        older = figures_under(Registry(self.run.project.root).skills["five_areas.cells@1.1.0"], self.run).exact()
        cell = self.rng.choice(
            [
                c
                for c in self.values
                if older[c] != self.exact[c] and self.form.cells[c].measure and c not in self.totals
            ]
        )
        self.plant("definition_version", {cell: self.rounded(cell, older[cell])})


@pytest.fixture(scope="module")
def two_months(new_areas_bank, reference, tmp_path_factory):
    project = new_areas_bank.copy(tmp_path_factory.mktemp("trials") / "bank")
    project.file(data=reference / "bank/extracts/2026-08", period="2026-08")
    assert project.run(data=reference / "bank/extracts/2026-09").code == 0
    return project


def test_the_traced_rows_reproduce_every_amount_and_count(two_months):
    run = two_months.find("r-0002")
    cells = [cell for form in run.forms.values() for cell, rule in form.cells.items() if rule.kind != "percent"]
    exact = run.figures.exact()
    with drilling(run.project) as drill:
        for cell in cells if RETURNS == 200 else random.Random(1).sample(cells, 120):
            assert sum(Fraction(line[1]) for line in Rows(drill, traced(run, cell), [])) == exact[cell], cell
        for name, form in run.forms.items():
            assert drill.facts(run, name).cells(form).items() <= exact.items()
    print(f"\n{len(cells)} amount and count cells")


def test_a_small_rise_in_the_non_performing_ratio_is_queried_with_its_cause(two_months):
    [query] = [finding for finding in two_months.find("r-0002").findings if finding.cells[:1] == ("G01_II[1.2.A]",)]
    assert query.rows[0]["why"] == "variance-indicator"
    assert "risk class changed" in query.message.en
    assert "五级分类" in query.message.zh


def test_planted_errors_in_manual_returns_get_their_causes(two_months):
    project, tally = two_months, Counter()
    run, earlier = project.find("r-0002"), project.find("r-0001")
    with drilling(run.project) as drill:
        manuals = [
            Manual(run, earlier, drill, ERRORS[n % len(ERRORS)], random.Random(f"{SEED}{n}")) for n in range(RETURNS)
        ]
    for manual in manuals:
        rows = [
            {"form": c.form, "row": c.row, "column": c.column, "value": f"{v:,f}"} for c, v in manual.values.items()
        ]
        write_rows(project.root / "manual.csv", rows)
        found = {one["cell"]: one for one in project("compare", "r-0002", "manual.csv", "--json").json["differences"]}
        assert set(found) == {str(cell) for cell, value in manual.values.items() if value != run.filed[cell]}
        for cell in (cell for cell in manual.values if str(cell) in found):
            one = found[str(cell)]
            true = {manual.planted[cell]} if cell in manual.planted else manual.truth.get(cell, {"rounding"})
            is_slight = abs(manual.values[cell] - run.filed[cell]) <= Decimal("0.01")
            assert one["cause"] in true | {"unexplained"} | ({"rounding"} if is_slight else set()), (
                one,
                manual.planted,
            )
            if cell in manual.planted:
                kind = "named" if one["cause"] in true else "several" if len(one["candidates"]) > 1 else "missed"
                tally[kind] += 1
                if kind != "named":
                    print(kind, manual.planted[cell], one)
    print(f"\n{RETURNS} returns, planted cells: {dict(tally)}")
    assert tally["named"] >= 0.95 * (tally["named"] + tally["missed"]) - (RETURNS < 200)


class Fault:
    """One fault, planted in an extract. Each kind returns what the first diagnosis must name."""

    def __init__(self, data, kind, rng):
        self.loans, self.ledger, self.accounts = (read_rows(data / f"{name}.csv") for name in TABLES)
        self.rng, self.amount = rng, Decimal(rng.randrange(1, 10 ** rng.randrange(2, 9))) / 100
        sound = [row for row in self.loans if Decimal(row["balance"]) > 1000 and not Decimal(row["overdue_principal"])]
        of_loans = {row["account"] for row in self.accounts if "62" in row["g01_rows"].split("|")}
        self.loan, self.line = rng.choice(sound), rng.choice([row for row in self.ledger if row["account"] in of_loans])
        self.named = getattr(self, kind)()
        for name in TABLES:
            write_rows(data / f"{name}.csv", getattr(self, name))

    def balance(self):
        self.loan["balance"] = Decimal(self.loan["balance"]) + self.amount
        return self.loan["currency"], self.loan["product"]

    def lost(self):
        self.loans.remove(self.loan)
        return self.loan["currency"], self.loan["product"]

    def copied(self):
        self.loans.append(self.loan | {"loan_id": "9" * 20})
        return self.loan["currency"], self.loan["product"], self.loan["loan_id"]

    def currency(self):
        was = self.loan["currency"]
        self.loan["currency"] = self.rng.choice(sorted({"CNY", "USD", "EUR", "HKD"} - {was}))
        return was, self.loan["loan_id"]

    def branch_lost(self):
        self.loans = [row for row in self.loans if row["branch"] != self.loan["branch"]]
        return [f"branch {self.loan['branch']}"]

    def branch_twice(self):
        own = [row for row in self.loans if row["branch"] == self.loan["branch"]]
        self.loans += [row | {"loan_id": f"X{row['loan_id']}"} for row in own]
        return [self.loan["branch"]]

    def one_side(self):
        self.line["balance"] = Decimal(self.line["balance"]) + self.amount
        return self.line["currency"], self.line["account"]

    def posting(self):
        other = next(r for r in self.ledger if r["currency"] == self.line["currency"] and r["account"][0] == "2")
        other["balance"] = Decimal(other["balance"]) - self.amount
        return self.one_side()

    def unmapped(self):
        account = next(row for row in self.accounts if row["account"] == self.line["account"])
        account["g01_rows"] = account["g01_rows"].replace("|62", "")
        return [account["account"]]

    def mapped_twice(self):
        held = {row["account"] for row in self.ledger if Decimal(row["balance"])}
        account = self.rng.choice([row for row in self.accounts if row["account"] in held and row["account"][0] == "1"])
        account["g01_rows"] += "|21"
        return [account["account"]]


def test_the_first_diagnosis_names_the_planted_slice(new_bank, reference, tmp_path):
    kinds = [name for name in vars(Fault) if not name.startswith("_")]
    project, missed = new_bank.copy(tmp_path / "bank"), []
    project.file_only("G01, G01_II")
    project.file(data=reference / "bank/extracts/2026-08", period="2026-08")
    for number in range(FAULTS):
        data = shutil.copytree(
            reference / "bank/extracts/2026-09", tmp_path / str(number), copy_function=shutil.copyfile
        )
        kind = kinds[number % len(kinds)]
        named = Fault(data, kind, random.Random(f"{SEED}{number}")).named
        answer = project.run(data=data)
        assert answer.code == 3, kind
        first = answer.json["diagnoses"][0]
        said = str([first["summary"]["en"], first["slices"][:2], first["rows"][:3]])
        print(kind, len(answer.red_lines), "→", first["layer"]["en"], "|", first["summary"]["en"])
        if not all(name in said for name in named):
            missed.append((kind, named, said))
    print(f"\n{FAULTS - len(missed)} of {FAULTS} named", *missed, sep="\n")
    assert len(missed) <= FAULTS // 20
