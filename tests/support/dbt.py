"""Spares a process that runs dbt many times the work that dbt would do alike each time. Every model is still built."""

import importlib
from functools import cache
from unittest import mock


def keep_dbt_warm():
    from dbt.clients import jinja_static
    from dbt_common.behavior_flags import BehaviorFlagRendered
    from dbt_common.tests import enable_test_caching

    importlib.import_module("dbt.cli.main")
    enable_test_caching()  # dbt parses its own macros once
    for patch in (
        # For each of its own macros, dbt would make a Jinja environment, and search the variables for secrets.
        mock.patch.object(jinja_static, "get_environment", cache(jinja_static.get_environment)),
        mock.patch("dbt_common.exceptions.base.env_secrets", list),
        # dbt names each flag's source with inspect.stack(), which under xdist searches every loaded module.
        mock.patch.object(BehaviorFlagRendered, "_default_source", return_value="dbt"),
    ):
        patch.start()
