"""The store, the seals, a delivery and a release on a real S3 server, which fails in each way that one can."""

import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import fsspec
import pytest

from bythebook.core import Misconfigured, Period, Refused, Unavailable, refusal_text
from bythebook.filing.editions.retention import prune
from bythebook.filing.opening.awaited_tables import tables_to_come
from bythebook.filing.records import Request
from bythebook.filing.run import Run
from bythebook.intake.files.listing import listing
from bythebook.rulebook.project import Project, from_environment
from bythebook.store import s3
from bythebook.store.places import place_at
from bythebook.store.shared import SharedFiles
from tests.support.project import LOANS
from tests.support.s3 import KEY, SECRET


@pytest.fixture(autouse=True)
def _one_try(monkeypatch):
    """Between tries the driver only sleeps."""
    monkeypatch.setattr(s3, "_TRIES", 1)


def at(url):
    return place_at(url, from_environment)


def error_of(act):
    with pytest.raises(Unavailable) as raised:
        act()
    return raised.type


def is_put(call):
    return call.method == "PUT"


def test_missing_forbidden_and_unreachable_are_three_answers(object_store, tmp_path):
    place = at(f"s3://{object_store.new_bucket()}/a/b")
    (tmp_path / "file").write_text("x")
    questions = [place.info, place.children, place.modified, place.sha256, lambda: place.get(tmp_path / "copy")]
    assert [ask() for ask in questions] == [None, [], None, None, False]

    def errors(outage):
        with outage:
            acts = (*questions, place.read_bytes, place.delete, lambda: place.put(tmp_path / "file"))
            return {error_of(act) for act in acts}

    assert errors(object_store.answering("AccessDenied")) == {Misconfigured}
    assert errors(object_store.answering("ServiceUnavailable")) == {Unavailable}
    assert errors(object_store.down()) == {Unavailable}


def test_a_file_is_put_once_into_a_locked_bucket_with_no_right_to_delete(object_store):
    bucket = object_store.new_bucket(locked=True)
    object_store.calls.clear()
    [name] = {SharedFiles(at(f"s3://{bucket}/store")).put_bytes(b"rows") for _ in range(2)}
    assert [call.method for call in object_store.calls if call.method not in ("GET", "HEAD")] == ["PUT"]
    key = f"store/files/{name[:2]}/{name}"
    assert object_store.versions(bucket) == [key]

    object_store.client.put_object(Bucket=bucket, Key=key, Body=b"rot!")
    files = SharedFiles(at(f"s3://{bucket}/store"))
    assert not files.is_intact(name)
    files.put_bytes(b"rows")
    assert SharedFiles(at(f"s3://{bucket}/store")).path(name).read_bytes() == b"rows"


def test_a_file_that_was_not_stored_is_not_read_from_this_processes_copy(object_store):
    files = SharedFiles(at(f"s3://{object_store.new_bucket()}/store"))
    files.put_bytes(b"first")
    with object_store.answering("ServiceUnavailable", is_put), pytest.raises(Unavailable):
        files.put_bytes(b"")
    with pytest.raises(Refused, match="is missing"):
        files.path("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855")


def test_a_server_that_hangs_is_given_up(object_store, monkeypatch, tmp_path):
    monkeypatch.setitem(fsspec.config.conf, "s3", {"config_kwargs": {"read_timeout": 0.3}})
    monkeypatch.setattr(s3, "seconds_to_send", lambda size: 1)
    place = at(f"s3://{object_store.new_bucket()}/a")
    (tmp_path / "large").write_bytes(bytes(32 << 20))
    with object_store.hanging():
        for act in (place.info, lambda: place.put(tmp_path / "large")):
            assert error_of(act) is Unavailable


def test_the_wait_for_data_sees_files_and_passes_over_markers_and_subfolders(tiny, object_store):
    bucket, project = object_store.new_bucket(), Project.find(tiny.root)
    request = Request(entity="berka", period=Period.parse("1998"), data=f"s3://{bucket}/1998/")
    assert tables_to_come(project, request, 0) == ["loans"]
    for key in ("1998/", "1998/old/", "1998/old_$folder$", "1998/old.parquet/part-0.parquet", "1998//loans.csv"):
        object_store.put(bucket, key)
    assert tables_to_come(project, request, 0) == ["loans"]
    object_store.put(bucket, "1998/loans.csv", LOANS.encode())
    assert [tables_to_come(project, request, quiet) for quiet in (600, 0)] == [["loans"], []]
    assert [*listing(at(request.data))] == ["/", "loans.csv", "old.parquet/part-0.parquet"]


