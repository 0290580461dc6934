"""A production filing on FAB, Celery, PostgreSQL and S3, through a crash of each. Run it with `make deployment`."""

import shutil
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from bythebook.harness.events import ActRefused, Approved, Released
from tests.deployment.services import HOST, PATIENCE
from tests.deployment.site import running
from tests.deployment.watching import WatchedRun
from tests.support import ROOT
from tests.support.project import LOANS, ProjectDriver, tiny_project

# Both are shown as Li Na, which is also the checker's login. Both may approve, so only their logins keep them apart.
MAKER, CHECKER, DISPLAY_NAME = "lina2", "Li Na", ("Li", "Na")
SETTINGS = f"""mode: production
store: {{connection: records, files: "s3://returns/store"}}
seals: {{copies: "s3://returns-locked/seals"}}
promotion: {{audits: 1}}
access:
  roles:
    reporting: {{people: [{MAKER}, {CHECKER}]}}
"""
SIGNING_DAG = """
from pathlib import Path
from airflow.sdk import DAG
from bythebook.orchestration.operators import SignOffOperator

with DAG("signing", params={"run": ""}):
    SignOffOperator(task_id="sign_off", project=Path(__file__).parents[1], run="{{ params.run }}")
"""


@dataclass
class Person:
    """Somebody at their own terminal, with their own copy of the project, and their key."""

    login: str
    project: ProjectDriver
    key: Path

    def tries(self, *command):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("BYTHEBOOK_KEY", str(self.key))
            return self.project(*command, "--user", self.login, "--json")

    def does(self, *command):
        answer = self.tries(*command)
        assert answer.code == 0, answer.out + answer.err
        return answer.json


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def project(folder):
    """What is kept in version control. It has no data, and its DAG is the shipped one."""
    project = tiny_project(folder / "checkout")
    shutil.rmtree(project.root / "data")
    (project.root / "dags").mkdir()
    shutil.copy(ROOT / "dags/periodic_filing.py", project.root / "dags")
    (project.root / "dags/signing.py").write_text(SIGNING_DAG)
    project.edit("bythebook.yaml", "mode: test\n", SETTINGS)
    project.edit("bythebook.yaml", "legal_entity", 'legal_entity\n    data: "s3://deliveries/{period}"')
    return project


@pytest.fixture(scope="module")
def site(folder, project):
    with running(folder, project) as site, pytest.MonkeyPatch.context() as patch:
        for name, value in (site.s3.access | {"BYTHEBOOK_CONN_RECORDS": site.records.url}).items():
            patch.setenv(name, value)
        for bucket in ("deliveries", "returns", "returns-locked"):
            site.s3.client.create_bucket(Bucket=bucket, ObjectLockEnabledForBucket=bucket == "returns-locked")
        for year in (1999, 1998):
            site.s3.client.put_object(Bucket="deliveries", Key=f"{year}/loans.csv", Body=LOANS.encode())
        assert project("seal-key", folder / "seal.pem").code == 0
        site.start()
        yield site


@pytest.fixture(scope="module")
def people(site, project, folder, browser):
    """The maker and the checker. Each has logged in on FAB's own page, and registered a key in the workbench."""
    people = []
    for login in (MAKER, CHECKER):
        site.add_user(login, *DISPLAY_NAME)
        person = Person(login, project.copy(folder / login), folder / f"{login}.pem")
        public = person.project("new-key", person.key, "--no-passphrase", "--json").json["key"]
        assert "Nobody has registered" in person.tries("confirm", "--period", "1998").out
        page, _ = site.airflow.open(browser, login)
        page.set_default_timeout(PATIENCE * 1000)
        page.click("a[href$='/plugin/bythebook']")
        workbench = page.frame_locator("iframe")
        workbench.locator("a[href$='/key']").click()
        workbench.locator("#register [name=key]").fill(public)
        workbench.locator("#register button").click()
        assert workbench.locator("code#key").inner_text() == public
        page.context.close()
        people.append(person)
    return people


