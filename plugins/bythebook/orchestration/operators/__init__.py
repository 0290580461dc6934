"""Operators for a filing DAG. They drive the same steps as `bythebook run`, and pass only the run's id.

The steps are imported when a task runs, because Airflow imports these modules each time that it parses a DAG.
"""

from bythebook.app.filing.states import STEPS
from bythebook.orchestration.operators.base import RETRIES
from bythebook.orchestration.operators.casework import CheckDocumentsOperator, DecideCasesOperator, SignCasesOperator
from bythebook.orchestration.operators.models import (
    EvalsOperator,
    FillSlotsOperator,
    NarrateOperator,
    RequestOperator,
    WordOperator,
)
from bythebook.orchestration.operators.opening import OpenRunOperator, WaitForDataSensor, params
from bythebook.orchestration.operators.people import CompleteDataOperator, ConfirmOperator, SignOffOperator
from bythebook.orchestration.operators.steps import (
    AuditOperator,
    CompareOperator,
    GateOperator,
    ReleaseOperator,
    ReviewOperator,
    StepOperator,
)
from bythebook.orchestration.operators.suspicion import (
    DecideDraftsOperator,
    DraftOperator,
    ExportDraftsOperator,
    ScreenOperator,
)
from bythebook.orchestration.operators.watching import AuditRunsOperator, DeadlineOperator, RegressOperator

__all__ = [
    "RETRIES",
    "STEPS",
    "AuditOperator",
    "AuditRunsOperator",
    "CheckDocumentsOperator",
    "CompareOperator",
    "CompleteDataOperator",
    "ConfirmOperator",
    "DeadlineOperator",
    "DecideCasesOperator",
    "DecideDraftsOperator",
    "DraftOperator",
    "EvalsOperator",
    "ExportDraftsOperator",
    "FillSlotsOperator",
    "GateOperator",
    "NarrateOperator",
    "OpenRunOperator",
    "RegressOperator",
    "ReleaseOperator",
    "RequestOperator",
    "ReviewOperator",
    "ScreenOperator",
    "SignCasesOperator",
    "SignOffOperator",
    "StepOperator",
    "WaitForDataSensor",
    "WordOperator",
    "params",
]
