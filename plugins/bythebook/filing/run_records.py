"""What a filing run has stored, step by step. Nothing here depends on the project as it stands today."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property

from bythebook.checks.cells import CHECK_CELLS, Checks, checks_of
from bythebook.checks.totals import Split, totals_of
from bythebook.checks.variance import FIRST_VARIANCE_BANDS
from bythebook.compute.adjusting import Adjusted
from bythebook.compute.earlier_figures import as_filed
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.compute.formulas import Formulas
from bythebook.compute.rounding import Filed, Rounding
from bythebook.core import Cell, Period
from bythebook.filing.diagnosis.records import Diagnoses, Diagnosis
from bythebook.filing.priors import Priors
from bythebook.filing.records import FilingPlan, Reviewed
from bythebook.filing.states import Step
from bythebook.filing.tables.records import IntakeRecords
from bythebook.harness.journal import JournalKind
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.forms import Form

KIND = JournalKind("filing", "r", "runs", noun="run")


class FilingRecords(IntakeRecords):
    @cached_property
    def plan(self) -> FilingPlan:
        return self.record(Step.PLAN, FilingPlan)

    @cached_property
    def computes(self) -> dict[str, Skill]:
        """The skill that computes each form."""
        return {call.form: skill for skill, call in self.invocations(Step.COMPUTE, COMPUTE)}

    @cached_property
    def forms(self) -> dict[str, Form]:
        return {form: form_of(skill) for form, skill in self.computes.items()}

    @cached_property
    def checks(self) -> dict[str, Checks]:
        """Each form's checks, as amended."""
        calls = self.invocations(Step.CHECK_CELLS, CHECK_CELLS)
        return {call.form: checks_of(skill, call.amended) for skill, call in calls}

    @cached_property
    def priors(self) -> Priors:
        return self.record(Step.PRIORS, Priors)

    @cached_property
    def series(self) -> dict[Cell, dict[Period, Decimal]]:
        """Each cell's filed figures in earlier periods."""
        return self.priors.series(self.files)

    @cached_property
    def parameters(self) -> dict[str, Decimal]:
        """The value of each parameter that the run's forms read."""
        calls = self.invocations(Step.COMPUTE, COMPUTE)
        return {id_: value for _, call in calls for id_, value in call.parameters.items()}

    @cached_property
    def is_exact(self) -> bool:
        """Whether its percentages are recorded unrounded."""
        return all(call.is_exact for _, call in self.invocations(Step.COMPUTE, COMPUTE))

    @cached_property
    def queries_by_row(self) -> bool:
        """Whether its variances are those of the skill's first version, which knew no causes."""
        return any(call.hash == FIRST_VARIANCE_BANDS.hash for call in self.plan.plan.calls)

    @cached_property
    def formulas(self) -> Formulas:
        return self.formulas_of(self.forms, self.parameters)

    def formulas_of(self, forms: Mapping[str, Form], parameters: Mapping[str, Decimal]) -> Formulas:
        """The formulas of those forms, with the run's history. It stops where they need a figure that is not in it."""
        wanted = {one for form in forms.values() for rule in form.cells.values() for one in rule.earlier_operands}
        earlier = as_filed(wanted, forms, self.plan.periods, self.series) if wanted else {}
        return Formulas(forms, parameters, earlier, self.is_exact)

    def totals(self, form: str) -> dict[Cell, list[Split]]:
        return totals_of(self.computes[form], self.checks[form], self.plan.entity.scope)

    @cached_property
    def figures(self) -> Adjusted:
        """The unrounded figures, after adjustments."""
        return self.record(Step.ADJUST, Adjusted)

    @cached_property
    def filed(self) -> dict[Cell, Decimal | None]:
        """The rounded figures. In a run that stopped before rounding, they are trial figures."""
        record = self.maybe(Step.ROUND, Filed) or Filed(figures=tuple(Rounding(self.figures, self.forms).choose()))
        return record.by_cell()

    @cached_property
    def as_filed(self) -> dict[Cell, Decimal | str | None]:
        """The rounded figures with the texts, which are whole. Show a text only through a `Viewer`."""
        return {**self.filed, **self.figures.texts()}

    @cached_property
    def issuing(self) -> tuple[str, ...]:
        """The forms that get a new edition. A form whose figures are unchanged gets none, unless no form would."""
        returned = {form for form, edition in self.priors.editions.items() if edition.is_returned}
        unchanged = set(self.record(Step.ROUND, Filed).held) - returned
        return tuple(form for form in self.plan.official if form not in unchanged) or self.plan.official

    @property
    def digest(self) -> str:
        return self.record(Step.REVIEW, Reviewed).digest

    @property
    def diagnoses(self) -> tuple[Diagnosis, ...]:
        record = self.maybe(Step.DIAGNOSE, Diagnoses)
        return record.diagnoses if record else ()
