# SPDX-License-Identifier: GPL-3.0-or-later
"""A device's clock, battery and memory."""

import pytest

from aeadbench.model.device import bundled_devices
from reports.made_up import failed, results, row


def test_a_clock_changes_time_and_energy_but_not_the_cycles(report, written):
    data = results(row("a", 8000), row("a", 8000, platform="msp430"))
    report(data, "--clock", "2MHz,msp=500kHz", "--voltage", "3", "--current", "2mA")
    (line,) = written()
    keys = ("avr_cycles", "avr_estimated_microseconds", "msp430_estimated_microseconds")
    assert [float(line[key]) for key in keys] == [8000, 4000, 16_000]
    # 3 V x 2 mA x 4 ms.
    assert float(line["avr_estimated_microjoules"]) == 24


def test_sleep_takes_its_current_for_the_rest_of_the_period(report, written):
    flags = "--clock 1kHz --voltage 3 --current 1mA --period 10 --battery 100 --sleep-current 1000"
    report(results(row("a", 4000)), *flags.split())
    # 4 s awake and 6 s asleep at 1 mA each: 100 mAh last 100 hours.
    assert float(written()[0]["avr_estimated_battery_days"]) == pytest.approx(100 / 24, abs=1e-4)


def on(platform, **changes):
    data = results(row("a", platform=platform))
    return data.model_copy(update={"platforms": (data.platforms[0].model_copy(update=changes),)})


# ST's RM0008 gives no wait state up to 24 MHz, one up to 48 and two up to 72.
@pytest.mark.parametrize(
    ("clock", "warning"),
    [
        ("24", "At 24 MHz, stm32f103 needs 0 wait states, not the 2 simulated for 72 MHz"),
        ("48", "needs 1 wait state,"),
        ("49", None),
        ("72", None),
        ("73", "beyond the 72 MHz that any wait states allow"),
    ],
)
def test_a_clock_that_changes_the_wait_states_says_so(report, tmp_path, clock, warning):
    limits = bundled_devices().find("stm32f103").wait_state_limits_hz
    printed = report(on("stm32f103", wait_state_limits_hz=limits), "--clock", clock).prose
    for text in (printed, (tmp_path / "out/ranking.tex").read_text()):
        assert warning in text if warning else "wait state" not in text


def test_a_device_that_gives_no_limits_warns_wherever_wait_states_may_differ(report):
    assert "due may need other wait states" in report(on("due"), "--clock", "12").prose
    assert "may need wait states" in report(on("avr"), "--clock", "20").prose
    assert "wait states" not in report(on("avr"), "--clock", "8").prose


@pytest.mark.parametrize(
    ("rows", "flags", "complaint"),
    [
        ([row("b", code=1000)], "", None),
        ([row("b", code=1001)], "", "b on avr in scenario 1c: needs 1,001 B of code"),
        ([row("b", code=1001), row("b", options="-Os")], "--per implementation", None),
        ([row("b", code=1001), row("b", implementation="small")], "--per implementation", None),
        ([row("b", code=1001)], "--cipher a --baseline b", None),
        ([row("b", code=1001)], "--direction encrypt", None),
        ([row("b", ram=121)], "--max-ram 100", "needs 101 B of working RAM"),
        ([row("b", verified=False)], "", None),
        ([row("b", code=1001, verified=False)], "", "needs 1,001 B of code"),
        ([failed("b", "does-not-fit")], "", "b on avr in scenario 1c: does-not-fit"),
        ([row("a", code=1001, platform="due")], "", "a on due in scenario 1c"),
    ],
)
def test_each_cipher_needs_one_build_within_the_budget(report, written, rows, flags, complaint):
    data, budget = results(row("a"), *rows), ["--max-code", "1000", *flags.split()]
    assert report(data, *budget).status == 0
    outcome = report(data, *budget, "--fail-over-budget")
    assert outcome.status == bool(complaint)
    assert complaint in outcome.err if complaint else "over budget" not in outcome.err
    assert written()
