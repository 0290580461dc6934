"""Prints what the package offers under those names. It runs by itself, since it imports Airflow."""

import inspect
import json
import pkgutil
import sys
from enum import Enum

from airflow.providers.standard.operators.hitl import HITLOperator
from airflow.sdk import BaseOperator, BaseSensorOperator

from bythebook import skills, workflows
from bythebook.orchestration import operators
from bythebook.orchestration.workbench.app import app


def parameters(function):
    given = inspect.signature(function).parameters.values()
    return {one.name for one in given if one.kind is not one.VAR_KEYWORD} - {"self"}


def arguments(found):
    if not inspect.isclass(found):
        return parameters(found) if inspect.isroutine(found) else ()
    if issubclass(found, Enum):
        return found.__members__
    if not issubclass(found, BaseOperator):
        return getattr(found, "model_fields", None) or parameters(found)
    ours = (kind for kind in found.__mro__ if kind.__module__.startswith("bythebook.") and "__init__" in vars(kind))
    airflows = {BaseOperator, BaseSensorOperator, HITLOperator}.intersection(found.__mro__)
    return set().union(*map(parameters, ours)).difference(*map(parameters, airflows))


exported = [f"{module.__name__}.{name}" for module in (skills, workflows, operators) for name in module.__all__]
names = {name: sorted(arguments(pkgutil.resolve_name(name))) for name in (*exported, *sys.argv[1:])}
routes = [f"{method.upper()} {path}" for path, methods in app.openapi()["paths"].items() for method in methods]
sys.stdout.write("\n" + json.dumps({"names": names, "routes": routes}))
