# SPDX-License-Identifier: GPL-3.0-or-later
"""What a compilation depends on, and the compiler's own list of files leaves out."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

_HINTS = (b"__has_", b"__date__", b"__time", b".inc")
_STRING_OR_COMMENT = re.compile(rb'("(?:[^"\\\n]|\\.)*+")|/\*.*?(?:\*/|\Z)|//[^\n]*', re.DOTALL)
_CLOCK = re.compile(rb"\b__(?:DATE|TIME|TIMESTAMP)__\b")
# A test of whether the operator exists asks for no file. Any other use may name one.
_QUESTION = re.compile(
    rb"(\b(?:define|defined|ifdef|ifndef|undef)[ \t(]+)?"
    rb"\b__has_(?:include|include_next|embed)(?:__)?\b"
    rb'(?:\s*\(\s*(?:"([^"\n\0]+)"|<([^>\n\0]+)>))?'
)
# Within inline assembly, both quotes are escaped.
_DIRECTIVE = re.compile(rb'\.(?:include|incbin)\b(?:\s*(\\?")([^"\\\n\0]+)\1)?', re.IGNORECASE)

_FOLDER_FLAG = re.compile(r"(?:-I|-iquote|-isystem|-idirafter|-Wa,-I,?)([^=,][^,]*)?")
# A list of those that read no file, since each release of a compiler adds some that do.
_PLAIN_FLAG = re.compile(
    r"-[DU].*|-(?:O|g|std=|pedantic|nostd|-param|m(?!llvm))[\w=,.+-]*|-W(?![apl],).*"
    r"|-w|-ansi|-pipe|-include|-imacros"
    r"|-Wa,-m[\w=.+-]*|-f(?!.*(?:profile|probabilities|plugin|list|module|file))[\w=,+-]+"
    # The argument of the flag before.
    r"|[^-@].*",
    re.DOTALL,
)


class Unlisted(NamedTuple):
    # Headers that the preprocessor looks for, and may not read.
    asked_for: frozenset[str]
    # Files that the assembler reads.
    assembled: frozenset[str]


def in_text(text: bytes) -> Unlisted | None:
    """None where the text does not tell: a macro makes a file's name, or the clock is read."""
    lowered = text.lower()
    if not any(hint in lowered for hint in _HINTS):
        return Unlisted(frozenset(), frozenset())
    code = _STRING_OR_COMMENT.sub(lambda match: match[1] or b" ", text)
    asked_for = [quoted or angled for test, quoted, angled in _QUESTION.findall(code) if not test]
    # Assemblers have comments of their own, in which /* opens nothing.
    assembled = [name for _, name in _DIRECTIVE.findall(text)]
    if not all(asked_for + assembled) or _CLOCK.search(code):
        return None
    return Unlisted(frozenset(map(os.fsdecode, asked_for)), frozenset(map(os.fsdecode, assembled)))


def folders_in(flags: Iterable[str]) -> list[str]:
    """Those that the flags add to the include path."""
    words = iter(flags)
    return [m[1] or next(words, "") for word in words if (m := _FOLDER_FLAG.fullmatch(word))]


def read_no_file(flags: Iterable[str]) -> bool:
    """Apart from the headers that the compiler lists. `@file` and `-specs=file` do."""
    return all(_PLAIN_FLAG.fullmatch(flag) or _FOLDER_FLAG.fullmatch(flag) for flag in flags)
