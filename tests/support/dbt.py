"""Spares a process that runs dbt many times the parsing that would come out alike each time.

Every model is still compiled and built. The wheel's tests, and those in which Airflow runs a filing, use dbt as it is.
"""

# ruff: noqa: TID253 - importing dbt early is the purpose
import importlib
from functools import cache
from pathlib import Path
from unittest import mock

from dbt.clients import jinja_static
from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import ManifestLoader, extended_mashumaro_encoder, extended_mashumuro_decoder
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.tests import enable_test_caching

_parse = ManifestLoader.load
_manifests = {}


def keep_dbt_warm():
    importlib.import_module("dbt.cli.main")
    enable_test_caching()  # dbt parses its own macros once
    for patch in (
        mock.patch.object(ManifestLoader, "load", _parse_once),
        # For each of its own macros, dbt would make a Jinja environment, and search the variables for secrets.
        mock.patch.object(jinja_static, "get_environment", cache(jinja_static.get_environment)),
        mock.patch("dbt_common.exceptions.base.env_secrets", list),
        # dbt names each flag's source with inspect.stack(), which under xdist searches every loaded module.
        mock.patch.object(BehaviorFlagRendered, "_default_source", return_value="dbt"),
    ):
        patch.start()


def _parse_once(loader):
    """This is dbt's partial parsing, which never applies by itself, since each build's profile names a new database."""
    root, target = Path(loader.root_project.project_root), loader.root_project.credentials
    paths = sorted(path for path in root.rglob("*") if path.is_file() and path.name != "profiles.yml")
    key = target.type, target.database, target.schema, *((path.relative_to(root), path.read_bytes()) for path in paths)
    if key not in _manifests:
        manifest = _parse(loader)
        _manifests[key] = manifest.to_msgpack(extended_mashumaro_encoder)
        return manifest
    loader.manifest = Manifest.from_msgpack(_manifests[key], decoder=extended_mashumuro_decoder)
    loader.manifest.build_parent_and_child_maps()
    for node in loader.manifest.nodes.values():
        if node.resource_type == "seed":
            node.root_path = str(root)
    return loader.manifest
