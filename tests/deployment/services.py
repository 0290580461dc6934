"""Servers that can be killed and started again, as a machine's service manager would. Each binds 127.0.0.1 alone."""

import json
import socket
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import boto3
import psutil
from botocore.exceptions import BotoCoreError, ClientError

from tests.support.live_airflow import free_port, until

HOST = "127.0.0.1"
PATIENCE = 900


@dataclass(eq=False)
class Service:
    command: list[str]
    folder: Path
    log: Path
    environment: dict[str, str] | None = None
    port: int | None = None
    process: psutil.Popen | None = field(default=None, init=False)

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = psutil.Popen(self.command, cwd=self.folder, env=self.environment, **streams)

    def wait(self):
        def is_listening():
            assert not self.has_died, f"see {self.log}"
            with socket.socket() as probe:
                return probe.connect_ex((HOST, self.port)) == 0

        until(is_listening, f"{self.log.stem} to listen", PATIENCE)

    def kill(self):
        """As when its machine loses power: it finishes nothing, and neither does anything that it started."""
        family, self.process = self.family, None
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(family[:1])

    @property
    def has_died(self):
        return self.process is not None and self.process.poll() is not None

    @property
    def family(self):
        return [self.process, *self.process.children(recursive=True)] if self.process and not self.has_died else []

    def sockets(self, status):
        found = []
        for process in self.family:
            with suppress(psutil.NoSuchProcess):
                found += [one for one in process.net_connections("tcp") if one.status == status]
        return found


class Redis(Service):
    def __init__(self, folder, log):
        port = free_port()
        command = ["redis-server", "--bind", HOST, "--port", str(port), "--appendonly", "yes"]
        super().__init__(command, folder, log, port=port)
        self.url = f"redis://{HOST}:{port}/0"


class SeaweedFS(Service):
    """An S3 that keeps its objects on disk. A client reaches it through the variables in `access`."""

    def __init__(self, folder, log):
        key, secret, port = "the-tests-key", "the-tests-secret", free_port()
        folder.mkdir()
        account = {"name": "bank", "credentials": [{"accessKey": key, "secretKey": secret}], "actions": ["Admin"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [account]}))
        ports = {
            f"{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
        }
        options = ports | {
            "ip": HOST,
            "ip.bind": HOST,
            "dir": folder,
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 64,
            "volume.max": 100,
            "filer.localSocket": "filer.sock",
            "s3": "true",
            "s3.config": "s3.json",
            "s3.localSocket": "s3.sock",
            "s3.port": port,
            "s3.port.iceberg": 0,
        }
        command = ["weed", "server", *(f"-{name}={value}" for name, value in options.items())]
        super().__init__(command, folder, log, port=port)
        endpoint = f"http://{HOST}:{port}"
        self.access = {
            "AWS_ENDPOINT_URL": endpoint,
            "AWS_ACCESS_KEY_ID": key,
            "AWS_SECRET_ACCESS_KEY": secret,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        login = {"aws_access_key_id": key, "aws_secret_access_key": secret, "region_name": "us-east-1"}
        self.client = boto3.client("s3", endpoint_url=endpoint, **login)

    def wait(self):
        def answers():
            with suppress(BotoCoreError, ClientError):
                return self.client.list_buckets()

        super().wait()
        until(answers, "S3 to answer", PATIENCE)

    def keys(self, bucket, prefix=""):
        return [one["Key"] for one in self.client.list_objects_v2(Bucket=bucket, Prefix=prefix).get("Contents", ())]
