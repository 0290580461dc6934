"""Stored messages and rows are shown under the institution's names, with their units."""

from decimal import Decimal
from pathlib import Path

import pytest

from bythebook.core import Finding, Severity, Text, tr
from bythebook.filing.diagnosis.records import NO_SLICE, Diagnosis
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.findings import ShownFinding
from bythebook.filing.reports.gathering import review_for
from bythebook.filing.reports.listings import Lister
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import load_tables


@pytest.fixture(scope="module")
def lister():
    root = Path(__file__).parents[3]
    return Lister(load_tables(root), Project.find(root).settings.names, {})


def test_ids_give_way_to_names_and_keys_stay(lister):
    said = lister.in_own_words(Text.same("product corporate_loan, loans 0076|loss, ledger.csv, loans.balance"))
    assert said.zh == "业务品种“单位贷款”, 贷款借据 0076|loss, 总账（ledger.csv）, 贷款借据 · 余额"
    assert said.en == "product corporate loan, loans 0076|loss, ledger.csv, loans.balance"
    drift = {"column": "risk_class", "measure": str(tr("share of {code}", code="loss"))}
    assert lister.listing([drift], "loans").rows[0][1].text == Text(zh="“损失”的占比", en="share of loss")


def test_a_cause_has_its_units_and_names(ran):
    review = review_for(Viewer.for_signers(ran.find("r-0001")))
    [row] = review.lister.listing([{"cell": "L1[1.B]", "now": "1200", "earlier": "200", "change": "1000"}]).rows
    assert [value.text.zh for value in row[1:]] == ["克朗", "1,200", "200", "+1,000"]
    review.parameter_names = {"large_loan": Text(zh="大额标准", en="Large")}
    message = tr("the parameter {name} went from {old} to {new}", name="large_loan", old=1, new=2)
    about = {"message": message, "next_step": message, "cells": ("L1[1.B]",)}
    shown = ShownFinding(review, Finding(severity=Severity.QUERY, rule="variance-cause", place="key", **about))
    assert shown.title.zh == "参数“大额标准”由 1 改为 2"
    moved = Diagnosis(findings=(), layer="L1", summary="新增 1,005.00；1001.01", parts={"new": Decimal(1005)})
    assert shown.summary(moved).zh == "新增 1,005.00 克朗；1001.01"
    assert shown.summary(moved.model_copy(update={"summary": NO_SLICE})) is None
