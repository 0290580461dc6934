"""Rewrites a store as someone with full access to it could, leaving every hash right."""

import json
import re
import sqlite3
from contextlib import closing

from bythebook.core import canonical, sha256
from bythebook.filing.digest import digest_of


class Forger:
    def __init__(self, project, run):
        self.project, self.run, self.number = project, run, int(run[2:])
        self.files = project.find("r-0001").files
        rows = self.sql("select entry from journal where run = ? order by position", self.number)
        self.entries = [json.loads(entry) for (entry,) in rows]

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.project.root / ".bythebook/records.db")) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def entry(self, act, subject=None):
        return next(e for e in self.entries if e["act"] == act and subject in (None, e["subject"]))

    def text(self, name):
        return self.files.path(name).read_text("utf-8")

    def swap(self, old, new):
        """One hash for another, in every entry and in every record that holds it, and so on upwards."""
        self.entries = json.loads(json.dumps(self.entries).replace(old, new))
        for name in {e["record"] for e in self.entries if e["record"]}:
            if old in self.text(name):
                self.rewrite(name, old, new)

    def rewrite(self, name, old, new):
        assert old in self.text(name)
        self.swap(name, self.files.put_bytes(self.text(name).replace(old, new).encode()))

    def redigest(self):
        self.save()
        old = json.loads(self.text(self.entry("step", "review")["record"]))["digest"]
        self.swap(old, digest_of(self.project.find(self.run)))

    def save(self):
        self.sql("delete from journal where run = ?", self.number)
        head = "0" * 64
        for position, entry in enumerate(self.entries):
            if entry["act"] in ("released", "sealed"):
                text = re.sub(r'(head":")[0-9a-f]{64}', rf"\g<1>{head}", self.text(entry["record"]))
                entry["record"] = self.files.put_bytes(
                    re.sub(r'"entries":[0-9]+', f'"entries":{position}', text).encode()
                )
            line = canonical(entry | {"previous": head})
            self.sql("insert into journal values (?, ?, ?)", self.number, position, line.decode())
            head = sha256(line)
        self.sql("update runs set head = ? where number = ?", head, self.number)
