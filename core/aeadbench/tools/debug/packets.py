# SPDX-License-Identifier: GPL-3.0-or-later
"""The framing of GDB's remote serial protocol, on a pair of file descriptors."""

import os
import re
import select

_PACKET = re.compile(rb"\$([^$#]*)#([0-9a-fA-F]{2})")
_INTERRUPT = b"\x03"


class DisconnectedError(Exception):
    """GDB has closed the pipe, or has said that it is done."""


def _checksum(payload: bytes) -> int:
    return sum(payload) % 256


class Connection:
    """A pipe loses nothing, so GDB's acknowledgements are skipped and nothing is sent twice."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reading, self._writing = reading, writing
        self._received = b""

    def _read_more(self) -> None:
        try:
            chunk = os.read(self._reading, 65536)
        except ConnectionError:
            chunk = b""
        if not chunk:
            raise DisconnectedError
        self._received += chunk

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(self._writing, data) :]
        except ConnectionError:
            raise DisconnectedError from None

    def receive(self) -> str:
        while True:
            while not (match := _PACKET.search(self._received)):
                self._read_more()
            self._received = self._received[match.end() :]
            is_intact = _checksum(match[1]) == int(match[2], 16)
            self._write(b"+" if is_intact else b"-")
            if is_intact:
                return match[1].decode("latin-1")

    def send(self, text: str) -> None:
        payload = text.encode("latin-1")
        self._write(b"$%s#%02x" % (payload, _checksum(payload)))

    def say(self, text: str) -> None:
        """Print on GDB's console, while the program runs or a monitor command does."""
        for line in text.splitlines():
            self.send("O" + f"{line}\n".encode(errors="replace").hex())

    def interrupted(self) -> bool:
        """Whether the user has pressed Ctrl-C. Does not wait."""
        while select.select([self._reading], [], [], 0)[0]:
            self._read_more()
        was_pressed = _INTERRUPT in self._received
        self._received = self._received.replace(_INTERRUPT, b"")
        return was_pressed
