"""A production project from nothing to an audited edition, with no name taken on trust."""

from bythebook.core import Period
from bythebook.filing.confirmations import Unconfirmed
from bythebook.filing.editions.edition import all_editions
from bythebook.filing.rules_in_force import Rules
from bythebook.harness import identity, keys
from bythebook.rulebook.project import Project


def test_people_file_with_their_keys_and_the_audit_misses_no_bare_name(filed, tmp_path, monkeypatch):
    def by(name, *arguments):
        with monkeypatch.context() as own:
            own.setenv("BYTHEBOOK_KEY", str(tmp_path / name))
            answer = filed(*arguments, "--user", name, "--json")
        assert answer.code == 0, answer.out
        return answer.json

    def promote(stage):
        by("checker", "approve", by("maker", "skills", "promote", "--to", stage, "--reason", "New.")["proposal"])

    filed.edit("bythebook.yaml", "mode: test", "mode: production\npromotion: {audits: 1}")
    assert filed("seal-key", tmp_path / "seal").code == 0
    monkeypatch.setenv("BYTHEBOOK_SEAL_KEY", str(tmp_path / "seal"))
    workbench = Project.find(filed.root)
    for name in ("maker", "checker"):
        identity.register(workbench, identity.logged_in(workbench, name), keys.create(tmp_path / name))
    waiting = Unconfirmed.of(Rules(workbench, workbench.entity(None), Period.parse("1998")))
    waiting.confirm("checker", waiting.digest)

    promote("staging")
    by("maker", "skills", "rehearse", "--period", "1998", "--data", "data")
    promote("production")
    run = by("maker", "run", "--period", "1998", "--data", "data")["run"]
    assert "no unverified name" in filed("approve", run, "--user", "checker").err
    by("checker", "approve", run)
    assert by("maker", "release", run, "--out", "out")["folder"].endswith(f"berka_1998_{run}")
    editions = all_editions(Project.find(filed.root).store, "berka")
    assert [(one.run.id, one.number, one.labels) for one in editions] == [
        ("r-0001", 1, ["test", "superseded"]),
        (run, 1, []),
    ], "production begins at edition 1, and resubmits no test"
    assert "test" not in next(filed.root.glob(f"out/*{run}/L1.csv")).read_text("utf-8").lower()
    identity.register(workbench, "checker", "")
    assert filed("audit", run).code == 0, "a key's entries outlive it"
    public = filed("evidence", run, "--out", tmp_path / "evidence.zip", "--json").json["keys"][0]
    verified = filed("verify", tmp_path / "evidence.zip", "--key", public)
    assert verified.code == 0, verified.out

    run = by("maker", "run", "--period", "1999", "--data", "data")["run"]
    found = filed.find(run)
    found.signoff.approve("checker", "")
    assert "it was checker who approved" in filed("audit", run, "--json").json["problems"]["identities"][0]
    assert "it was checker who approved" in filed("release", run, "--out", "out").err