@pytest.fixture(scope="module")
def promoted(people):
    maker, checker = people
    checker.does("confirm", "--period", "1998", "--digest", checker.does("confirm", "--period", "1998")["digest"])
    checker.does("approve", maker.does("skills", "promote", "--to", "staging", "--reason", "New.")["proposal"])
    maker.does("skills", "rehearse", "--period", "1999", "--data", "s3://deliveries/1999")
    checker.does("approve", maker.does("skills", "promote", "--to", "production", "--reason", "New.")["proposal"])


def crash(service):
    service.kill()
    service.start()


@pytest.mark.usefixtures("promoted")
def test_a_filing_goes_from_delivery_to_audited_edition_through_a_crash_of_each_server(site, people, folder):
    maker, checker = people
    site.unpause("periodic_filing")
    assert site.airflow.post(MAKER, "/runs", entity="berka", period="1998").status_code == 303
    dag = WatchedRun(site, "periodic_filing")

    with dag.holding(after="open_run") as lost_its_database:
        site.postgres.stop()
    time.sleep(10)
    site.postgres.start()

    with dag.holding(after="definitions") as lost_its_files:
        site.s3.kill()
    dag.reaches(lost_its_files, "up_for_retry")
    site.s3.start()

    with dag.holding(after="complete_data_again") as lost_its_worker:
        for service in (site.redis, *site.workers):
            crash(service)

    with dag.holding(after="adjust"):
        crash(site.api)

    dag.reaches("sign_off", "awaiting_input")
    run = dag.result("open_run")
    digest = checker.does("status", run)["digest"]
    assert maker.project.find(run).maker == MAKER
    assert f"{MAKER} is the maker of {run}" in maker.tries("approve", run).out

    with dag.locked():
        dag.says_yes("sign_off", CHECKER)
        dag.held()
        for worker in site.workers:
            crash(worker)
    dag.says_yes("sign_off", CHECKER)

    with dag.holding(after="sign_off") as was_releasing:
        site.s3.kill()
    dag.reaches(was_releasing, "up_for_retry")
    site.s3.start()
    assert dag.outcome() == "success"

    for task in (lost_its_database, lost_its_files, lost_its_worker, "sign_off", was_releasing):
        assert dag.task(task)["try_number"] > 1, f"the crash missed {task}"
    assert set(dag.logs()) == set(site.workers)
    journal = maker.project.find(run).journal
    [approval], [_] = journal.events(Approved), journal.events(Released)
    assert (approval.actor, approval.digest, approval.entry.proof) == (CHECKER, digest, {"by": "login"})

    assert not [path for worker in site.workers for path in worker.folder.rglob("L1.xlsx")]
    (edition := folder / "edition").mkdir()
    for key in site.s3.keys("returns", f"store/editions/berka_1998_{run}/"):
        site.s3.client.download_file("returns", key, edition / Path(key).name)
    assert "36" in (edition / "L1.csv").read_text("utf-8")
    assert site.s3.keys("returns-locked")
    audit = checker.does("audit", run, "--edition", edition)
    assert audit["clean"], audit
    assert checker.project("replay", run).code == 0


@pytest.mark.usefixtures("promoted")
def test_a_maker_cannot_sign_under_a_display_name_that_is_the_checkers_login(site, people):
    maker, _ = people
    run = maker.does("run", "--period", "1999", "--data", "s3://deliveries/1999")["run"]
    site.unpause("signing")
    site.airflow.api("POST", "/dags/signing/dagRuns", CHECKER, logical_date=None, conf={"run": run})
    dag = WatchedRun(site, "signing")
    dag.says_yes("sign_off", MAKER)
    assert dag.outcome() == "failed"
    journal = maker.project.find(run).journal
    assert ([refusal.actor for refusal in journal.events(ActRefused)], journal.events(Approved)) == ([MAKER], [])


def test_every_server_listens_on_this_machine_alone(site):
    listening = {
        service.log.stem: {one.laddr.ip for one in service.sockets(psutil.CONN_LISTEN)}
        for service in (site.s3, site.redis, *site.components)
    }
    assert {name for name, addresses in listening.items() if addresses} == {"s3", "redis", "api-server"}
    assert set().union(*listening.values()) == {HOST}
    assert site.records("show listen_addresses") == [(HOST,)]
