"""What PostgreSQL and LibreOffice really write gives the rows of the clean files. Spark's turn is in engine/."""

import pytest

from tests.support import exports


@pytest.mark.parametrize("kind", exports.POSTGRES)
def test_postgres_copy(bank, database, tmp_path, kind):
    exports.by_postgres(database, bank.root / "data", tmp_path / "copied", *exports.POSTGRES[kind])
    assert exports.rows_read(bank, tmp_path / "copied") == exports.rows_read(bank, bank.root / "data")


@pytest.mark.parametrize("kind", exports.LIBREOFFICE)
def test_libreoffice(bank, libreoffice, tmp_path, kind):
    exports.by_libreoffice(libreoffice, bank.root / "data", tmp_path / "saved", exports.LIBREOFFICE[kind])
    assert exports.rows_read(bank, tmp_path / "saved") == exports.rows_read(bank, bank.root / "data")
