# SPDX-License-Identifier: GPL-3.0-or-later
"""The HTML report in Chromium. Any error in a page, or request beyond its file, fails the test."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from aeadbench.export import export
from aeadbench.rank import rank
from reports.page.reader import Reader, sample

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def open_file(browser):
    def open_(path, width=1400, height=900, **device):
        size = {"width": width, "height": height}
        return Reader(browser.new_page(offline=True, viewport=size, **device), path.as_uri())

    return open_


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    export(rank(sample()), folder, ["html"])
    return folder / "ranking.html"


@pytest.fixture(scope="module")
def desktop(open_file, sample_file):
    return open_file(sample_file)


@pytest.fixture
def reader(desktop):
    """The sample's page, which the tests of a module share because loading it takes a while."""
    desktop.page.evaluate("document.getElementById('question').hidden = true")
    desktop.go(scenario="1c")
    yield desktop
    desktop.assert_no_trouble()


@pytest.fixture
def open_report(open_file, tmp_path):
    """Opens a report, or the page in a file, for one test."""
    readers = []

    def open_(report, **device):
        if not hasattr(report, "as_uri"):
            export(report, tmp_path, ["html"])
            report = tmp_path / "ranking.html"
        readers.append(open_file(report, **device))
        return readers[-1]

    yield open_
    for reader in readers:
        reader.page.close()
        reader.assert_no_trouble()
