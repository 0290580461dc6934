"""The workbench's main pages in Chromium, on a generated bank with all its forms, beside the same bytes from memory.

The floor is what the browser alone needs: every request is answered at once with what the server said the time before.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, Response, Route, sync_playwright
from processes import bythebook

from bythebook.app.starting import Pack, Sample, init
from bythebook.filing.run import Run
from bythebook.rulebook.project import Project
from tests.support.workbench import served

TARGET, VISITS = 2, 5
_DRAWN = "() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"


@dataclass(frozen=True)
class Reader:
    page: Page
    url: str

    def opens(self, path: str) -> float:
        """Returns the seconds until the page is drawn, and its script has run."""
        self.page.goto("about:blank")
        began = time.perf_counter()
        reply = self.page.goto(self.url + path)
        if reply is None or not reply.ok:
            sys.exit(f"{path} did not open: {self.page.inner_text('body')[:500]}")
        self.page.evaluate(_DRAWN)
        return time.perf_counter() - began

    def clicks(self, path: str, cell: str) -> float:
        """Returns the seconds from a click on the cell until its panel holds its trend and the sum of its rows."""
        self.opens(path)
        began = time.perf_counter()
        with self.page.expect_response(lambda reply: "/cell?" in reply.url) as coming:
            self.page.locator(f'[id="{cell}"] button').click()
        if not coming.value.ok:
            sys.exit(f"The panel of {cell} did not open.")
        self.page.wait_for_selector("#more .sum")
        self.page.evaluate(_DRAWN)
        return time.perf_counter() - began

    def floor(self, visit: Callable[[], float]) -> float:
        replies: dict[str, bytes] = {}

        def keep(reply: Response) -> None:
            replies[reply.url] = reply.body()

        def answer(route: Route) -> None:
            route.fulfill(body=replies.get(route.request.url, b""), content_type="text/html; charset=utf-8")

        self.page.on("response", keep)
        visit()
        self.page.remove_listener("response", keep)
        self.page.route("**/*", answer)
        seconds = statistics.median(visit() for _ in range(VISITS))
        self.page.unroute("**/*")
        return seconds

    def tell(self, name: str, visit: Callable[[], float]) -> None:
        first, *later = (visit() for _ in range(1 + VISITS))
        usual, floor = statistics.median(later), self.floor(visit)
        times = f"{usual:.2f} | {max(later):.2f} | ≤ {TARGET} | {floor:.2f} | {usual / floor:.1f} | {first:.2f}"
        print(f"| {name} | {times} |", flush=True)


@contextmanager
def reader_of(root: Path, login: str) -> Iterator[Reader]:
    os.environ["AIRFLOW__BYTHEBOOK__PROJECT"] = str(root)
    with tempfile.TemporaryDirectory() as home, served(home) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport={"width": 1366, "height": 768}, locale="zh-CN")
        context.add_cookies([{"name": "login", "value": login, "url": url}])
        context.set_default_timeout(300_000)
        yield Reader(context.new_page(), url)


def generate(root: Path) -> None:
    """Leaves a run that awaits its sign-off, which is when its pages have the most to work out."""
    init(root, Pack.WHOLE_BANK, with_sample=True)
    bythebook(root, "run", "--period", Sample.shipped(Pack.WHOLE_BANK).period)


def release(root: Path, run: Run) -> None:
    if queries := [finding.id for finding in run.findings if finding.severity == "query"]:
        bythebook(root, "explain", run.id, *queries, "--text", "The bank is a generated one.")
    bythebook(root, "approve", run.id, user="checker")
    bythebook(root, "release", run.id, "--out", "out")


def measure(root: Path, login: str, *, may_release: bool) -> None:
    with closing(Project.find(root)) as project, reader_of(root, login) as reader:
        run = next(one for one in reversed(Run.all(project)) if one.is_finished and not one.is_stopped)
        print("| page | seconds, median | slowest | target | floor | ÷ floor | first visit |\n" + "| --- " * 7 + "|")
        # Home comes before this process has read the run, so its first visit is that of a server that has just started.
        for name, path in {"home": "/", "list of runs": "/runs", "run's overview": f"/runs/{run.id}"}.items():
            reader.tell(name, partial(reader.opens, path))
        form = max(run.forms.values(), key=lambda form: len(form.cells))
        cell = max(run.figures.figures, key=lambda figure: figure.source_rows or 0).cell
        pages = {
            f"index of {len(run.forms)} forms": f"/runs/{run.id}/forms",
            f"{form.form}, with {len(form.cells):,} cells": f"/runs/{run.id}/forms/{form.form}",
            "checks and definitions": f"/runs/{run.id}/basis",
            "indicators": "/indicators",
        }
        for name, path in pages.items():
            reader.tell(name, partial(reader.opens, path))
        reader.tell(f"panel of {cell}", partial(reader.clicks, f"/runs/{run.id}/forms/{cell.form}", str(cell)))
        if may_release:
            release(root, run)
        reader.tell("editions", partial(reader.opens, "/editions"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", type=Path, help="a project of your own, whose latest run is read")
    parser.add_argument("--login", default="checker")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = (given.project or Path(scratch, "bank")).resolve()
        if not given.project:
            generate(root)
        measure(root, given.login, may_release=not given.project)


if __name__ == "__main__":
    main()
