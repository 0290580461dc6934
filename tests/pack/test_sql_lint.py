"""A new project comes with rules for sqlfluff, and they find what they should."""

import json
import subprocess
import sys

import pytest

from tests.support.project import ProjectDriver

CARELESS = "SELECT amount::decimal(9, 2) from {{ ref('stg_loans', v=2) }} where risk_class = null\n"


@pytest.mark.parametrize("pack", ["returns", "sar", "empty"])
def test_a_new_project_lints_a_model_by_its_own_rules(tmp_path, pack):
    assert ProjectDriver(tmp_path, "")("init", ".", "--pack", pack).code == 0
    for name in ("own/careless.sql", "bythebook/generated.sql"):
        (path := tmp_path / "dbt_project/models" / name).parent.mkdir(parents=True)
        path.write_text(CARELESS)
    folders = "dbt_project/models/own", "dbt_project/models/bythebook"
    done = subprocess.run(
        [sys.executable, "-m", "sqlfluff", "lint", "-f", "json", *folders], cwd=tmp_path, capture_output=True
    )
    [found] = json.loads(done.stdout)
    broken = {violation["name"] for violation in found["violations"]}
    assert broken >= {"capitalisation.keywords", "convention.casting_style", "convention.is_null"}
