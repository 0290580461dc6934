"""Imported by the process that every command is forked from, so that none of them waits for dbt and GX to start."""

import gc
import sys
import tempfile
from pathlib import Path
from unittest import mock

from dbt_extractor import ExtractionError

from bythebook.cli.app import application
from bythebook.core.process import collect_garbage_rarely
from tests.support.dbt import keep_dbt_warm
from tests.support.project import tiny_project

# GX imports pyspark wherever it is installed. That takes seconds, and exits where the main module has no file.
sys.modules["pyspark"] = None
collect_garbage_rarely()
keep_dbt_warm()
application()
# dbt's static parser starts a pool of threads, which a fork would wait on for ever.
with tempfile.TemporaryDirectory() as folder, mock.patch("dbt.parser.models.py_extract_from_source") as parser:
    parser.side_effect = ExtractionError
    project = tiny_project(Path(folder, "tiny"))
    project("audit", project.file())
gc.collect()
gc.freeze()
