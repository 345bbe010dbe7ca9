"""The manual's examples work, and its links lead somewhere."""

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

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# A block of commands, and the output if that is the next block.
STEP = re.compile(r"```sh\n(.*?)```(?:(?:(?!```).)*```text\n(.*?)```)?", re.S)


def example(page, language):
    text = (ROOT / "docs" / page).read_text()
    return textwrap.dedent(re.search(rf"```{language}\n(.*?)```", text, re.S)[1])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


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
    activated = os.environ | {"PATH": f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}"}
    for commands, shown in steps:
        ended = subprocess.run(
            ["bash", "-ec", commands], cwd=tmp_path, env=activated, capture_output=True, text=True
        )
        assert ended.returncode == 0, ended.stdout + ended.stderr
        assert without_figures(shown) in without_figures(ended.stdout)
    files = re.findall(r"`(table/\S+)`", tutorial)
    assert files
    assert all("toy" in (tmp_path / file).read_text() for file in files)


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
