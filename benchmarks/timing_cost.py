# SPDX-License-Identifier: GPL-3.0-or-later
"""The share of a build's simulation time that the quick timing search of `run` takes.

Usage: python benchmarks/timing_cost.py [CIPHER ...]
"""

import sys
import time
from collections.abc import Callable
from functools import partial

from aeadbench.build.subject import Subject, open_subject
from aeadbench.cache import Cache
from aeadbench.find.ciphers import Selection
from aeadbench.find.scenarios import find_scenarios
from aeadbench.measure.timing.quick import quick_timing
from aeadbench.model.device import bundled_devices
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.tools.single import choose_build
from aeadbench.verify.build import check_properties
from aeadbench.verify.scenario import in_each_scenario, verify_scenario
from aeadbench.verify.vectors import check_vectors

CIPHERS = ("ascon-aead128", "aes-128-gcm", "gift-cofb", "isap-a-128a", "sha-256")


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def simulate(subject: Subject) -> None:
    """What `run` simulates besides."""
    kind, target, driver = subject.build.kind, subject.target, subject.driver
    check_vectors(target, driver, subject.vectors)
    check_properties(target, driver, subject.build)
    scenarios = find_scenarios(kind)
    in_each_scenario(scenarios, partial(verify_scenario, target, driver))


def main() -> None:
    for name in sys.argv[1:] or CIPHERS:
        for platform in bundled_devices().select():
            build = choose_build(Selection((name,)), BuildChoices((platform.name,)))
            with open_subject(build, Cache.open()) as subject:
                rest = cpu_seconds(partial(simulate, subject))
                quick = cpu_seconds(partial(quick_timing, subject))
            whole = quick + rest
            print(f"{build.label:45} {quick / whole:4.0%} of {whole * 1e3:4.0f} ms")


if __name__ == "__main__":
    main()
