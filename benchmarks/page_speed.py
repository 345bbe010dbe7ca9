# SPDX-License-Identifier: GPL-3.0-or-later
"""How soon the HTML report is usable in Chromium, and how fast its controls answer.

Times are CPU time of the page's main thread, with styling and layout. The larger page has copies
of the reference's rows, on as many platforms again and in further scenarios. Exits with 1 if a
target is missed.
"""

import argparse
import itertools
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from aeadbench import api
from aeadbench.export.page import files as html_files
from aeadbench.paths import ROOT
from aeadbench.results.schema import Results

USABLE_MS, ANSWER_MS = 2000, 200
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
CONTROLS = {
    "scenario": "set('#scenario', $('#scenario').options[turn + 1].value)",
    "weight": "set('#field-time', turn + 2)",
    "code limit": "set('#field-max-code', 3000 + 500 * turn)",
    "platform": "$('#platforms input').click()",
    "search": "set('[name=search]', turn % 2 ? '' : 'ascon')",
    "pin": "document.querySelectorAll('#ranking .pin input')[turn].click()",
    "details": "$(turn % 2 ? '#close-details' : '#ranking .link').click()",
}
# Timers are held back during a control's answer, so that the charts are timed apart from it.
_ACT = """turn => {
    const $ = selector => document.querySelector(selector);
    const set = (selector, value) => {
        $(selector).value = value;
        $(selector).dispatchEvent(new Event("input", { bubbles: true }));
    };
    ACTION;
    document.body.offsetHeight;
}"""
_HOLD_TIMERS = """
    const start = setTimeout;
    let held = null;
    window.setTimeout = (run, delay) => (delay >= 100 ? ((held = run), 0) : start(run, delay));
    window.release = () => (held?.(), (held = null));
"""


def enlarged(sample: Results, size: int) -> Results:
    twins = [p.model_copy(update={"name": f"{p.name}-2"}) for p in sample.platforms]
    rows = [*sample.results]
    rows += [row.model_copy(update={"platform": f"{row.platform}-2"}) for row in sample.results]
    scenarios, copies = [], []
    for number, scenario in enumerate(itertools.cycle(sample.scenarios)):
        lengths = {name: length and length + number for name, length in scenario.lengths.items()}
        scenarios.append(scenario.model_copy(update={"name": f"s{number}", "lengths": lengths}))
        copies += [
            row.model_copy(update={"scenario": f"s{number}", "ram": ram})
            for row in rows
            if row.scenario == scenario.name
            # As in real results, each scenario has buffers of its own size.
            for ram in [row.ram and row.ram.model_copy(update={"buffers": number})]
        ]
        if len(copies) >= size:
            break
    parts = {"results": tuple(copies), "scenarios": tuple(scenarios)}
    return sample.model_copy(update=parts | {"platforms": (*sample.platforms, *twins)})


def meets_targets(browser: Browser, path: Path, turns: int) -> bool:
    page = browser.new_page(viewport={"width": 1400, "height": 900}, offline=True)
    page.set_default_timeout(120_000)
    page.add_init_script(_HOLD_TIMERS)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    def painted() -> float:
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return spent()

    def with_charts() -> float:
        page.evaluate("release()")
        page.wait_for_function("() => document.querySelector('#charts').ariaBusy == 'false'")
        return painted()

    page.goto(path.as_uri())
    usable = painted()
    print(f"  {'opening':12}{usable:6.0f} ms, with the charts {with_charts():6.0f} ms")
    medians = []
    for name, action in CONTROLS.items():
        answers, charts = [], []
        for turn in range(turns):
            start = spent()
            page.evaluate(_ACT.replace("ACTION", action), turn)
            answers.append(painted() - start)
            charts.append(with_charts() - start)
        medians.append(statistics.median(answers))
        print(
            f"  {name:12}{medians[-1]:6.0f} ms, with the charts {statistics.median(charts):6.0f} ms"
        )
    page.close()
    return usable < USABLE_MS and max(medians) < ANSWER_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=Path, default=ROOT / "reports/reference")
    parser.add_argument("--rows", type=int, default=60_000)
    parser.add_argument("--turns", type=int, default=4, choices=(2, 4))
    options = parser.parse_args()
    sample = api.read_results(options.sample)
    met = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for results in (sample, enlarged(sample, options.rows)):
            start = time.process_time()
            path = Path(folder, "ranking.html")
            path.write_text(html_files(api.rank(results))[path.name], encoding="utf-8")
            print(
                f"{len(results.results):,} rows: {path.stat().st_size / 1e6:.1f} MB, "
                f"ranked and written in {time.process_time() - start:.1f} s"
            )
            met.append(meets_targets(browser, path, options.turns))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
