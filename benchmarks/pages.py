"""The workbench's main pages in Chromium, on a generated bank with all its forms, beside the same bytes from memory.

The floor is what the browser alone needs: every request is answered at once with what the server said the time before.
"""

import argparse
import multiprocessing
import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from playwright.sync_api import Browser, Page, Response, Route, sync_playwright
from processes import bythebook

from bythebook.app.starting import Pack, Sample, init
from bythebook.core import Period
from bythebook.filing.run import Run
from bythebook.rulebook.project import Project
from tests.support.workbench import served

TARGET, VISITS = 2, 5
EARLIER, LATER = Period.parse("2026-06"), Period.parse("2026-12")
"""Every form is due at the end of a half-year."""
ADJUSTED, REASON = "G01[1.A]", "The bank is a generated one."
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

    def fills(self, path: str) -> float:
        """Returns the seconds until the parts that come after the page are there too."""
        seconds, began = self.opens(path), time.perf_counter()
        self.page.wait_for_selector("[data-unfinished]", state="detached")
        return seconds + time.perf_counter() - began

    def explains(self, path: str) -> float:
        """Returns the seconds from pressing Explain until the page is drawn again."""
        self.opens(path)
        form = self.page.locator("form.explaining").first
        form.locator("[name=text]").fill(REASON)
        began = time.perf_counter()
        with self.page.expect_event("load"):
            form.locator("button").first.click()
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
        print(f"| {name} | {first:.2f} | {usual:.2f} | {max(later):.2f} | {floor:.2f} | {usual / floor:.1f} |")

    def tell_once(self, occasion: str, *paths: str) -> None:
        for path in paths:
            print(f"| {occasion} | {path} | {self.opens(path):.2f} |")


def serve(root: Path, pipe: Connection) -> None:
    """Sends its address, and then the seconds that it took to warm up. It serves until it is sent anything."""
    os.environ["AIRFLOW__BYTHEBOOK__PROJECT"] = str(root)
    with tempfile.TemporaryDirectory() as home, redirect_stdout(sys.stderr), served(home, warms_up=True) as url:
        pipe.send(url)
        began = time.perf_counter()
        for thread in threading.enumerate():
            if thread.name == "WarmingUp":
                thread.join()
        pipe.send(time.perf_counter() - began)
        pipe.recv()


@contextmanager
def started(root: Path, browser: Browser) -> Iterator[tuple[Reader, Callable[[], float]]]:
    """Yields a reader, and a wait for the warming up. The server is a new process, so it has read nothing."""
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.get_context("spawn").Process(target=serve, args=(root, theirs), daemon=True)
    server.start()
    theirs.close()
    url = ours.recv()
    with browser.new_context(viewport={"width": 1366, "height": 768}, locale="zh-CN") as context:
        context.add_cookies([{"name": "login", "value": "maker", "url": url}])
        context.set_default_timeout(300_000)
        yield Reader(context.new_page(), url), ours.recv
    ours.send(None)
    server.join()


def generate(root: Path, before: Path) -> None:
    """Releases June, and leaves December awaiting its sign-off. `before` is the project without December's run."""
    init(root, Pack.WHOLE_BANK, with_sample=True)
    for period in (EARLIER, LATER):
        Sample.shipped(Pack.WHOLE_BANK).model_copy(update={"period": period}).write(root / "data" / str(period))
    run = bythebook(root, "run", "--period", EARLIER, "--json").run_in(root)
    if queries := [finding.id for finding in run.findings if finding.severity == "query"]:
        bythebook(root, "explain", run.id, *queries, "--text", REASON)
    bythebook(root, "approve", run.id, user="checker")
    bythebook(root, "release", run.id, "--out", root / "out")
    shutil.copytree(root, before)
    bythebook(root, "run", "--period", LATER)


def usual_pages(reader: Reader, run: Run, proposal: str) -> None:
    form, at = max(run.forms.values(), key=lambda form: len(form.cells)), f"/runs/{run.id}"
    pages = {
        "home": "/",
        "list of runs": "/runs",
        "run's overview": at,
        f"index of {len(run.forms)} forms": f"{at}/forms",
        f"{form.form}, with {len(form.cells):,} cells": f"{at}/forms/{form.form}",
        "checks and definitions": f"{at}/basis",
        "indicators": "/indicators",
        "an indicator": "/indicators/capital_ratio",
        "movement of npl_ratio": f"{at}/movement?cell=npl_ratio",
        "movement of capital_ratio": f"{at}/movement?cell=capital_ratio",
        "rows of its denominator": f"{at}/sources?cell=capital_ratio&part=1",
        "a proposal": f"/proposals/{proposal}",
        "start a filing": "/start",
        "editions": "/editions",
        "rulebook": "/rulebook",
        "search": "/rulebook?question=non-performing+loans",
        "a definition": f"/rulebook/definitions/{next(iter(form.cells.values())).definition}",
    }
    print("\n| page | first visit | median | slowest | floor | ÷ floor |\n" + "| --- " * 6 + "|")
    for name, path in pages.items():
        reader.tell(name, partial(reader.opens, path))
    reader.tell("capital_ratio's slices", partial(reader.fills, pages["movement of capital_ratio"]))
    cell = max(run.figures.figures, key=lambda figure: figure.source_rows or 0).cell
    reader.tell(f"panel of {cell}", partial(reader.clicks, f"{at}/forms/{cell.form}", str(cell)))


def measure(kept: Path, before: Path, scratch: Path, browser: Browser) -> None:
    """It works on copies. The run is new to the server when the later copy takes the place of the earlier."""
    root, later = shutil.copytree(before, scratch / "bank"), shutil.copytree(kept, scratch / "later")
    with closing(Project.find(kept)) as project:
        run = Run.all(project)[-1]
        at = f"/runs/{run.id}"
        print(f"Seconds, against a target of {TARGET}.\n\n| first view | page | seconds |\n| --- | --- | --- |")
        with started(root, browser) as (reader, warmed):
            warmed()
            root.rename(scratch / "earlier")
            later.rename(root)
            reader.tell_once("of a new run", at, "/")
            print(f"| from pressing Explain | {at} | {reader.explains(at):.2f} |")
            reader.tell_once("after an explanation", "/")
            proposal = bythebook(root, "adjust", run.id, ADJUSTED, "--by", 10_000, "--reason", REASON, "--json")
            reader.tell_once("after a proposal", "/", at)
        with started(root, browser) as (reader, _):
            reader.tell_once("the moment that the server starts", "/")
        with started(root, browser) as (reader, warmed):
            reader.tell_once(f"once it has warmed up, in {warmed():.0f} s", "/", at)
            usual_pages(reader, run, proposal.answer["proposal"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="where the generated bank is kept, and used again if it is there")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        kept = (given.keep or Path(scratch, "generated")).resolve()
        before = kept.with_name(f"{kept.name}-before")
        if not kept.exists():
            generate(kept, before)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        measure(kept, before, Path(scratch), browser)


if __name__ == "__main__":
    main()
