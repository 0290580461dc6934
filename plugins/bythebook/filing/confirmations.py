"""What a period's returns rest on that nobody here has confirmed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from bythebook.checks.cells import CHECK_CELLS, checks_of
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.compute.forms import COMPUTE, form_of, forms_needed, parameters_of
from bythebook.compute.staging import STAGE
from bythebook.core import Refused, Text, digest, listed, plain, tr
from bythebook.filing.rules_in_force import Rules
from bythebook.harness import confirmations
from bythebook.harness.approval import require_shown
from bythebook.harness.logbook import refusals_journalled
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.definitions import Confirmed, is_confirmed
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.entities import Absent
from bythebook.rulebook.indicators import load_indicators
from bythebook.rulebook.layouts import layout_fingerprint
from bythebook.rulebook.terms import Terms


@dataclass(frozen=True)
class UnconfirmedItem:
    name: str
    title: Text
    fingerprint: str
    says: tuple[Text, ...]
    forms: frozenset[str]
    """These forms rest on it. A confirmation outlives its period, so those that fall due later count too."""
    definition: str | None = None
    """Its id, if it is a definition."""

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(filter(None, (self.name, self.fingerprint, self.definition)))


@dataclass(frozen=True)
class Unconfirmed:
    rules: Rules
    items: tuple[UnconfirmedItem, ...]

    @classmethod
    def of(cls, rules: Rules) -> "Unconfirmed":
        found = _Gatherer(rules)
        items = (*found.definitions(), *found.nils(), *found.absences(), *found.layouts(), *found.parameters())
        return cls(rules, tuple(dict.fromkeys(items)))

    def only(self, sees: Callable[[str], bool]) -> "Unconfirmed":
        """The items all of whose forms pass that test."""
        return Unconfirmed(self.rules, tuple(item for item in self.items if all(map(sees, item.forms))))

    def chosen(self, keys: Collection[str]) -> "Unconfirmed":
        """The items that have those names or fingerprints. A definition's id will do for its name."""
        known = {key for item in self.items for key in item.keys}
        if unknown := [key for key in keys if key not in known]:
            raise Refused(
                "{count} of those chosen do not wait to be confirmed, or have been reworded. Read the list again.",
                count=len(unknown),
            )
        return Unconfirmed(self.rules, tuple(item for item in self.items if not item.keys.isdisjoint(keys)))

    @property
    def digest(self) -> str:
        return digest(sorted(item.fingerprint for item in self.items))

    def confirm(self, actor: str, shown: str) -> None:
        with refusals_journalled(self.rules.project, actor, "confirm"):
            if not self.items:
                raise Refused("Nothing of {period} waits to be confirmed.", period=self.rules.period)
            require_shown(tr("what is to be confirmed"), self.digest, shown)
        # The logbook keeps them by name, and two declarations may be called alike.
        named: dict[str, str] = {}
        for number, item in enumerate(self.items, 1):
            named[f"{item.name} ({number})" if item.name in named else item.name] = item.fingerprint
        confirmations.confirm(self.rules.project, actor, self.digest, named.items())


