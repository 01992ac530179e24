"""Web pages in the computer's own Chromium, at the size of a small phone."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

WIDTH, HEIGHT = 375, 667


class Phones:
    def __init__(self, chromium):
        self._chromium = chromium
        self._faults = []

    def open(self, text, folder, **settings):
        path = folder / f"page-{len(self._chromium.contexts)}.html"
        path.write_text(text, encoding="utf-8")
        usual = {"viewport": {"width": WIDTH, "height": HEIGHT}, "has_touch": True, "offline": True}
        page = self._chromium.new_context(**usual | settings).new_page()
        page.on("pageerror", lambda error: self._faults.append(str(error)))
        page.on("request", lambda request: self._expect(request.url, path))
        page.goto(path.as_uri())
        return page

    def close_all(self):
        """Returns the scripts' errors, and every other file that a page asked for."""
        for context in self._chromium.contexts:
            context.close()
        faults, self._faults = self._faults, []
        return faults

    def _expect(self, address, path):
        if not address.startswith(("data:", path.as_uri())):
            self._faults.append(f"It asked for {address}")


@contextmanager
def launched(browser):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser)
        yield Phones(chromium)
        chromium.close()
