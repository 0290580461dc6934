"""Links a task to its run in the workbench."""

import re
from typing import Any

from airflow.sdk import BaseOperatorLink
from airflow.sdk.configuration import conf

PREFIX = "/bythebook"


def workbench(path: str = "/") -> str:
    return f"{conf.get('api', 'base_url', fallback='').rstrip('/')}{PREFIX}{path}"


class WorkbenchLink(BaseOperatorLink):
    @property
    def name(self) -> str:
        return "Workbench"

    def get_link(self, operator: Any, *, ti_key: Any) -> str:
        run = str(getattr(operator, "run", ""))
        return workbench(f"/runs/{run}" if re.fullmatch(r"r-[0-9]+", run) else "/")
