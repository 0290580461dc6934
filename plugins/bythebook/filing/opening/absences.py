"""The forms that a run's checks read and that it does not have, and who has answered for that."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from bythebook.checks.book import not_in_pack
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import MAX_ROWS, Finding, Severity, Text, tr
from bythebook.filing.opening.form_selection import FormSelection, is_the_head_offices
from bythebook.filing.opening.run_forms import RunForms
from bythebook.filing.rules_in_force import Rules
from bythebook.rulebook.definitions import is_confirmed


class Absences:
    def __init__(self, rules: Rules, selection: FormSelection, forms: RunForms) -> None:
        self._rules, self._selection, self._later, computed = rules, selection, forms.later, forms.computed
        self._computed = computed
        declarations = rules.entity.absent_in(rules.period)
        self._declared = {form for one in declarations for form in one.forms}
        is_test = rules.project.is_test
        confirmed = (one for one in declarations if is_confirmed(one.confirmed, accept_shipped=is_test))
        self._confirmed = {form: one.reason for one in confirmed for form in one.forms}
        self._readers: dict[str, list[str]] = defaultdict(list)
        theirs = {
            form for form, skill in rules.of(COMPUTE.kind).items() if is_the_head_offices(form_of(skill), rules.entity)
        }
        for reader in computed:
            for check in rules.checks(reader).checks:
                if check.may_bind(rules.entity.filer):
                    for form in sorted(check.named_forms(reader) - {*computed, *selection.entered, *theirs}):
                        self._readers[form].append(check.id)

    @property
    def reasons(self) -> dict[str, Text]:
        """Why a form is not in the run, with the entity's own words where it has declared the absence."""
        reasons = {form: why for form, why in self._selection.reasons.items() if form not in self._selection.periods}
        reasons |= {form: self._why(form) for form in self._later}
        for form in sorted(self._readers.keys() & self._confirmed.keys() - self._later.keys()):
            why, said = self._why(form), self._confirmed[form]
            reasons[form] = tr("{why}. It is declared absent: {said}", why=why, said=said)
        return reasons

    def findings(self) -> Iterator[Finding]:
        """A form of the project is only a query, as it comes back when it is due. So is any form, until the entity
        has begun to declare them."""
        yield from self._unmet_needs()
        open_ = sorted(self._readers.keys() - self._confirmed.keys() - self._later.keys())
        unconfirmed = sorted({*(form for form in open_ if form in self._declared), *self._left_out_unconfirmed()})
        undeclared = [form for form in open_ if form not in self._declared]
        has_begun = any(not one.retired_from for one in self._rules.entity.absent_in(self._rules.period))
        unknown = [form for form in undeclared if has_begun and form not in self._selection.reasons]
        queried = [form for form in undeclared if form not in unknown]
        if unconfirmed:
            yield self._unconfirmed(unconfirmed)
        if unknown:
            yield self._undeclared(unknown, Severity.RED_LINE)
        if queried:
            yield self._undeclared(queried, Severity.QUERY)
        if later := sorted(self._readers.keys() & self._later.keys()):
            yield self._deferred(later)

    def _unmet_needs(self) -> Iterator[Finding]:
        """A check can go unevaluated, but a cell cannot go uncomputed."""
        needs = self._selection.needs
        for form in sorted({form for reader in self._computed for form in needs[reader]}.difference(self._computed)):
            readers = ", ".join(reader for reader in self._computed if form in needs[reader])
            about = {"readers": readers, "form": form}
            yield Finding(
                rule="needed-form-absent",
                place=form,
                message=tr("{readers} is computed from {form}, but {why}", why=self._why(form), **about),
                next_step=tr(
                    "Let the run compute {form}, or leave out {readers} too, under `absent` in bythebook.yaml.", **about
                ),
            )

    def _left_out_unconfirmed(self) -> set[str]:
        """Nobody stops filing a form by an edit alone, whether or not a check reads it."""
        rules, held = self._rules, self._selection.reasons
        is_test = rules.project.is_test
        omitting = (one for one in rules.entity.absent_in(rules.period) if one.omits)
        waiting = (one for one in omitting if not is_confirmed(one.confirmed, accept_shipped=is_test))
        return {form for one in waiting for form in one.forms if form in held}

    def _why(self, form: str) -> Text:
        if day := self._later.get(form):
            return tr("{form} is due later, on {day}, and its ties are checked when it is filed", form=form, day=day)
        return self._selection.reasons.get(form) or not_in_pack(form)

    def _finding(self, rule: str, forms: Sequence[str], message: Text, next_step: Text, severity: Severity) -> Finding:
        rows = [{"form": f, "reason": str(self._why(f)), "checks": ", ".join(self._readers.get(f, ()))} for f in forms]
        listing = partial(Finding, place=", ".join(forms), rows=tuple(rows[:MAX_ROWS]), count=len(forms))
        return listing(severity=severity, rule=rule, message=message, next_step=next_step)

    def _undeclared(self, forms: Sequence[str], severity: Severity) -> Finding:
        names, count = ", ".join(forms), len({check for form in forms for check in self._readers[form]})
        example = f"`absent: [{{forms: [{names}], reason: {{zh: …, en: …}}, confirmed: shipped}}]`"
        message = tr(
            "{count} checks read {names}, which this run lacks and nobody has declared absent, so they cannot run",
            count=count,
            names=names,
        )
        next_step = tr(
            "Bring the forms in with `bythebook enter`; or give the entity {example} in bythebook.yaml. Then run "
            "again.",
            example=example,
        )
        return self._finding("absent-form-undeclared", forms, message, next_step, severity)

    def _deferred(self, forms: Sequence[str]) -> Finding:
        names, count = ", ".join(forms), len({check for form in forms for check in self._readers[form]})
        message = tr(
            "{count} checks read {names}, which is due later, so they wait for the run that files it",
            count=count,
            names=names,
        )
        next_step = tr(
            "A check that fails then holds up the later form. To have it evaluated now, name that form with `--form` "
            "too."
        )
        return self._finding("checks-deferred", forms, message, next_step, Severity.NOTE)

    def _unconfirmed(self, forms: Sequence[str]) -> Finding:
        names, command = ", ".join(forms), f"`bythebook confirm --period {self._rules.period}`"
        message = tr("nobody here has confirmed the declaration that the run may lack {names}", names=names)
        if all(self._rules.entity.has_retired(form, self._rules.period.end) for form in forms):
            message = tr("the retirement of {names} is not confirmed. In production it takes two people", names=names)
        next_step = tr("Confirm it in the workbench, or with {command}. Then run again.", command=command)
        return self._finding("absent-form-unconfirmed", forms, message, next_step, Severity.RED_LINE)
