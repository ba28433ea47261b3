"""Headless Chromium, for the pages. Tests that need it are skipped where there is none on the PATH."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

HOSTILE = (
    "</script></style></title></textarea><!-- <script>window.hacked=1</script>"
    "<img src=x onerror='window.hacked=1'> \"' onfocus=\"window.hacked=1\" {{7*7}} &amp; \u2028"
)


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def visit(browser, path, before=None, fragment="", **options):
    """The page at `path`, offline. It must log no error and ask for nothing but itself."""
    with browser.new_context(offline=True, **options) as context:
        page = context.new_page()
        page.set_default_timeout(20_000)
        faults = []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        if before:
            page.add_init_script(before)
        page.goto(path.as_uri() + fragment)
        yield page
        assert page.evaluate("window.hacked") is None
        assert faults == []


def sign_in(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Start").click()


def download_labels(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download my labels").click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path