class _Gatherer:
    """Finds the items. All that is frozen counts, since promoting a version needs its definitions confirmed."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._entity = rules, rules.entity
        self._computes, self._checks, self._stages, self._suites = (
            self._skills(contract.kind) for contract in (COMPUTE, CHECK_CELLS, STAGE, CHECK_INPUTS)
        )

    def definitions(self) -> Iterator[UnconfirmedItem]:
        skills = [skill for form in self._computed for skill in self._computes[form]]
        skills += [s for kind in (self._stages, self._suites, self._checks) for group in kind.values() for s in group]
        bound = {ref for skill in skills for ref in skill.bundle.definitions}
        viewed = {view.definition for term in Terms.load(self._rules.project.root).views for view in term.by.values()}
        resting = self._forms_by_definition()
        rulebook = confirmations.confirmed_definitions(self._rules.project)
        for one in (rulebook.by_ref | rulebook.superseded).values():
            is_viewed = one.id in viewed and one.ref in rulebook.by_ref and one.in_force.covers(self._rules.period)
            is_used = one.ref in bound or is_viewed
            if is_used and self._waits(one.confirmed):
                says = tuple(filter(None, (one.name, one.meaning, one.reading, Text.same(one.citation))))
                forms = frozenset(resting[one.ref] or self._computes)
                yield UnconfirmedItem(one.ref, one.name, one.fingerprint, says, forms, one.id)

    def nils(self) -> Iterator[UnconfirmedItem]:
        for nil in self._entity.nil:
            if nil.form in self._computed and self._waits(nil.confirmed):
                fingerprint = confirmations.nil_fingerprint(self._entity, nil)
                name = f"{nil.form} nil {', '.join(nil.places)}"
                title = tr("{form} has nothing to report in {places}", form=nil.form, places=listed(nil.places))
                yield UnconfirmedItem(name, title, fingerprint, (nil.reason,), frozenset({nil.form}))

    def absences(self) -> Iterator[UnconfirmedItem]:
        for absent in self._entity.absent_in(self._rules.period):
            readers = frozenset(form for form, named in self._named.items() if named.intersection(absent.forms))
            left_out = frozenset(absent.forms).intersection(self._computes if absent.omits else ())
            if (left_out or readers.intersection(self._computed)) and self._waits(absent.confirmed):
                names = ", ".join(absent.forms)
                effect = tr(
                    "When a run lacks {names}, the checks that read those forms are not evaluated.", names=names
                )
                if absent.retired_from:
                    effect = tr(
                        "From {day}, no run computes or files {names}, and the checks that read those forms are not "
                        "evaluated. In production this takes two people. So far: {people}.",
                        day=absent.retired_from,
                        names=names,
                        people=listed(self._people_behind(absent)),
                    )
                elif absent.periods:
                    effect = tr(
                        "No run for {periods} computes or files {names}, and the checks that read those forms are not "
                        "evaluated then.",
                        names=names,
                        periods=listed(absent.periods),
                    )
                elif absent.left_out:
                    effect = tr(
                        "No run computes or files {names}, and the checks that read those forms are not evaluated.",
                        names=names,
                    )
                fingerprint = confirmations.absent_fingerprint(self._entity, absent)
                name = f"{'retired' if absent.retired_from else 'absent'} {names}"
                title = tr("Not prepared here: {forms}", forms=listed(absent.forms))
                yield UnconfirmedItem(name, title, fingerprint, (absent.reason, effect), readers | left_out)

    def layouts(self) -> Iterator[UnconfirmedItem]:
        year = self._rules.period.end.year
        forms = (form_of(skill) for form in self._filed for skill in self._computes[form])
        for form, since in confirmations.unconfirmed_layouts(self._rules.project, forms, year):
            rows, columns = len(form.row_ids), len(form.column_ids)
            says = tr(
                "This form, of {rows} rows and {columns} columns, follows the {since} edition. It has been compared "
                "with the blank and the instructions that apply in {year}, and still agrees with them.",
                rows=rows,
                columns=columns,
                since=since,
                year=year,
            )
            name = f"{form.form} layout {year}"
            title = tr("The layout of {form} in {year}", form=form.form, year=year)
            yield UnconfirmedItem(
                name, title, layout_fingerprint(form, year), (form.title, says), frozenset({form.form})
            )

    def parameters(self) -> Iterator[UnconfirmedItem]:
        period, readers = self._rules.period, defaultdict[str, set[str]](set)
        for form in self._computed:
            for id_ in (id_ for skill in self._computes[form] for id_ in parameters_of(skill)):
                readers[id_].add(form)
        for indicator in load_indicators(self._rules.project.root):
            for id_ in indicator.parameters if indicator.forms.issubset(self._computed) else ():
                readers[id_] |= indicator.forms
        for one in confirmations.unconfirmed_parameters(self._rules.project, readers, period):
            now = one.in_force(period)
            says = [one.name, tr("It is {value} from {day}.", value=plain(now.value), day=now.start)]
            says.append(Text.same(now.citation or one.citation))
            if not one.checked:
                says.append(tr("Nobody has checked this value against the cited text."))
            forms = frozenset(readers[one.id])
            yield UnconfirmedItem(f"${one.id}", one.name, one.fingerprint(period), tuple(says), forms)

    def _skills(self, kind: str) -> dict[str, list[Skill]]:
        """The skills of each subject: the newest that is frozen, and the one that a run would call."""
        found = defaultdict(list)
        for skills in (self._rules.registry.in_force(kind, self._rules.period), self._rules.of(kind)):
            for subject, skill in skills.items():
                found[subject].append(skill)
        return dict(found)

    def _people_behind(self, retirement: Absent) -> list[Text | str]:
        people = confirmations.people_behind(self._rules.project, retirement)
        return [one.by for one in people] or [tr("nobody")]

    def _waits(self, confirmed: Confirmed) -> bool:
        return not is_confirmed(confirmed, accept_shipped=self._rules.project.is_test)

    @cached_property
    def _due(self) -> list[str]:
        entity, period = self._entity, self._rules.period
        held = {form: group for form, group in self._computes.items() if not entity.leaves_out(form, period)}
        return [form for form, group in held.items() if any(entity.period_of(form_of(s), period) for s in group)]

    @cached_property
    def _filed(self) -> list[str]:
        return [form for form in self._due if any(self._entity.files(form_of(s)) for s in self._computes[form])]

    @cached_property
    def _named(self) -> dict[str, set[str]]:
        """The forms that each form's checks read."""
        return {
            form: {name for skill in skills for name in checks_of(skill, self._rules.amended(skill)).named_forms()}
            for form, skills in self._checks.items()
        }

    @cached_property
    def _computed(self) -> list[str]:
        """The due forms that the entity files, and those that their checks and their formulas read."""
        forms = list(self._filed)
        for reader in forms:
            forms += [form for form in self._due if form in self._named.get(reader, ()) and form not in forms]
            needed = {form for skill in self._computes[reader] for form in forms_needed(skill)}
            forms += sorted(needed.intersection(self._computes).difference(forms))
        return forms

    def _forms_by_definition(self) -> dict[str, set[str]]:
        """A form rests on what its own skills bind, and on what the stages and suites of its tables bind."""
        resting = defaultdict(set)
        for form, computes in self._computes.items():
            waiting, seen = [*computes, *self._checks.get(form, ())], set[str]()
            while waiting:
                skill = waiting.pop()
                for ref in skill.bundle.definitions:
                    resting[ref].add(form)
                for table in set(map(own_name, skill.manifest.allow.tables)) - seen:
                    seen.add(table)
                    waiting += [*self._stages.get(table, ()), *self._suites.get(table, ())]
        return resting
