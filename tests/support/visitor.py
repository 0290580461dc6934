"""A person at the workbench, in a real browser."""

from dataclasses import dataclass

from playwright.sync_api import Page


@dataclass
class Visitor:
    """One person's browser."""

    page: Page
    url: str

    def go(self, path):
        self.page.goto(self.url + path)
        return self

    def text(self, selector="main"):
        return self.page.locator(selector).first.inner_text()

    def press(self, selector):
        """Clicks a link or a form's button, and waits for what comes of it. Returns the refusal, if there is one."""
        self.page.locator(selector).first.click()
        self.page.wait_for_selector("form[aria-busy]", state="detached")
        self.page.wait_for_load_state()
        return "".join(self.page.locator(".refusal").all_inner_texts())

    def download(self, selector):
        """Returns the file's name and its bytes."""
        with self.page.expect_download() as coming:
            self.page.locator(selector).first.click()
        return coming.value.suggested_filename, coming.value.path().read_bytes()
