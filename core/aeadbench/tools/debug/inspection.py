# SPDX-License-Identifier: GPL-3.0-or-later
"""Answers to what GDB asks of a halted program: registers, memory and `monitor` commands."""

from collections.abc import Iterator

from aeadbench.model.operation import Call
from aeadbench.sim.layout import Layout
from aeadbench.sim.machine import Machine
from aeadbench.sim.target import Target
from aeadbench.tools.debug.packets import Connection

_PACKET_BYTES = 0x4000
_READ_DESCRIPTION = "qXfer:features:read:target.xml:"
_HELP = """\
monitor cycles    cycles of this call, of the operation, and since the last `monitor cycles`
monitor stack     the deepest that this call's stack has been
monitor buffers   the address, size and bytes of the state and each buffer"""
_BYTES_SHOWN = 24


def target_description(machine: Machine, feature: str) -> str:
    """GDB's XML for a register set. Without a type, it prints `sp` and `pc` as plain numbers."""
    cpu = machine.cpu
    types = {cpu.pc_register: ' type="code_ptr"', cpu.sp_register: ' type="data_ptr"'}
    registers = "".join(
        f'<reg name="{name}" bitsize="{8 * cpu.register_bytes[index]}"{types.get(index, "")}/>'
        for index, name in enumerate(machine.register_names)
    )
    return f'<target version="1.0"><feature name="{feature}">{registers}</feature></target>'


class Inspector:
    layout: Layout

    def __init__(self, target: Target, connection: Connection, description: str | None) -> None:
        self._machine = target.machine
        self._gdb = connection
        self._description = description
        cpu = self._machine.cpu
        self._sizes: list[int] = list(cpu.register_bytes[0 : cpu.register_count])
        self._call = Call("", "", ())
        # Cycles of the calls that have ended: all of them, and the operation's counted ones.
        self._ended = self._ended_in_operation = 0
        self._last_asked = 0

    def begin_operation(self, layout: Layout) -> None:
        self.layout = layout
        self._ended_in_operation = 0

    def begin_call(self, call: Call) -> None:
        self._call = call

    def end_call(self) -> None:
        self._ended += self._machine.state.cycles
        self._ended_in_operation += self._machine.state.cycles * self._call.counted

    def answer(self, packet: str) -> str:
        """The reply, which is empty for what is not supported. ValueError or IndexError if bad."""
        command, rest = packet[:1], packet[1:]
        if command == "g":
            return "".join(map(self._register, range(len(self._sizes))))
        if command == "p":
            return self._register(int(rest, 16))
        if command == "P":
            index, value = rest.split("=")
            number = int.from_bytes(bytes.fromhex(value), "little")
            self._machine.set_register(int(index, 16), number)
            return "OK"
        if command == "m":
            address, size = _numbers(rest)
            return self._read(address, min(size, _PACKET_BYTES)).hex()
        if command == "M":
            span, content = rest.split(":")
            self._machine.write(_numbers(span)[0], bytes.fromhex(content))
            return "OK"
        return self._query(packet)

    def _query(self, packet: str) -> str:
        if packet.startswith("qSupported"):
            return f"PacketSize={_PACKET_BYTES:x}" + ";qXfer:features:read+" * bool(
                self._description
            )
        if packet.startswith(_READ_DESCRIPTION) and self._description:
            offset, size = _numbers(packet.removeprefix(_READ_DESCRIPTION))
            more = offset + size < len(self._description)
            return ("m" if more else "l") + self._description[offset : offset + size]
        if packet.startswith("qRcmd,"):
            words = bytes.fromhex(packet.removeprefix("qRcmd,")).decode(errors="replace")
            self._gdb.say(self._monitor(words.strip()))
            return "OK"
        return "OK" if packet.startswith("H") else ""

    def _register(self, index: int) -> str:
        return self._machine.register(index).to_bytes(self._sizes[index], "little").hex()

    def _read(self, address: int, size: int) -> bytes:
        """GDB reads ahead, so a read that runs off the end of a memory gives the part within it."""
        memory = self._machine.platform.memory
        end = memory.ram_end if memory.in_ram(address) else memory.flash_start + memory.flash_bytes
        return self._machine.read(address, max(1, min(size, end - address)))

    def _monitor(self, command: str) -> str:
        state = self._machine.state
        if command == "cycles":
            now = self._ended + state.cycles
            since, self._last_asked = now - self._last_asked, now
            in_operation = self._ended_in_operation + state.cycles * self._call.counted
            return (
                f"{state.cycles} cycles in {self._call.function}, {in_operation} in "
                f"{self.layout.operation.direction}, {since} since you last asked"
            )
        if command == "stack":
            return f"{state.stack} bytes of stack so far in {self._call.function}"
        return "\n".join(self._buffers()) if command == "buffers" else _HELP

    def _buffers(self) -> Iterator[str]:
        for buffer in self.layout.operation.buffers:
            address = self.layout.addresses[buffer.name]
            content = self._machine.read(address, min(buffer.size, _BYTES_SHOWN)).hex()
            more = "..." if buffer.size > _BYTES_SHOWN else ""
            yield f"{buffer.name:16} {address:#x} {buffer.size:5} bytes  {content}{more}"


def _numbers(text: str) -> list[int]:
    return [int(number, 16) for number in text.split(",")]
