"""Imported by the process that every command is forked from, so that none of them waits for dbt and GX to start."""

import gc
import importlib
import sys
import tempfile
from pathlib import Path
from unittest import mock

from dbt_common.tests import enable_test_caching
from dbt_extractor import ExtractionError

from bythebook.cli.app import application
from bythebook.core.process import collect_garbage_rarely
from tests.support.project import tiny_project

# GX imports pyspark wherever it is installed. That takes seconds, and exits where the main module has no file.
sys.modules["pyspark"] = None
collect_garbage_rarely()
importlib.import_module("dbt.cli.main")
enable_test_caching()
application()
# dbt's static parser starts a pool of threads, which a fork would wait on for ever.
with tempfile.TemporaryDirectory() as folder, mock.patch("dbt.parser.models.py_extract_from_source") as parser:
    parser.side_effect = ExtractionError
    project = tiny_project(Path(folder, "tiny"))
    project("audit", project.file())
gc.collect()
gc.freeze()