def test_the_sensor_waits_out_an_outage_and_fails_for_good_on_a_missing_right(tiny, object_store):
    from airflow.sdk.exceptions import AirflowFailException

    from bythebook.orchestration.operators import WaitForDataSensor

    object_store.put(bucket := object_store.new_bucket(), "1998/loans.csv", LOANS.encode())
    tiny.edit("bythebook.yaml", "  - id: berka\n", f"  - id: berka\n    data: s3://{bucket}/{{period}}\n")
    sensor = WaitForDataSensor(task_id="wait", project=tiny.root, quiet=timedelta(0))
    told = {}
    context = {"params": {"period": "1998"}, "ti": SimpleNamespace(xcom_push=told.__setitem__)}
    with object_store.down():
        assert not sensor.poke(context)
    assert bucket in told["progress"]["problem"]["en"]
    with object_store.answering("AccessDenied"), pytest.raises(AirflowFailException, match="AccessDenied"):
        sensor.poke(context)
    assert sensor.poke(context)


def test_a_listing_is_never_stale_and_a_file_replaced_since_is_refused(object_store, tmp_path):
    folder = at(f"s3://{(bucket := object_store.new_bucket())}/1998")
    object_store.put(bucket, "1998/loans.csv", b"first")
    before = listing(folder)
    object_store.put(bucket, "1998/loans.csv", b"other")
    object_store.put(bucket, "1998/more.csv", b"more")
    assert [*listing(folder)] == ["loans.csv", "more.csv"]
    with pytest.raises(Refused, match=r"loans\.csv changed while it was read"):
        before["loans.csv"].local(tmp_path / "copy")


def test_an_airflow_connection_gives_the_credentials_and_the_endpoint(object_store, monkeypatch):
    from bythebook.orchestration.hooks import url_of

    object_store.put(bucket := object_store.new_bucket(), "a", b"found")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "another")
    extra = {"endpoint_url": object_store.endpoint, "region_name": "us-east-1", "verify": False}
    connection = SimpleNamespace(conn_type="aws", login=KEY, password=SECRET, extra_dejson=extra)
    place = place_at(f"s3://returns@{bucket}/a", lambda _: url_of(connection))
    assert (place.read_bytes(), place.system.secret, place.system.endpoint_url) == (
        b"found",
        SECRET,
        extra["endpoint_url"],
    )
    with pytest.raises(Misconfigured, match="Check the URL, the credentials"):
        at(f"s3://{bucket}/a").read_bytes()


@pytest.mark.parametrize(
    ("url", "connection", "says"),
    [
        (f"s3://{KEY}:{SECRET}@bucket/a", "", "The URL of s3://bucket/a holds a password"),
        ("s3://mine@bucket/a", f"aws://{KEY}:{SECRET}@", "percent-encoded"),
        ("s3://mine@bucket/a", "postgresql://bank:s3cr3t@127.0.0.1/db", "is not of the type aws"),
        ("s3://mine@bucket/a", "aws://key:s3cr3t@/?role_arn=other", "has the extra role_arn"),
        ("s3://unknown@bucket/a", "", "Give its URL in BYTHEBOOK_CONN_UNKNOWN"),
        ("s3:/bucket/a", "", "Write s3://bucket/prefix"),
        ("s3:///a", "", "names no bucket"),
        ("s3://no such name/a", "", "Invalid bucket name"),
        ("s3://mistyped/a", "", "NoSuchBucket"),
        ("s4://bucket/a", "", "cannot be opened"),
    ],
)
def test_a_slip_in_the_settings_is_named_and_shows_no_secret(object_store, monkeypatch, url, connection, says):
    monkeypatch.setenv("BYTHEBOOK_CONN_MINE", connection)
    with pytest.raises(Misconfigured, match=says) as raised:
        at(url).info()
    assert "s3cr3t" not in refusal_text(raised.value)


def test_a_missing_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "s3fs", None)
    with pytest.raises(Misconfigured, match=r"Install bythebook\[s3\]"):
        at("s3://bucket/a")


@pytest.fixture
def on_s3(tiny, object_store, database):
    """The records are in PostgreSQL, and all else is in buckets. The seals' and the editions' is locked."""
    tiny.bucket, tiny.locked = object_store.new_bucket(), object_store.new_bucket(locked=True)
    places = (
        f"store: {{connection: pg, files: 's3://{tiny.bucket}/store'}}\nseals: {{copies: 's3://{tiny.locked}/seals'}}"
    )
    tiny.edit("bythebook.yaml", "mode: test\n", f"mode: test\n{places}\n")
    object_store.put(tiny.bucket, "in/1998/")
    object_store.put(tiny.bucket, "in/1998/loans.csv", LOANS.encode())
    tiny.data = f"s3://{tiny.bucket}/in/1998"
    return tiny


