"""The manual's examples work, and its links lead somewhere."""

import contextlib
import importlib.metadata
import os
import re
import subprocess
import sysconfig
import textwrap

import pytest

from aeadbench.find.scenarios import find_scenarios
from aeadbench.kinds import KINDS
from aeadbench.model.device import bundled_devices
from support import ROOT
from toy import Toy

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# A block of commands, and the output if that is the next block.
STEP = re.compile(r"```sh\n(.*?)```(?:(?:(?!```).)*```text\n(.*?)```)?", re.S)
ACTIVATED = {"PATH": f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}"}


def example(page, language):
    text = (ROOT / "docs" / page).read_text()
    return textwrap.dedent(re.search(rf"```{language}\n(.*?)```", text, re.S)[1])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def on_a_terminal(commands, folder):
    """The exit status of some commands, and all that they show on a screen of 100 x 40."""
    screen, device = os.openpty()
    settings = os.environ | ACTIVATED | {"COLUMNS": "100", "LINES": "40"}
    streams = {"stdout": device, "stderr": device}
    with subprocess.Popen(["bash", "-ec", commands], cwd=folder, env=settings, **streams) as shell:
        os.close(device)
        shown = b""
        # Linux ends a terminal's output with an error.
        with os.fdopen(screen, "rb", buffering=0) as output, contextlib.suppress(OSError):
            while more := output.read(4096):
                shown += more
    return shell.returncode, shown.decode()


def without_figures(text):
    """Figures, and with them the widths of columns, depend on the compiler's version."""
    return " ".join(re.sub(r"(?<!\S)(\d[\d,.]*|-+)(?!\S)", "_", text).split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_tutorial_prints_what_it_shows_and_writes_the_files_that_it_names(tmp_path):
    tutorial = (ROOT / "docs/tutorial.md").read_text()
    _install, *steps = STEP.findall(tutorial)
    assert sum(bool(shown) for _, shown in steps) == tutorial.count("```text")
    for commands, shown in steps:
        status, printed = on_a_terminal(commands, tmp_path)
        assert status == 0, printed
        assert without_figures(shown) in without_figures(printed)
    files = re.findall(r"`(table/\S+)`", tutorial)
    assert files
    assert all("toy" in (tmp_path / file).read_text() for file in files)


def test_the_workflow_passes_unchanged_code_and_reports_a_new_secret_branch(tmp_path):
    steps = re.findall(r"run: \|\n( +aeadbench .*\n(?: {10}.*\n)*)", example("ci.md", "yaml"))
    Toy(tmp_path / "old/mycipher")
    changed = Toy(tmp_path / "new/mycipher")
    assert [on_a_terminal(step, tmp_path)[0] for step in steps] == [0, 0, 0]
    changed.configure(IN_MESSAGE="if (s->a & 1) { volatile char wasted = 0; wasted++; }")
    assert [on_a_terminal(step, tmp_path)[0] for step in steps] == [0, 0, 1]
    comparison = (tmp_path / "comparison.md").read_text()
    assert re.match(r"## .*1 build with a new timing finding\.\n\n\| Build \|", comparison)


def test_the_citation_has_the_version_of_the_package():
    version = importlib.metadata.version("aeadbench")
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text()


def test_the_python_example_ranks_two_ciphers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(example("python.md", "python"), {})
    assert len((tmp_path / "out" / "ranking.csv").read_text().splitlines()) == 1 + 2


def test_the_device_example_is_read(tmp_path):
    (tmp_path / "board.toml").write_text(example("devices.md", "toml"))
    board = bundled_devices().find(str(tmp_path / "board.toml"))
    assert (board.clock_hz, board.memory.ram_bytes) == (8_000_000, 1024)


def test_the_scenario_example_is_read(tmp_path):
    (tmp_path / "sensor.toml").write_text(example("metrics.md", "toml"))
    (scenario,) = find_scenarios(KINDS["aead"], [str(tmp_path / "sensor.toml")])
    assert scenario.lengths == {"associated data": 12, "message": 40}
