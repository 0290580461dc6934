import pytest

from bythebook.rulebook import template
from tests.support.project import ProjectDriver
from tests.support.tables import read_rows, write_rows

FILER = """
name: Example Bank
ein: "000000001"
transmitter_control_code: TBSATEST
regulator: occ
address: 1 Example Road
city: Example
state: VA
postal_code: "22000"
contact_office: Financial crime office
phone: "5550100000"
"""


@pytest.fixture(scope="session")
def new_reports(tmp_path_factory):
    template.init(root := tmp_path_factory.mktemp("sar") / "project", template.Pack.SAR)
    (root / "rulebook/fincen.yaml").write_text(FILER)
    return ProjectDriver(root, "2026-09")


@pytest.fixture(scope="session")
def screened_once(new_reports, tmp_path_factory):
    project = new_reports.copy(tmp_path_factory.mktemp("screened") / "project")
    assert project("sar", "screen", "--period", "2026-09", "--data", "evals", "--user", "maker").code == 0
    return project


@pytest.fixture(scope="session")
def two_accounts_once(new_reports, tmp_path_factory):
    project = new_reports.copy(tmp_path_factory.mktemp("two_accounts") / "project")
    write_rows(project.root / "evals/holders.csv", read_rows(project.root / "evals/holders.csv")[3:5])
    assert project("sar", "screen", "--period", "2026-09", "--data", "evals", "--user", "maker").code == 0
    return project


@pytest.fixture
def two_accounts(two_accounts_once, tmp_path):
    """With s-0001, which found A1004 and A1005."""
    return two_accounts_once.copy(tmp_path / "two_accounts")


@pytest.fixture
def reports(new_reports, tmp_path):
    return new_reports.copy(tmp_path / "reports")


@pytest.fixture
def screened(screened_once, tmp_path):
    """With s-0001, of the generated cases."""
    return screened_once.copy(tmp_path / "screened")
