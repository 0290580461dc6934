"""An S3 of the tests' own: moto's server, behind a gate that can fail as a real one does."""

import logging
import threading
import uuid
from contextlib import contextmanager
from typing import NamedTuple

from tests.support.live_airflow import free_port

KEY, SECRET = "the-tests-key", "s3cr3t/of+the-tests"
_STATUS = {"AccessDenied": "403 Forbidden", "InvalidAccessKeyId": "403 Forbidden", "ServiceUnavailable": "503 Down"}


class Call(NamedTuple):
    method: str
    path: str
    """It is /bucket/key, or /bucket for a listing."""


class S3Server:
    """Its objects outlast `stop` and `start`. Another process reaches it through `environment`."""

    def __init__(self):
        import boto3
        from moto.server import create_backend_app

        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self._moto, self._port = create_backend_app("s3"), free_port()
        self._fault = lambda call: None
        self.calls = []
        self.endpoint = f"http://127.0.0.1:{self._port}"
        self.environment = {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        login = {"aws_access_key_id": KEY, "aws_secret_access_key": SECRET, "region_name": "us-east-1"}
        self.client = boto3.client("s3", endpoint_url=self.endpoint, **login)

    def start(self):
        from werkzeug.serving import make_server

        self._server = make_server("127.0.0.1", self._port, self._gate, threaded=True)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def new_bucket(self, *, locked=False):
        """Returns its name. A locked bucket keeps every version of every object for a day."""
        name = f"b{uuid.uuid4().hex[:12]}"
        self.client.create_bucket(Bucket=name, ObjectLockEnabledForBucket=locked)
        if locked:
            lock = {"ObjectLockEnabled": "Enabled", "Rule": {"DefaultRetention": {"Mode": "COMPLIANCE", "Days": 1}}}
            self.client.put_object_lock_configuration(Bucket=name, ObjectLockConfiguration=lock)
        return name

    def put(self, bucket, key, content=b""):
        self.client.put_object(Bucket=bucket, Key=key, Body=content)

    def versions(self, bucket):
        """The key of each version and of each delete marker."""
        found = self.client.list_object_versions(Bucket=bucket)
        return sorted(one["Key"] for one in (*found.get("Versions", ()), *found.get("DeleteMarkers", ())))

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def answering(self, code, to=lambda call: True):
        """Those calls get that error of S3's, such as ServiceUnavailable or AccessDenied."""
        before = self._fault
        self._fault = lambda call: code if to(call) else before(call)
        try:
            yield
        finally:
            self._fault = before

    @contextmanager
    def hanging(self, on=lambda call: True):
        """Those calls are accepted, and neither read nor answered."""
        over = threading.Event()
        with self.answering("ServiceUnavailable", lambda call: on(call) and over.wait()):
            try:
                yield
            finally:
                over.set()

    def _gate(self, environ, respond):
        self.calls.append(call := Call(environ["REQUEST_METHOD"], environ["PATH_INFO"]))
        is_known = f"Credential={KEY}/" in environ.get("HTTP_AUTHORIZATION", "")
        if code := self._fault(call) if is_known else "InvalidAccessKeyId":
            respond(_STATUS[code], [("Content-Type", "application/xml")])
            body = f"<Error><Code>{code}</Code><Message>{code}</Message></Error>"
            return [] if call.method == "HEAD" else [body.encode()]
        return self._moto(environ, respond)


@contextmanager
def running():
    server = S3Server()
    server.start()
    try:
        yield server
    finally:
        server.stop()
