"""Where a task's `out` lies when the workers share no disk."""

from dataclasses import replace

import pytest

from bythebook.app import workflows
from bythebook.app.actors import Actor
from bythebook.app.outlets import outlet, publish
from bythebook.rulebook.policies import SharedStore


def sharing(driver, files):
    """An actor in that project, whose settings name shared storage. Its records stay where they are."""
    project = driver.actor().project
    settings = project.settings.model_copy(update={"store": SharedStore(connection="pg", files=files)})
    return Actor(replace(project, settings=settings, own_store=project.store))


def test_only_a_tasks_relative_folder_moves_to_the_shared_storage(tiny):
    person = sharing(tiny, "s3://returns/store/")
    task = person.as_scheduler()
    assert outlet(task, "./editions/") == "s3://returns/store/editions"
    assert outlet(task, "s3://outbox/bank") == "s3://outbox/bank"
    assert outlet(task, tiny.root / "mount") == tiny.root / "mount"
    assert outlet(person, "editions") == outlet(tiny.actor().as_scheduler(), "editions") == tiny.root / "editions"


@pytest.mark.parametrize("scheme", ["file://", ""])
def test_a_task_leaves_no_edition_or_report_on_its_worker(signed, tmp_path, scheme):
    task = sharing(signed, f"{scheme}{tmp_path}").as_scheduler()
    folder = workflows.release(task, "r-0001", "out")
    assert publish(task, "out", "b-0001.html", b"A report.") == f"{scheme}{tmp_path}/out/b-0001.html"
    assert (tmp_path / "out/b-0001.html").read_bytes() == b"A report."
    assert workflows.audit(task, "r-0001", tmp_path / "out" / folder.name).is_clean
    assert not (signed.root / "out").exists()
