# SPDX-License-Identifier: GPL-3.0-or-later
"""Carries out operations at GDB's pace: it runs, steps and stops where GDB says."""

from enum import IntEnum

from aeadbench.model.operation import Call, Operation, Outcome
from aeadbench.sim.faults import failure_of
from aeadbench.sim.machine import Machine, Stop, ffi
from aeadbench.sim.target import Target
from aeadbench.tools.debug.inspection import Inspector
from aeadbench.tools.debug.packets import Connection, DisconnectedError


class Signal(IntEnum):
    """GDB's own numbers, which are the same on every host."""

    INT = 2
    ILL = 4
    TRAP = 5
    ABRT = 6
    BUS = 10
    SEGV = 11
    XCPU = 24


_SIGNALS = {
    Stop.ILLEGAL: Signal.ILL,
    Stop.SLEEP: Signal.ILL,
    Stop.ABORT: Signal.ABRT,
    Stop.CLOBBERED: Signal.ABRT,
    Stop.MISALIGNED: Signal.BUS,
}
# After these the instruction is complete. After any other fault, it is the one to show.
_COMPLETED = (Stop.LEFT_CODE, Stop.ABORT, Stop.CLOBBERED)
_RUNNING = (Stop.NONE, Stop.CYCLE_LIMIT)

_ON_EXECUTE, _ON_READ, _ON_WRITE = (
    ffi.integer_const(f"TRAP_{kind}") for kind in ("EXECUTE", "READ", "WRITE")
)
_ON_ACCESS = _ON_READ | _ON_WRITE
_TRAP_KINDS = {"0": _ON_EXECUTE, "1": _ON_EXECUTE, "2": _ON_WRITE, "3": _ON_READ, "4": _ON_ACCESS}
_WATCH_NAMES = {_ON_WRITE: "watch", _ON_READ: "rwatch", _ON_ACCESS: "awatch"}
_CYCLES_BETWEEN_POLLS = 1_000_000
_TRAPPED = f"S{Signal.TRAP:02x}"


class Session:
    """To GDB the calls are one program, which goes from each return to the next call's entry."""

    def __init__(self, target: Target, connection: Connection, description: str | None) -> None:
        self._target = target
        self._machine = target.machine
        self._gdb = connection
        self._inspector = Inspector(target, connection, description)
        self._traps: list[tuple[int, int, int]] = []
        self._has_started = self._is_stepping = False

    def run(self, operation: Operation) -> Outcome:
        self._inspector.begin_operation(self._target.layout(operation))
        return self._target.run(operation, runner=self._run_call)

    def exit(self, status: int, message: str) -> None:
        if not self._has_started:
            self._serve(_TRAPPED)
        self._gdb.say(message)
        self._gdb.send(f"W{status:02x}")

    def _run_call(self, machine: Machine, call: Call, cycle_limit: int) -> Stop:
        self._inspector.begin_call(call)
        if not self._has_started:
            self._has_started = True
            self._serve(_TRAPPED)
        elif self._is_stepping or self._at_breakpoint():
            self._pause(_TRAPPED)
        alarm = cycle_limit
        while machine.state.stop in _RUNNING:
            if reason := self._advance():
                self._pause(reason)
            elif machine.state.stop in _RUNNING and machine.state.cycles >= alarm:
                alarm += cycle_limit
                self._gdb.say(f"{call.function} still runs after {machine.state.cycles:,} cycles")
                self._pause(f"S{Signal.XCPU:02x}")
        if machine.state.stop != Stop.RETURNED:
            self._fail(Stop(machine.state.stop), call, cycle_limit)
        # `finish` waits at the return address.
        if self._at_breakpoint():
            self._pause(_TRAPPED)
        self._inspector.end_call()
        return Stop.RETURNED

    def _at_breakpoint(self) -> bool:
        pc = self._machine.register(self._machine.cpu.pc_register)
        return any(trap[:2] == (_ON_EXECUTE, pc) for trap in self._traps)

    def _advance(self) -> str | None:
        """Run for a moment. Returns the reason to pause, if there is one."""
        machine = self._machine
        limit = machine.state.cycles + _CYCLES_BETWEEN_POLLS
        if self._traps or self._is_stepping:
            traps = self._traps
            index = machine.library.machine_run_to_trap(
                machine.handle, 0 if self._is_stepping else limit, traps, len(traps)
            )
            if index < len(traps):
                kinds, address, _ = traps[index]
                watch = _WATCH_NAMES.get(kinds)
                return f"T{Signal.TRAP:02x}{watch}:{address:x};" if watch else _TRAPPED
        else:
            machine.run(limit)
        if machine.state.stop not in _RUNNING:
            return None
        if self._is_stepping:
            return _TRAPPED
        return f"S{Signal.INT:02x}" if self._gdb.interrupted() else None

    def _fail(self, stop: Stop, call: Call, cycle_limit: int) -> None:
        """Let the user look at a fault, from which there is no going on."""
        machine, state = self._machine, self._machine.state
        if stop not in _COMPLETED:
            machine.set_register(machine.cpu.pc_register, state.pc)
        image, layout = self._target.image, self._inspector.layout
        self._gdb.say(str(failure_of(machine, state, image, layout, call, cycle_limit, ())))
        signal = _SIGNALS.get(stop, Signal.SEGV)
        self._pause(f"S{signal:02x}")
        self._gdb.send(f"X{signal:02x}")
        raise DisconnectedError

    def _pause(self, reason: str) -> None:
        self._gdb.send(reason)
        self._serve(reason)

    def _serve(self, reason: str) -> None:
        """Answer GDB until it lets the program go on."""
        while (packet := self._gdb.receive())[:1] not in ("c", "C", "s", "S"):
            if packet.startswith(("k", "D", "vKill")):
                self._gdb.send("OK")
                raise DisconnectedError
            try:
                reply = reason if packet == "?" else self._answer(packet)
            except (ValueError, IndexError, OverflowError):
                reply = "E01"
            self._gdb.send(reply)
        self._is_stepping = packet[0] in "sS"

    def _answer(self, packet: str) -> str:
        if packet[:1] not in ("Z", "z"):
            return self._inspector.answer(packet)
        kind, address, size = packet[1:].split(",")
        if kind not in _TRAP_KINDS:
            return ""
        trap = (_TRAP_KINDS[kind], int(address, 16) % 2**32, int(size, 16) % 2**32)
        if packet[0] == "Z":
            self._traps.append(trap)
        else:
            self._traps.remove(trap)
        return "OK"
