# SPDX-License-Identifier: GPL-3.0-or-later
"""The few runs that `aeadbench run` spends on each build."""

from typing import Literal

from aeadbench.build.subject import Subject
from aeadbench.errors import BuildFailure
from aeadbench.measure.timing.findings import gravity
from aeadbench.measure.timing.native import Cause, Site
from aeadbench.measure.timing.samples import few_samples
from aeadbench.measure.timing.search import Search
from aeadbench.results.schema import Timing
from aeadbench.sim.image import Image

_VARIATIONS: dict[Cause, Literal["branch", "instruction", "lookup"]] = {
    Cause.BRANCH: "branch",
    Cause.INSTRUCTION: "instruction",
    Cause.ADDRESS: "lookup",
}


def _where(image: Image, site: Site, function: str) -> str:
    if site.pc is None:
        return f"late in {function}"
    # Reading the line tables takes longer than the search, which a note is not worth.
    if not site.takes_time:
        holder = image.function_at(site.pc)
        return f"in {holder.name if holder else function}"
    caller = "" if site.caller is None else f", called from {image.describe(site.caller)}"
    return f"in {image.describe(site.pc)}{caller}"


def quick_timing(subject: Subject) -> Timing:
    search, sample = Search(subject), subject.build.sample
    for scenario in (sample, *subject.driver.shortcut_scenarios(sample)):
        try:
            search.examine(scenario, few_samples(subject.driver, scenario))
        except BuildFailure as failure:
            raise failure.within(f"scenario {scenario.name}") from None
    if not (found := search.found()):
        return Timing(runs=search.runs)
    site, comparison = min(found, key=lambda pair: gravity(pair[0]))
    return Timing(
        runs=search.runs,
        variation=_VARIATIONS[site.cause] if site.takes_time else "address",
        detail=_where(subject.image, site, comparison.function),
    )
