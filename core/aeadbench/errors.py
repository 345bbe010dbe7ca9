# SPDX-License-Identifier: GPL-3.0-or-later
"""The two ways in which things go wrong: the call is wrong, or a cipher is."""

import difflib
import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Self

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters and bytes that are not UTF-8, as file names may have, become escapes."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


class UsageError(Exception):
    """A wrong call or unreadable input. The command line prints it and exits with 2."""

    def __str__(self) -> str:
        return "\n".join(map(printable, super().__str__().split("\n")))


class Status(StrEnum):
    OK = "ok"
    UNSUPPORTED = "unsupported"
    DOES_NOT_FIT = "does-not-fit"
    BUILD_ERROR = "build-error"
    WRONG_ANSWER = "wrong-answer"
    FAULT = "fault"
    TIMEOUT = "timeout"
    DISPUTED = "disputed"

    @property
    def is_failure(self) -> bool:
        """Whether something is broken, as opposed to a fact about the device."""
        return self not in (Status.OK, Status.UNSUPPORTED, Status.DOES_NOT_FIT)


class BuildFailure(Exception):
    """Ends the work on one build, and becomes the status and message of its rows."""

    repeatable = True

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = printable(message)

    def __str__(self) -> str:
        return f"{self.status}: {self.message}"

    def within(self, context: str) -> Self:
        return type(self)(self.status, f"{context}: {self.message}")


class PassingFailure(BuildFailure):
    """A failure that the state of this computer may have caused, and so is never cached."""

    repeatable = False


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: its nearest match, or else the choices."""
    choices = sorted(set(known))
    spelt = {choice.lower(): choice for choice in choices}
    if close := difflib.get_close_matches(word.lower(), spelt, n=1, cutoff=0.55):
        return f"did you mean '{spelt[close[0]]}'?"
    more = ", ..." if len(choices) > 30 else ""
    return f"choose from {', '.join(choices[:30])}{more}"
