"""Airflow's command line, with dbt and GX loaded first. A scheduler forks its tasks, which then start at once."""

import gc
import importlib
import os

_LOADED = (
    "airflow.providers.standard.operators.hitl",
    "bythebook.app.workflows",
    "bythebook.app.filing.editions",
    "bythebook.app.signing",
    "bythebook.app.triggers",
    "great_expectations",
    "dbt.cli.main",
)

if __name__ == "__main__":
    from airflow.__main__ import main

    from bythebook.core.process import collect_garbage_rarely

    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    collect_garbage_rarely()
    for module in _LOADED:
        importlib.import_module(module)
    gc.freeze()
    main()  # type: ignore[no-untyped-call]
