"""Makes Data Docs that load nothing from a network, and that list the offending rows.

This is a plugin of Great Expectations, which `bythebook gx` copies into a context. It needs nothing of bythebook's, so
the pages stay offline when Great Expectations builds them again by itself.
"""

import html
from typing import Any

from great_expectations.render.components import RenderedSectionContent, RenderedTableContent
from great_expectations.render.renderer.page_renderer import ValidationResultsPageRenderer
from great_expectations.render.view.view import DefaultJinjaPageView
from jinja2 import ChoiceLoader, FileSystemLoader


class OfflineView(DefaultJinjaPageView):
    def __init__(self, custom_styles_directory: str, custom_views_directory: str) -> None:
        super().__init__(custom_styles_directory, custom_views_directory)
        # Its own templates would otherwise come before the context's.
        assert self.env.loader
        self.env.loader = ChoiceLoader([FileSystemLoader(custom_views_directory), self.env.loader])

    def render_string_template(self, template: Any) -> Any:
        """A description becomes a template, which would be taken for markup."""
        if isinstance(template, dict):
            template = {**template, "template": html.escape(template.get("template", ""), quote=False)}
        return super().render_string_template(template)  # type: ignore[no-untyped-call]


class OffendersRenderer(ValidationResultsPageRenderer):
    def render(self, validation_results: Any, suite_parameters: Any = None) -> Any:
        tables = [table for result in validation_results.results if (table := _offenders(result))]
        for found in (result.result for result in validation_results.results):
            # A count is shown only beside a percentage, which a run does not record.
            if "unexpected_count" in found:
                found["observed_value"] = found.pop("unexpected_count")
        page = super().render(validation_results, suite_parameters)
        if tables:
            page.sections.insert(1, RenderedSectionContent(section_name="Offending rows", content_blocks=tables))
        return page


def _offenders(result: Any) -> Any:
    found = result.result
    rows = found.get("partial_unexpected_index_list") or found.get("details", {}).get("unexpected_rows")
    if not rows:
        return None
    count = found.get("unexpected_count") or found.get("observed_value") or len(rows)
    shown: Any = f"Offending rows: {count:,}." + (f" Of these, {len(rows)} are shown." if len(rows) < count else "")
    return RenderedTableContent(
        header=html.escape(result.expectation_config.description or result.expectation_config.type),
        subheader=shown,
        header_row=[html.escape(name) for name in rows[0]],
        table=[[html.escape(str(value)) for value in row.values()] for row in rows],
        styling={"classes": ["offenders"]},
    )
