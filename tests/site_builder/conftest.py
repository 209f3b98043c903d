"""One whole site, and a real browser to read it with."""

import shutil
from uuid import uuid4

import pytest
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import sync_playwright

from hoopcast.site_builder import theme
from tests.feed_server import feed_server, feeds  # noqa: F401
from tests.site_builder.samples import built, club

ADDRESS = "https://example.org/hoops/"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(autouse=True)
def compile_templates_once(monkeypatch, tmp_path_factory):
    """Compiling is most of a small site's build."""
    folder, plain = tmp_path_factory.getbasetemp(), theme.environment
    cache = FileSystemBytecodeCache(str(folder))
    monkeypatch.setattr(theme, "environment", lambda loader, own=None: plain(loader, own or cache))


@pytest.fixture(scope="session")
def forecasts(demo_forecasts):
    return {key: demo_forecasts[key] for key in ("wnba", "ncaam")} | {"club": club()}


@pytest.fixture(scope="session")
def site(forecasts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "hoops"
    return built(folder, *forecasts.values(), url=ADDRESS, featured="Yale")


# Not for the session: Playwright's event loop would be in the way of the asynchronous tests.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("NOT TESTED: needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, LOOPBACK_ONLY])


@pytest.fixture(scope="module")
def tabs():
    """The browser's pages by their settings, and what has gone wrong in them."""
    return {}, []


@pytest.fixture
def visit(browser, tabs, site):
    """`visit("wnba/index.html")` opens a page from disk. An error or a dialog fails the test."""
    pages, problems = tabs
    problems.clear()

    def open_page(path, top=None, **settings):
        if (key := repr(settings)) not in pages:
            page = pages[key] = browser.new_page(**settings)
            page.on("console", lambda message: problems.append(message.text))
            page.on("pageerror", problems.append)
            page.on("dialog", lambda dialog: (problems.append("dialog"), dialog.dismiss()))
        # A new query makes it a new document, even where only the # differs from the last one.
        file, mark, choices = path.partition("#")
        pages[key].goto(f"{top or site.as_uri()}/{file}?{uuid4()}{mark}{choices}")
        return pages[key]

    open_page.problems = problems
    yield open_page
    assert not problems
