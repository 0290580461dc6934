"""Which of the rules beneath a cell have changed between two runs."""

from collections.abc import Mapping

from bythebook.compute.forms import COMPUTE
from bythebook.core import Cell, Period, Text, listed, plain, tr
from bythebook.filing.causes.drivers import Driver, DriverKind
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.trace.drilldown import rule_of
from bythebook.rulebook.definitions import Definition


def changed_rules(run: FilingRecords, earlier: FilingRecords, *cells: Cell) -> Driver | None:
    """Names the cells' own definitions and their forms' parameters; or the skill, if only that has changed."""
    forms = sorted({cell.form for cell in cells})
    skills = [form for form in forms if run.computes[form].hash != earlier.computes[form].hash]
    read = {id_ for _, call in run.invocations(Step.COMPUTE, COMPUTE) if call.form in forms for id_ in call.parameters}
    changed = {id_ for id_ in read & earlier.parameters.keys() if run.parameters[id_] != earlier.parameters[id_]}
    if skills:
        now, then = _definitions(run), _definitions(earlier)
        used = _beneath(run, *cells)
        changed |= {id_ for id_ in used if id_ not in then or now[id_].fingerprint != then[id_].fingerprint}
    names = sorted(changed) or [run.computes[form].ref for form in skills]
    return Driver(DriverKind.RULE, ", ".join(names)) if names else None


def described(run: FilingRecords, earlier: FilingRecords, driver: Driver) -> Text:
    now, then, said = _definitions(run), _definitions(earlier), list[Text]()
    for id_ in driver.subject.split(", "):
        if id_ in now and id_ in then:
            versions = {"old": then[id_].version, "new": now[id_].version}
            said.append(tr("the definition “{name}” went from version {old} to {new}", name=now[id_].name, **versions))
        elif id_ in now:
            said.append(tr("the definition “{name}” came into use", name=now[id_].name))
        elif id_ in run.parameters:
            values = {"old": plain(earlier.parameters[id_]), "new": plain(run.parameters[id_])}
            said.append(tr("the parameter {name} went from {old} to {new}", name=id_, **values))
        else:
            said.append(tr("the form is now computed by {skill}", skill=id_))
    return listed(said)


def revised_since(run: FilingRecords, cell: Cell, period: Period) -> list[Definition]:
    """The cell's definitions that have been revised since that period, which is all that an imported return allows."""
    found = map(_definitions(run).__getitem__, _beneath(run, cell))
    return [one for one in found if one.version > 1 and one.in_force.start > period.end]


def _beneath(run: FilingRecords, *cells: Cell) -> list[str]:
    """The cells' definitions, with all that those use."""
    definitions, found = _definitions(run), [rule_of(run, cell).definition for cell in cells]
    for id_ in (id_ for id_ in found if id_ in definitions):
        found += [other for other in definitions[id_].uses if other not in found]
    return [id_ for id_ in found if id_ in definitions]


def _definitions(run: FilingRecords) -> Mapping[str, Definition]:
    return run.record(Step.DEFINITIONS, DefinitionsInForce).definitions
