# SPDX-License-Identifier: GPL-3.0-or-later
"""The ciphers that a question is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from aeadbench.errors import UsageError, suggestion
from aeadbench.rank.question import NO_STANDING, Question
from aeadbench.results.schema import CipherInfo, Results


def ciphers_of(results: Results) -> dict[tuple[str, str], CipherInfo]:
    """By kind and name, every cipher that has a row, also where the file does not describe it."""
    described = {(cipher.kind, cipher.name): cipher for cipher in results.ciphers}
    titles = {(row.kind, row.cipher): row.title or row.cipher for row in results.results}
    return {
        (kind, name): described.get((kind, name)) or CipherInfo(name=name, title=title, kind=kind)
        for (kind, name), title in titles.items()
    }


def shortlist(ciphers: Sequence[CipherInfo], question: Question) -> list[CipherInfo]:
    """Those that pass every filter. A filter that leaves none is a mistake, and raises."""
    kept = named(ciphers, question.ciphers, "--cipher")
    if question.standings:
        present = sorted({_standing(cipher) for cipher in kept})
        kept = [cipher for cipher in kept if _standing(cipher) in question.standings]
        if not kept:
            raise UsageError(
                f"--standing {','.join(question.standings)} leaves no cipher; "
                f"these have the standings {', '.join(present)}"
            )
    for part, least in question.least_bits.items():
        # A hash has no key, and is not the worse for it.
        kinds = {cipher.kind for cipher in ciphers if cipher.bits(part)}
        if not kinds:
            raise UsageError(f"--min-{part}-bits: nothing here has a {part}; leave the flag out")
        sizes = ", ".join(map(str, sorted({c.bits(part) or 0 for c in kept})))
        kept = [c for c in kept if c.kind not in kinds or (c.bits(part) or 0) >= least]
        if not kept:
            raise UsageError(
                f"--min-{part}-bits {least} leaves no cipher; these have {part}s of {sizes} bits"
            )
    return kept


def worth_measuring(ciphers: Sequence[CipherInfo], question: Question) -> list[str]:
    """The names of the shortlist and the baseline, as far as they are known before a run."""
    if not all(cipher.sizes for cipher in ciphers):
        # Some formats leave the sizes to the compiler.
        question = replace(question, min_key_bits=None, min_tag_bits=None)
    if question.baseline and question.per == "implementation":
        question = replace(question, baseline=question.baseline.partition("/")[0])
    baseline = question.baseline_among(cipher.name for cipher in ciphers)
    kept = shortlist(ciphers, question)
    return [cipher.name for cipher in ciphers if cipher in kept or cipher.name == baseline]


def _standing(cipher: CipherInfo) -> str:
    return cipher.standing or NO_STANDING


def named(ciphers: Sequence[CipherInfo], patterns: Sequence[str], flag: str) -> list[CipherInfo]:
    def matches(pattern: str) -> Iterator[str]:
        # A name such as photon-beetle[128] would not match itself as a pattern.
        for name in (cipher.name for cipher in ciphers):
            if name.lower() == pattern.lower() or fnmatchcase(name.lower(), pattern.lower()):
                yield name

    for pattern in patterns:
        if not any(matches(pattern)):
            choices = suggestion(pattern, (cipher.name for cipher in ciphers))
            raise UsageError(f"{flag}: no cipher matches '{pattern}'; {choices}")
    names = {name for pattern in patterns for name in matches(pattern)}
    return [cipher for cipher in ciphers if not patterns or cipher.name in names]
