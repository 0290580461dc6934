"""A model on 127.0.0.1 whose replies are scripted. Everything between it and the product is real."""

import json
import os
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

TOKENS = 120


@dataclass
class Reply:
    text: str = "{}"
    status: int = 200
    finish_reason: str = "stop"
    trickle: float = 0
    """Seconds for which it sends only spaces."""


@dataclass
class ScriptedModel:
    """`script` takes the prompt's data, and returns a `Reply` or what to send as JSON."""

    url: str = ""
    script: object = None
    airflow: dict = field(default_factory=dict)
    """The environment that gives Airflow its connection."""
    requests: list = field(default_factory=list)

    def says(self, *replies):
        """In turn, and the last from then on."""
        left = list(replies)
        self.script = lambda _: left.pop(0) if len(left) > 1 else left[0]

    def serve(self, project, **settings):
        own = json.dumps({"name": "openai/scripted", "connection": "model", **settings})
        with (project.root / "bythebook.yaml").open("a", encoding="utf-8") as file:
            file.write(f"\nmodel: {own}\n")

    @property
    def seen(self):
        return json.dumps(self.requests, ensure_ascii=False)


def faithful(sections):
    """A wording that passes: the facts in their order, every other one with a connective."""
    is_chinese = any("\u4e00" <= char <= "\u9fff" for char in json.dumps(sections, ensure_ascii=False))
    joints = ("。", "。另外") if is_chinese else (". ", ". Also ")
    texts = {
        slot: "".join(joints[n % 2] * bool(n) + name for n, name in enumerate(own)) for slot, own in sections.items()
    }
    return {
        "sections": texts,
        "reading": "该模式值得进一步核实。" if is_chinese else "The pattern merits review.",
        "cites": ["F1"],
    }


@contextmanager
def scripted():
    model = ScriptedModel(script=faithful)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            model.requests.append(body := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            content = body["messages"][-1]["content"]
            reply = model.script(json.loads(content if isinstance(content, str) else content[0]["text"]))
            reply = reply if isinstance(reply, Reply) else Reply(json.dumps(reply))
            message = {"role": "assistant", "content": reply.text}
            choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
            usage = {"prompt_tokens": TOKENS - 20, "completion_tokens": 20, "total_tokens": TOKENS}
            self.send_response(reply.status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            with suppress(OSError):
                for _ in range(int(reply.trickle * 5)):
                    self.wfile.write(b" ")
                    time.sleep(0.2)
                self.wfile.write(
                    json.dumps({"id": "1", "model": "scripted", "choices": [choice], "usage": usage}).encode()
                )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        model.url = f"http://127.0.0.1:{server.server_port}/v1"
        connection = {"conn_type": "bythebook_model", "host": model.url, "password": "secret-key"}
        model.airflow = {"AIRFLOW_CONN_MODEL": json.dumps(connection)}
        with mock.patch.dict(os.environ, BYTHEBOOK_CONN_MODEL=model.url.replace("//", "//:secret-key@")):
            yield model
        server.shutdown()
