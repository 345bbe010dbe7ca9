# SPDX-License-Identifier: GPL-3.0-or-later
"""Operations on the native harness, whose protocol harness.c describes."""

import contextlib
import os
import re
import signal
import struct
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from aeadbench.build.process import process_group
from aeadbench.errors import BuildFailure, Status
from aeadbench.model.operation import Operation, Outcome, Returned, Sized
from aeadbench.sim.layout import offsets
from aeadbench.sim.target import USUAL, Conditions, garbage_bytes

SECONDS_PER_OPERATION = 5

_FINDING = re.compile(r"runtime error: .*|(?<=AddressSanitizer: )[\w-]+|Assertion .*")
_FRAME = re.compile(r"#\d+ 0x\w+ in (\S+) (?:/.*)?/([^/\n]+?:\d+)")


def _words(*values: int) -> bytes:
    return struct.pack(f"={len(values)}Q", *values)


def _finding(report: str, number: int) -> str:
    """The gist of a sanitizer's report, with the innermost frame that has a source file here."""
    found = _FINDING.search(report)
    frame = _FRAME.search(report)
    ending = f"signal {signal.Signals(number).name}" if number else "a call of exit()"
    return (found[0] if found else ending) + (f" (in {frame[1]} at {frame[2]})" if frame else "")


class Host:
    def __init__(
        self, symbols: Sequence[str], requests: IO[bytes], replies: IO[bytes], log: IO[bytes]
    ) -> None:
        self._symbols = symbols
        self._requests = requests
        self._replies = replies
        self._log = log

    def run(self, operation: Operation, conditions: Conditions = USUAL) -> Outcome:
        with contextlib.suppress(BrokenPipeError):
            self._requests.write(self._request(operation, conditions))
            self._requests.flush()
        (count,) = struct.unpack("=Q", self._receive(8))
        if count < len(operation.calls):
            (number,) = struct.unpack("=Q", self._receive(8))
            raise self._failure(operation.calls[count].function, number)
        results = struct.unpack(f"={count}q", self._receive(8 * count))
        buffers = {buffer.name: self._receive(buffer.size) for buffer in operation.buffers}
        for buffer in operation.buffers:
            is_writable = any(buffer.name in call.writes for call in operation.calls)
            if not is_writable and not buffers[buffer.name].startswith(buffer.content):
                raise BuildFailure(
                    Status.FAULT, f"{operation.direction} wrote to the {buffer.name}"
                )
        calls = zip(operation.calls, results, strict=True)
        return Outcome(operation, tuple(Returned(call, result, buffers) for call, result in calls))

    def resume(self, earlier: Outcome, operation: Operation) -> Outcome:
        return self.run(operation)

    # Each operation has a process of its own, so nothing is left of an earlier one.
    follow = resume

    def _request(self, operation: Operation, conditions: Conditions) -> bytes:
        names = [buffer.name for buffer in operation.buffers]
        request = _words(garbage_bytes(conditions.garbage, 1)[0], len(names))
        shifts = offsets(operation, conditions.misalignment)
        for buffer, offset in zip(operation.buffers, shifts, strict=True):
            garbage = garbage_bytes(conditions.garbage, buffer.size - len(buffer.content))
            request += _words(buffer.size, offset) + buffer.content + garbage
        request += _words(len(operation.calls))
        for call in operation.calls:
            request += _words(self._symbols.index(call.symbol), len(call.arguments))
            for argument in call.arguments:
                if isinstance(argument, str):
                    request += _words(1, names.index(argument))
                else:
                    request += _words(
                        0, argument.value if isinstance(argument, Sized) else argument
                    )
        return request

    def _receive(self, size: int) -> bytes:
        data = self._replies.read(size)
        if len(data) < size:
            raise self._failure("the program's start-up", 0)
        return data

    def _failure(self, function: str, number: int) -> BuildFailure:
        if number == signal.SIGALRM:
            return BuildFailure(
                Status.TIMEOUT, f"{function} did not return within {SECONDS_PER_OPERATION} s"
            )
        self._log.seek(0)
        report = self._log.read(2**20).decode(errors="replace")
        self._log.seek(0)
        self._log.truncate()
        return BuildFailure(Status.FAULT, f"{function} was stopped by {_finding(report, number)}")


@contextlib.contextmanager
def start_host(harness: Path, symbols: Sequence[str]) -> Iterator[Host]:
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    options = {
        "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    with (
        contextlib.suppress(BrokenPipeError),
        os.fdopen(requests, "wb") as request_file,
        os.fdopen(replies, "rb") as reply_file,
        tempfile.TemporaryFile(buffering=0) as log,
    ):
        theirs = their_requests, their_replies
        command = [str(word) for word in (harness, *theirs, SECONDS_PER_OPERATION)]
        streams = {"stdout": subprocess.DEVNULL, "stderr": log, "pass_fds": theirs}
        with process_group(command, cwd=harness.parent, env=os.environ | options, **streams):
            for descriptor in theirs:
                os.close(descriptor)
            yield Host(symbols, request_file, reply_file, log)
