"""A real browser, and a page that is quick to make."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from helpers import EXAMPLE, cli


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Fails the test if a page makes a request, logs to the console or opens a dialog."""
    page, events = browser.new_page(), []
    page.on(
        "request", lambda request: request.is_navigation_request() or events.append(request.url)
    )
    for kind in ("console", "pageerror", "dialog"):
        page.on(kind, lambda event: events.append(event))

    def visit(path, width=1200):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert not events


@pytest.fixture(scope="session")
def scored(tmp_path_factory, private_cache):
    """A folder with the tables and the page.html of the example's systems, under two metrics."""
    folder = tmp_path_factory.mktemp("scored")
    done = cli(
        *("evaluate", "--ontology", EXAMPLE / "anatomy.obo", "--gold", EXAMPLE / "gold.tsv"),
        *("--system", f"tagger={EXAMPLE / 'system_tagger.tsv'}"),
        *("--system", f"a_dictionary_with_a_long_name={EXAMPLE / 'system_dictionary.tsv'}"),
        *("--metric", "jaccard", "--metric", "wang"),
        *("--output", folder, "--report", folder / "page.html"),
    )
    assert done.exit_code == 0, done.stderr
    return folder
