"""Finds where the project's files are not what its frozen skills hold. No run starts until they are."""

from collections.abc import Iterator, Sequence

from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Finding, tr
from bythebook.filing.rules_in_force import Rules
from bythebook.harness.skills.declarations import Declaration, ImpliedSkill, drift
from bythebook.harness.skills.registry import Lock
from bythebook.rulebook import documents
from bythebook.rulebook.forms import form_names, form_path
from bythebook.rulebook.tables import table_path

_FOLDERS = ("rulebook/forms", "expectations/checks", "expectations/inputs")


def unfrozen_files(rules: Rules) -> Iterator[Finding]:
    declared, deleted = rules.declared, _deleted_forms(rules)
    yield from (_deleted(form, rules) for form in deleted)
    yield from drift(one for one in declared if one.source.subject not in deleted and not _is_spare_contract(one))
    yield from _files_without_a_skill(rules, declared)


def _is_spare_contract(one: Declaration) -> bool:
    """A table with no checks of its own need not be frozen until a form reads it, and then the plan asks for that."""
    source = one.source
    return not one.frozen and isinstance(source, ImpliedSkill) and source.files == (table_path(source.subject),)


def _deleted_forms(rules: Rules) -> list[str]:
    """The forms that the entity still owes, although their files are gone and nobody has retired them."""
    project = rules.project
    known = {*form_names(project.root), *project.settings.retired_forms}
    gone = {
        form: skill for form, skill in rules.registry.in_force(COMPUTE.kind, rules.period).items() if form not in known
    }
    received = Lock.load(project.root).received if gone else ()
    own = (form for form, skill in gone.items() if skill.ref not in received)
    return [form for form in own if rules.entity.owes(form_of(gone[form]), rules.period)]


def _deleted(form: str, rules: Rules) -> Finding:
    command = f"`bythebook rulebook retire {form} --from {rules.period} --reason TEXT --user NAME`"
    return Finding(
        rule="form-deleted",
        place=form,
        message=tr("{file} is gone, but {form} is still due", file=form_path(form), form=form),
        next_step=tr("If it is no longer filed, run {command}. Otherwise restore the file.", command=command),
    )


def _files_without_a_skill(rules: Rules, declared: Sequence[Declaration]) -> Iterator[Finding]:
    """Without these, a misnamed form or file of checks would be left out without a word."""
    held = {path for skill in rules.registry.skills.values() for path in skill.bundle.files}
    held.update(path for one in declared if isinstance(one.source, ImpliedSkill) for path in one.source.files)
    names = (name for folder in _FOLDERS for name in documents.names_in(rules.project.root, folder))
    for name in (name for name in names if name not in held):
        yield Finding(
            rule="skill-unregistered",
            place=name,
            message=tr("no registered skill runs {name}", name=name),
            next_step=tr(
                "Name the file after its form or table, end it in .yaml, and keep it out of subfolders. Then run "
                "`bythebook skills freeze`."
            ),
        )
