# SPDX-License-Identifier: GPL-3.0-or-later
"""What the summary says around its tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from aeadbench.errors import Status
from aeadbench.export import wording
from aeadbench.export.summary.overview import Overview
from aeadbench.export.table import clipped, one_line
from aeadbench.rank import BuildFigures, Entry, Report, Weights
from aeadbench.rank.failures import SharedCause, causes_of

# Of ties and leaders, of reasons for having no rank, and of the causes of failures.
_MOST_LISTED = 3
_LONGEST_CAUSE = 400


def _varies(build: BuildFigures) -> bool:
    return bool(build.row.timing and build.row.timing.varies)


def _has_note(build: BuildFigures) -> bool:
    """The gaps in its evidence are among its notes, and have a mark of their own."""
    return bool(wording.notes_of(build)) and not build.partly_unchecked


# After a name, so that no caveat is lost where there is no room for its sentence.
_MARKS: dict[str, tuple[Callable[[BuildFigures], bool], str]] = {
    "!": (_varies, "its time depends on secrets"),
    "?": (
        lambda build: build.partly_unchecked,
        "no vector covers some of the code or lengths measured",
    ),
    "*": (_has_note, "a build has a note"),
}


def marks(builds: Iterable[BuildFigures]) -> str:
    own = list(builds)
    found = "".join(mark for mark, (applies, _) in _MARKS.items() if any(map(applies, own)))
    return f" {found}" if found else ""


def title(overview: Overview, report: Report) -> str:
    ranking, *others = overview.rankings
    platforms = wording.listed(p for ranking in overview.rankings for p in ranking.platforms)
    if others:
        return f"Figure of merit (FOM; lower is better) by scenario, on {platforms}"
    return f"{wording.heading(ranking, report)}, on {platforms}"


def leaders(overview: Overview) -> Iterator[str]:
    def described(name: str, entries: Mapping[str, Entry], with_place: bool) -> str:
        about = overview.first(name).about
        ranks = sorted({entry.rank or 0 for entry in entries.values()})
        place = " to ".join(map(str, dict.fromkeys((ranks[0], ranks[-1]))))
        standing = (
            wording.standing(about)
            if not with_place
            else ""
            if name in best
            else about.standing_note
        )
        return (
            name
            + f" in {wording.listed(entries, 6)}" * (len(entries) < len(overview.rankings))
            + f", in place {place}" * with_place
            + (f" ({standing})" if standing else "")
        )

    def sentence(lead: str, found: Mapping[str, Mapping[str, Entry]], with_place: bool) -> str:
        parts = [described(name, entries, with_place) for name, entries in found.items()]
        more = [f"and {len(parts) - _MOST_LISTED:,} more"] * (len(parts) > _MOST_LISTED)
        return f"{lead}: {'; '.join(parts[:_MOST_LISTED] + more)}."

    best, standards = overview.best(), overview.best("standard")
    if not best:
        yield "Nothing is ranked."
    elif best == standards:
        yield sentence("Leader and best standard", best, with_place=False)
    else:
        yield sentence("Leader", best, with_place=False)
        if standards:
            yield sentence("Best standard", standards, with_place=True)
        else:
            yield "No standard is ranked here."


def unranked(overview: Overview, shown: Sequence[str]) -> Iterator[str]:
    """The first reason of each, unless `failures` gives it. Those in the table come first."""
    broken = {status.value for status in Status if status.is_failure}
    names = defaultdict(list)
    for name in dict.fromkeys([*shown, *overview.entries]):
        reasons = {
            scenario: entry.reason
            for scenario, entry in overview.entries[name].items()
            if not broken.issuperset(entry.obstacles.values())
        }
        if reasons:
            reason = next(iter(reasons.values()))
            where = [scenario for scenario, own in reasons.items() if own == reason]
            scope = f" in {wording.listed(where, 3)}" * (len(where) < len(overview.rankings))
            names[scope, reason].append(name)
    groups = list(names.items())
    for (scope, reason), group in groups[:_MOST_LISTED]:
        yield f"Not ranked{scope}: {wording.listed(group, _MOST_LISTED)}: {reason}."
    if rest := [name for _, group in groups[_MOST_LISTED:] for name in group]:
        yield f"Not ranked for other reasons: {wording.listed(rest, _MOST_LISTED)}."


def notes(overview: Overview) -> Iterator[str]:
    """Those on standings that `leaders` has not given, and those on builds."""
    told = [*list(overview.best())[:_MOST_LISTED], *list(overview.best("standard"))[:_MOST_LISTED]]
    told = [overview.first(name).cipher for name in told]
    names = defaultdict(list)
    for name in overview.entries:
        about = overview.first(name).about
        if about.standing_note and about.name not in told:
            names[f"{about.standing_note.rstrip('.')}."].append(about.name)
        for build in overview.builds(name):
            for note in wording.notes_of(build):
                names[note].append(name)
    sentences = defaultdict(list)
    for note, group in names.items():
        sentences[wording.listed(group)].append(note)
    for subject, own in sentences.items():
        yield f"{subject}: {' '.join(own)}"


def failures(report: Report, at_length: bool) -> Iterator[str]:
    """Broken builds come first. What is only a fact about a device is told briefly."""
    problems, causes = report.results.problems, causes_of(report.failures)
    most = _MOST_LISTED * (1 + at_length)
    for problem in problems[:most]:
        yield clipped(one_line(f"Not read: {problem.path}: {problem.message}"), _LONGEST_CAUSE)
    if len(problems) > most:
        yield f"Not read: {wording.plural(len(problems) - most, 'more folder')}."
    for status, group in groupby(causes, key=lambda cause: cause.status):
        own = list(group)
        if status.is_failure or at_length:
            told = [wording.cause(cause) for cause in own[:most]]
        else:
            reasons = (f"{_builds([cause])} ({cause.rows[0].message})" for cause in own[:most])
            told = [f"{status}: {', '.join(reasons)}"]
        yield from (clipped(one_line(text), _LONGEST_CAUSE) for text in told)
        if rest := own[most:]:
            yield f"{status}: {_builds(rest)} with {wording.plural(len(rest), 'other cause')}"


def _builds(causes: Iterable[SharedCause]) -> str:
    return wording.plural(len({row.identity for cause in causes for row in cause.rows}), "build")


def legend(overview: Overview, shown: Sequence[str], report: Report) -> Iterator[str]:
    question, (ranking, *others) = report.question, overview.rankings
    used = marks(build for name in shown for build in overview.builds(name))
    yield from (f"({mark}) {text}." for mark, (_, text) in _MARKS.items() if mark in used)
    weights = question.weights
    if weights != Weights():
        yield f"Weights: time {weights.time:g}, RAM {weights.ram:g}, code {weights.code:g}."
    if not others:
        yield "FOM: figure of merit; lower is better."
    if not others or question.direction != "both" or question.accounting != "full":
        yield wording.counted(ranking, report)
    yield from wording.limits(report) if others else wording.conditions(ranking, report)
    if others:
        yield from wording.clocks(ranking, report)
    if others and (question.baseline or question.power):
        yield "Ratios and estimates are among a scenario's figures."


def next_step(overviews: Sequence[Overview]) -> str:
    several = any(len(overview.rankings) > 1 for overview in overviews)
    scenario = "a scenario's figures with -s NAME, and " * several
    return f"`aeadbench report` shows {scenario}all with --long."
