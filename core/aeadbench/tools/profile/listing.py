# SPDX-License-Identifier: GPL-3.0-or-later
"""A function's source file, and its instructions as the toolchain's disassembler writes them."""

import re
import tempfile
from collections import Counter
from pathlib import Path

from aeadbench.build.process import run_tool
from aeadbench.build.tools import Tools, require
from aeadbench.errors import UsageError, suggestion
from aeadbench.sim.faults import is_library
from aeadbench.sim.image import Function, Image

_LINE = re.compile(r"^ *([0-9a-f]+):\s+(\S.*)$", re.MULTILINE)
# A tool's output is cut off at a limit, which this much code stays under.
_BYTES_AT_ONCE = 4096


def functions_named(image: Image, name: str) -> list[Function]:
    """With the compiler's specialised copies, such as `name.constprop.0`, and under any alias."""
    address = image.addresses.get(name, -1) & ~1
    found = [
        f for f in image.functions if f"{f.name}.".startswith(f"{name}.") or f.address == address
    ]
    if not found:
        raise UsageError(
            f"this build has no function '{name}'; it may have been inlined into its callers, or "
            f"else {suggestion(name, (function.name for function in image.functions))}"
        )
    return found


def source_file(image: Image, function: Function) -> str | None:
    """None for a library routine. Inlined code lends it lines of headers, which come last."""
    lines = {
        at: image.line_at(at) for at in range(function.address, function.address + function.size, 2)
    }
    counts = Counter(line.file for line in lines.values() if line)
    samples = {line.file: at for at, line in lines.items() if line}
    own = [file for file in counts if not is_library(image, samples[file])]
    return max(own, key=lambda file: (not file.endswith(".h"), counts[file]), default=None)


def disassemble(tools: Tools, image: Image, function: Function) -> dict[int, str]:
    """The text of each instruction, by address."""
    objdump = require(tools.toolchain.disassembler, tools.platform, tools.toolchain)
    start, end = function.address, function.address + function.size
    listing: dict[int, str] = {}
    with tempfile.TemporaryDirectory(prefix="aeadbench-") as folder:
        Path(folder, "image.elf").write_bytes(image.elf)
        while True:
            stop = min(end, start + _BYTES_AT_ONCE)
            span = f"--start-address={start:#x}", f"--stop-address={stop:#x}"
            command = [objdump, "-d", "-z", "--no-show-raw-insn", *span, "image.elf"]
            finished = run_tool(command, Path(folder))
            part = {int(at, 16): text for at, text in _LINE.findall(finished.output)}
            if not part and not finished.succeeded:
                raise UsageError(f"{objdump} failed: {finished.output.strip()[:200]}")
            listing |= part
            # The last instruction may have been cut in two, so the next part starts with it.
            if stop == end or max(part, default=start) <= start:
                return {at: _tidied(text, at, image) for at, text in listing.items()}
            start = max(part)


def _tidied(text: str, address: int, image: Image) -> str:
    """Without comments, and with the target of each jump in the listing's own terms."""
    instruction, *comment = re.split(r"\s[;@]\s", text, maxsplit=1)
    words = instruction.split()
    if symbol := re.search(r"0x(\w+) (<.*>)", "".join(comment)):
        is_relative = words[-1].startswith(".")
        words[-1:] = (symbol[1] if is_relative else words[-1]), symbol[2]
    elif distance := re.fullmatch(r"\$([+-]\d+)", words[-1]):
        words[-1] = f"{address + int(distance[1]):x}"
    elif called := re.fullmatch(r"(?:call|br) #(-?\d+)", " ".join(words)):
        function = image.function_at(int(called[1]) % 2**16)
        words += [f"<{function.name}>"] if function else []
    return " ".join(words)
