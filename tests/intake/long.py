"""The whole bank, exported by real programs, gives the expected cells. Run it with `pytest tests/intake/long.py`."""

import pytest

from tests.engine.test_spark import spark as spark
from tests.support import exports
from tests.support.whole_bank import RUN, extract, wrong_cells

PERIOD = "2026-09"


@pytest.fixture
def clean(reference):
    return extract(reference, PERIOD)


@pytest.fixture
def require_same_cells(whole_bank, reference, tmp_path):
    """Runs all the forms on the folder `exported`. Its findings are the clean files', and notes of total rows."""

    def require():
        answer = whole_bank.run(data=tmp_path / "exported")
        assert answer.code == 0, answer.red_lines
        run, of_clean = whole_bank.find(answer.json["run"]), whole_bank.find(RUN)
        assert run.id != RUN
        assert wrong_cells(whole_bank, run.id, reference, PERIOD) == {}
        assert whole_bank.cells(run.id, "--user", "maker") == whole_bank.cells(RUN, "--user", "maker")
        rules = sorted(one.rule for one in run.findings if one.rule != "total-rows")
        assert rules == sorted(one.rule for one in of_clean.findings)

    return require


@pytest.mark.parametrize("kind", exports.SPARK)
def test_spark(spark, clean, require_same_cells, tmp_path, kind):
    exports.by_spark(spark, clean, tmp_path / "exported", *exports.SPARK[kind])
    require_same_cells()


def test_spark_csv_with_no_header(spark, clean, whole_bank, require_same_cells, tmp_path):
    exports.by_spark(spark, clean, tmp_path / "exported", "csv", {})
    declared = (f"{path.stem}: {{columns: [{', '.join(columns)}]}}\n" for path, columns in exports.tables_in(clean))
    (whole_bank.root / "rulebook/sources.yaml").write_text("".join(declared))
    require_same_cells()


@pytest.mark.parametrize("kind", exports.POSTGRES)
def test_postgres_copy(database, clean, require_same_cells, tmp_path, kind):
    exports.by_postgres(database, clean, tmp_path / "exported", *exports.POSTGRES[kind])
    require_same_cells()


@pytest.mark.parametrize("kind", exports.LIBREOFFICE)
def test_libreoffice(libreoffice, clean, require_same_cells, tmp_path, kind):
    exports.by_libreoffice(libreoffice, clean, tmp_path / "exported", exports.LIBREOFFICE[kind])
    require_same_cells()
