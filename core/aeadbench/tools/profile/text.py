# SPDX-License-Identifier: GPL-3.0-or-later
"""A profile as the terminal shows it."""

import linecache
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath

from tabulate import tabulate

from aeadbench.export.table import Column, Table, clipped, one_line
from aeadbench.export.text import WIDTH, table_lines
from aeadbench.sim.image import Function, Image
from aeadbench.sim.lines import SourceLine
from aeadbench.sim.recorder import InstructionProfile, Profile
from aeadbench.sim.trace import Stall
from aeadbench.tools.profile.listing import source_file

STALL_REASONS = {
    Stall.FETCH: "waits for its fetch",
    Stall.BRANCH: "branch taken",
    Stall.ADDRESS: "address just computed",
    Stall.BUS: "bus still busy",
    Stall.UNALIGNED: "unaligned access",
    Stall.FLASH_WAIT: "flash wait states",
    Stall.OPERANDS: "depends on operands",
    Stall.CONNECT: "connects to RAM",
    Stall.LOAD_USE: "operand just loaded",
}
_FUNCTION_COLUMNS = (
    Column("function", "function"),
    Column("calls", "calls", 0),
    Column("own_cycles", "own cycles", 0),
    Column("share", "share", 1, "%"),
    Column("inclusive_cycles", "inclusive cycles", 0),
    Column("code", "code", 0),
    Column("frame", "frame", 0),
    Column("stack", "stack", 0),
    Column("source", "source"),
)
_FRAMES_AT_EACH_END = 10


def function_lines(profile: Profile, image: Image) -> list[str]:
    rows = [
        (
            clipped(f.function.name, 30),
            *(f.calls, f.own_cycles, 100 * f.own_cycles / profile.cycles, f.inclusive_cycles),
            *(f.function.size, f.frame, f.stack, _source_name(f.function, image)),
        )
        for f in profile.functions
    ]
    return table_lines(Table(_FUNCTION_COLUMNS, rows), any_width=True)


def _source_name(function: Function, image: Image) -> str:
    file = source_file(image, function)
    return clipped(PurePath(file).name, 18) if file else "library"


def stall_lines(profile: Profile) -> list[str]:
    stalls: Counter[Stall] = Counter()
    for instruction in profile.instructions.values():
        stalls.update(instruction.stalls)
    rows = [
        (STALL_REASONS[kind], cycles, 100 * cycles / profile.cycles)
        for kind, cycles in stalls.most_common()
    ]
    columns = Column("stall", "stall"), Column("cycles", "cycles", 0), _FUNCTION_COLUMNS[3]
    return table_lines(Table(columns, rows)) if rows else []


def chain_lines(profile: Profile, image: Image) -> list[str]:
    frames = [f"{frame.size:7,}  {one_line(image.describe(frame.pc))}" for frame in profile.deepest]
    hidden = profile.deepest[_FRAMES_AT_EACH_END:-_FRAMES_AT_EACH_END]
    if len(hidden) > 1:
        frames[_FRAMES_AT_EACH_END:-_FRAMES_AT_EACH_END] = [
            f"{sum(frame.size for frame in hidden):7,}  ({len(hidden)} more calls)"
        ]
    return [f"Deepest stack, {profile.stack:,} bytes:", *frames]


def _source_text(line: SourceLine) -> str:
    # Debug data may name any file, a device or a pipe included.
    text = linecache.getline(line.file, line.number) if Path(line.file).is_file() else ""
    return clipped(one_line(f"{PurePath(line.file).name}:{line.number}  {text.strip()}"), WIDTH)


def _figures(ran: InstructionProfile | None) -> tuple[str, str, str, str]:
    if ran is None:
        return "", "", "", ""

    def each(cycles: int) -> str:
        return f"{cycles / ran.count:.2f}".removesuffix(".00")

    stalls = ", ".join(f"+{each(n)} {STALL_REASONS[kind]}" for kind, n in ran.stalls.items())
    return f"{ran.count:,}", f"{ran.cycles:,}", each(ran.cycles), stalls


def annotated_lines(
    profile: Profile, image: Image, function: Function, listing: Mapping[int, str]
) -> Iterator[str]:
    """Each instruction with its runs, cycles and stalls, under its source line."""
    span = range(function.address, function.address + function.size)
    addresses = sorted({*listing, *(at for at in profile.instructions if at in span)})
    rows = []
    for address in addresses:
        *figures, stalls = _figures(profile.instructions.get(address))
        text = clipped(one_line(listing.get(address, "(not disassembled)")), 44)
        rows.append((*figures, f"{address:x}", text, stalls))
    head, *body = tabulate(
        [("runs", "cycles", "each", "address", "instruction", "stalls in each"), *rows],
        tablefmt="plain",
        disable_numparse=True,
        colalign=("right", "right", "right", "right", "left", "left"),
    ).split("\n")
    yield f"{one_line(function.name)}, {function.size:,} bytes:"
    yield head
    previous = None
    for address, row in zip(addresses, body, strict=True):
        line = image.line_at(address)
        if line and line != previous:
            yield _source_text(line)
        previous = line
        yield row
