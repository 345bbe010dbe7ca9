# SPDX-License-Identifier: GPL-3.0-or-later
"""What GDB starts with `target remote |`. It speaks on standard input and output alone."""

import contextlib
import pickle
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

from aeadbench.errors import BuildFailure
from aeadbench.kinds.base import Driver
from aeadbench.model.device import Device
from aeadbench.model.operation import Operation, Outcome
from aeadbench.sim.image import Image
from aeadbench.sim.target import Target
from aeadbench.tools.debug.inspection import target_description
from aeadbench.tools.debug.packets import Connection, DisconnectedError
from aeadbench.tools.debug.session import Session
from aeadbench.tools.message import Message


@dataclass(frozen=True)
class Debuggee:
    platform: Device
    image: Image
    driver: Driver
    message: Message
    # The one side that the debugger sees, or None for all.
    side: str | None = None


def serve(debuggee: Debuggee, connection: Connection, register_feature: str | None) -> None:
    target = Target(debuggee.platform, debuggee.image)
    description = register_feature and target_description(target.machine, register_feature)
    session = Session(target, connection, description)

    def run(operation: Operation) -> Outcome:
        is_shown = debuggee.side in (None, operation.direction)
        return session.run(operation) if is_shown else target.run(operation)

    with contextlib.suppress(DisconnectedError):
        try:
            debuggee.message.exchange(debuggee.driver, run)
        except BuildFailure as failure:
            session.exit(1, str(failure))
        else:
            is_vector = debuggee.message.expected is not None
            session.exit(0, "The outputs are those of the vector." if is_vector else "")


if __name__ == "__main__":
    # Ctrl-C is for GDB, which passes it on through the pipe.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    given, feature = pickle.loads(Path(sys.argv[1]).read_bytes())
    serve(given, Connection(sys.stdin.fileno(), sys.stdout.fileno()), feature)