def test_a_filing_outlasts_an_outage_at_every_stage_and_none_is_on_its_record(ran, on_s3, object_store, tmp_path):
    project, out = on_s3, f"s3://{on_s3.locked}/editions"
    release = "release", "r-0001", "--out", out, "--json"

    def cut_off(where, *command, method=None):
        def is_hit(call):
            return where in call.path and method in (None, call.method)

        with object_store.answering("ServiceUnavailable", is_hit):
            answer = project(*command)
        assert (answer.code, "then try again" in answer.err) == (3, True), answer

    run = "run", "--period", "1998", "--data", project.data, "--user", "maker"
    cut_off("loans.csv", *run)
    cut_off(ran.find("r-0001").snapshot.tables["loans"].parquet, *run, method="PUT")
    cut_off(ran.find("r-0001").steps["compute"].record, *run, method="PUT")
    answer = project.run(data=project.data).json
    assert (answer["run"], answer["digest"]) == ("r-0001", ran.find("r-0001").digest)

    cut_off("loans.csv", "approve", "r-0001", "--user", "checker")
    object_store.put(project.bucket, "in/1998/late/loans.csv", b"late")
    assert "late/loans.csv" in project("status", "r-0001").out
    object_store.client.delete_object(Bucket=project.bucket, Key="in/1998/late/loans.csv")
    project.sign("r-0001")

    project.edit("bythebook.yaml", project.locked, "mistyped")
    assert "NoSuchBucket" in project(*release).err
    project.edit("bythebook.yaml", "mistyped", project.locked)
    assert "NoSuchBucket" in project("release", "r-0001", "--out", "s3://mistyped/editions").err
    assert "mistyped" not in [bucket["Name"] for bucket in object_store.client.list_buckets()["Buckets"]]
    assert project.find("r-0001").state == "approved"

    cut_off("/seals/", *release, method="PUT")
    cut_off("L1.xlsx", *release, method="PUT")
    assert not any(key.endswith("manifest.json") for key in object_store.versions(project.locked))
    files = project(*release).json["files"]
    seals = [key for key in object_store.versions(project.locked) if key.startswith("seals/")]
    assert [
        f"s3://{project.locked}/{key}" for key in object_store.versions(project.locked) if key not in seals
    ] == files
    assert len(seals) == 1

    delivered = project.find("r-0001").snapshot.tables["loans"].delivered
    cut_off(delivered, "audit", "r-0001")
    cut_off("/seals/", "audit", "r-0001")
    cut_off(delivered, "evidence", "r-0001", "--out", tmp_path / "evidence.zip")
    assert not (tmp_path / "evidence.zip").exists()
    sent = files[0].rpartition("/")[0]
    assert project("audit", "r-0001", "--edition", sent).code == 0
    assert [e["outcome"] for e in project("logbook", "audits", "--json").json["entries"]] == ["done"]
    assert not [entry for entry in project.find("r-0001").journal.entries() if entry.act == "refused"]

    object_store.put(project.locked, files[0].split("/", 3)[3], b"another")
    assert "is not the file that was released" in project("audit", "r-0001", "--edition", sent).out
    assert "holds other files" in project(*release).err


def test_a_prune_that_is_cut_short_leaves_a_clean_audit_and_can_be_repeated(on_s3, object_store):
    object_store.put(on_s3.bucket, "in/1998/loans.csv", LOANS.replace(";D", ";X").encode())
    assert on_s3.run(data=on_s3.data).rules == {"loans.status.codes"}
    stored, later = object_store.versions(on_s3.bucket), datetime.now(UTC) + timedelta(days=31)

    def prune_later():
        return prune(Project.find(on_s3.root), later, 30, "maker", expired=False)

    def is_second_delete(call):
        return call.method == "DELETE" and sum(one.method == "DELETE" for one in object_store.calls) > 1

    object_store.calls.clear()
    with object_store.answering("ServiceUnavailable", is_second_delete):
        assert error_of(prune_later) is Unavailable
    assert len(object_store.versions(on_s3.bucket)) == len(stored) - 1
    assert on_s3("audit", "r-0001").code == 0
    assert prune_later().files == 1
    assert not any(map(on_s3.find("r-0001").files.has, on_s3.find("r-0001").source_files))


def test_prune_leaves_the_tables_of_a_period_that_a_new_run_is_taking_in(ran):
    project, later = Project.find(ran.root), datetime.now(UTC) + timedelta(days=31)
    assert prune(project, later, 30, None, expired=False).runs == ["r-0001"]
    old = ran.find("r-0001")
    new = Run.open(project, old.journal.opening.subject, "maker", old.request)
    just_before = new.journal.opening.at - timedelta(microseconds=1)
    assert prune(project, just_before + timedelta(days=30), 30, None, expired=False).runs == []


def test_an_option_that_takes_a_path_refuses_a_url(tiny):
    answer = tiny("evidence", "r-0001", "--out", "s3://bucket/evidence.zip")
    assert (answer.code, "not a URL" in answer.err) == (3, True)
