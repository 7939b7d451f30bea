"""Opening a page in the system's Chromium, with no network."""

import contextlib
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        with contextlib.closing(playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())) as browser:
            yield browser


@contextlib.contextmanager
def opened(browser, path):
    """Gives the page once it has drawn. It must report no error, and ask for no other file."""
    page, problems = browser.new_page(viewport={"width": 1280, "height": 800}, offline=True), []
    address = Path(path).absolute().as_uri()
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url == address or problems.append(request.url))
    try:
        page.goto(address)
        page.locator("#facts tr").first.wait_for()
        yield page
    finally:
        page.close()
        assert problems == []
