"""Writes suites and recorded results as a file context of Great Expectations, with its Data Docs.

Nothing is validated again, and nothing is given that the run did not record, such as a percentage.
"""

import html
import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from bythebook.checks.gx import UNEXPECTED_ROWS, expectation_of, quiet_gx
from bythebook.checks.inputs import InputCheck
from bythebook.core import Severity, Text

CONTEXT = "gx"
INDEX = f"{CONTEXT}/uncommitted/data_docs/local_site/index.html"

_PLUGINS = Path(__file__).with_name("gx_plugins")
_VIEW = {"module_name": "offline_docs", "class_name": "OfflineView"}
_SITE = {
    "class_name": "SiteBuilder",
    "store_backend": {
        "class_name": "TupleFilesystemStoreBackend",
        "base_directory": "uncommitted/data_docs/local_site/",
    },
    "site_index_builder": {"class_name": "DefaultSiteIndexBuilder", "view": _VIEW},
    "site_section_builders": {
        "expectations": {"view": _VIEW},
        "validations": {"view": _VIEW, "renderer": {"module_name": "offline_docs", "class_name": "OffendersRenderer"}},
        "profiling": {"view": _VIEW},
    },
}
_SEVERITIES = {Severity.RED_LINE: "critical", Severity.QUERY: "warning", Severity.NOTE: "info"}


@dataclass(frozen=True)
class RecordedResult:
    passed: bool
    error: str | None = None
    """This says why the check could not run."""
    count: int | None = None
    rows: Sequence[dict[str, str]] = ()


@dataclass(frozen=True)
class RowSuite:
    table: str
    skill: str
    checks: Sequence[InputCheck]
    results: Sequence[RecordedResult]
    """There is one for each check, or none at all if the run did not get so far."""


@dataclass(frozen=True)
class GxExport:
    run: str
    batch: str
    checked_at: datetime | None
    about: str
    """This stands at the head of every page."""
    suites: Sequence[RowSuite]

    def write(self, folder: Path) -> None:
        with quiet_gx() as gx:
            context = gx.get_context(mode="file", project_root_dir=folder)
            self._add_plugins(folder / CONTEXT / "plugins")
            context.enable_analytics(False)
            context.update_data_docs_site("local_site", _SITE)
            for one in self.suites:
                expectations = list(map(_expectation, one.checks))
                suite = context.suites.add(gx.ExpectationSuite(one.table, expectations, meta={"skill": one.skill}))
                if one.results:
                    context.validation_results_store.set(*self._validation(gx.__version__, suite, one.results))
            context.build_data_docs()

    def _add_plugins(self, plugins: Path) -> None:
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(_PLUGINS, plugins, ignore=ignored, copy_function=shutil.copyfile, dirs_exist_ok=True)
        inert = html.escape(self.about).replace("{", "&#123;")  # the file is read as a template
        (plugins / "custom_data_docs/views/about_run.html").write_text(inert, "utf-8")

    def _validation(self, version: str, suite: Any, results: Sequence[RecordedResult]) -> tuple[Any, Any]:
        """Returns the key in GX's store, and the result."""
        from great_expectations.core import ExpectationSuiteValidationResult, RunIdentifier
        from great_expectations.data_context.types import resource_identifiers as keys

        run_id = RunIdentifier(run_name=self.run, run_time=self.checked_at)
        passed = sum(result.passed for result in results)
        validation = ExpectationSuiteValidationResult(
            success=passed == len(results),
            results=[_result(*pair) for pair in zip(suite.expectations, results, strict=True)],
            suite_name=suite.name,
            statistics={
                "evaluated_expectations": len(results),
                "successful_expectations": passed,
                "unsuccessful_expectations": len(results) - passed,
                "success_percent": 100 * passed / len(results),
            },
            meta={
                "great_expectations_version": version,
                "run_id": run_id,
                "batch_spec": {"data_asset_name": suite.name, "batch": self.batch, "skill": suite.meta["skill"]},
            },
        )
        return keys.ValidationResultIdentifier(
            keys.ExpectationSuiteIdentifier(suite.name), run_id, self.batch
        ), validation


def _expectation(check: InputCheck) -> Any:
    notes = [f"Source: {check.citation}"] if check.citation else []
    notes.append(f"If it fails: {_in_both(check.next_step)}")
    notes.append(textwrap.indent(check.wording.rule, "    "))  # Markdown's block of code
    return expectation_of(
        *check.expectation,
        description=f"{check.id} fails if {_in_both(check.says)}",
        severity=_SEVERITIES[check.severity],
        notes=notes,
        meta={"check": check.id},
    )


def _in_both(text: Text) -> str:
    return " / ".join(dict.fromkeys((text.en, text.zh)))


def _result(expectation: Any, recorded: RecordedResult) -> Any:
    from great_expectations.core import ExpectationValidationResult

    found: dict[str, Any] = {}
    if recorded.count is not None and expectation.expectation_type == UNEXPECTED_ROWS:
        found = {"observed_value": recorded.count, "details": {"unexpected_rows": list(recorded.rows)}}
    elif recorded.count is not None:
        found = {"unexpected_count": recorded.count, "partial_unexpected_index_list": list(recorded.rows)}
    raised = {"raised_exception": bool(recorded.error), "exception_message": recorded.error, "exception_traceback": ""}
    return ExpectationValidationResult(
        success=recorded.passed, expectation_config=expectation.configuration, result=found, exception_info=raised
    )
