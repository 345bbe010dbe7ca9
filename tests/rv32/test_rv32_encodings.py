# SPDX-License-Identifier: GPL-3.0-or-later
"""Encodings against objdump, and bit manipulation against the manual's definitions."""

import itertools
import random
import re
import subprocess

import pytest

from aeadbench.sim.machine import Stop
from rv32.snippets import random_word, small_machine, started
from support import LONG, tools_for

FENCE, OP_IMM, OP, SYSTEM = 0x0F, 0x13, 0x33, 0x73
RD, RS1 = 5, 6
# objdump also names what only traps, shifts by 32 or more, and one reserved encoding.
NOT_FOR_THIS_CORE = re.compile(
    r"\..*|c\.(unimp|ebreak)|(c\.)?(s[lr][la]|ror|b\w+)i\t.*,0x[23]\w|c\.addi16sp\tsp,0"
)
BASE = re.compile("add|sub|and|x?or|s[lr][la]|sltu?|mul.*|divu?|remu?")


def text(a):
    return f"{a:032b}"


def byte_list(a):
    return list(a.to_bytes(4, "little"))


def of_bytes(values):
    return int.from_bytes(bytes(values), "little")


def signed(a):
    return a - (a >> 31 << 32)


def gathered(a, source_of):
    return sum((a >> source_of(i) & 1) << i for i in range(32))


DEFINITIONS = {
    "sh1add": lambda a, b: 2 * a + b,
    "sh2add": lambda a, b: 4 * a + b,
    "sh3add": lambda a, b: 8 * a + b,
    "andn": lambda a, b: a & ~b,
    "orn": lambda a, b: a | ~b,
    "xnor": lambda a, b: ~(a ^ b),
    "clz": lambda a, _: (text(a) + "1").index("1"),
    "ctz": lambda a, _: (text(a)[::-1] + "1").index("1"),
    "cpop": lambda a, _: text(a).count("1"),
    "max": lambda a, b: max(a, b, key=signed),
    "min": lambda a, b: min(a, b, key=signed),
    "maxu": max,
    "minu": min,
    "sext.b": lambda a, _: gathered(a, lambda i: min(i, 7)),
    "sext.h": lambda a, _: gathered(a, lambda i: min(i, 15)),
    "zext.h": lambda a, _: a % 2**16,
    "rol": lambda a, b: gathered(a, lambda i: (i - b) % 32),
    "ror": lambda a, b: gathered(a, lambda i: (i + b) % 32),
    "orc.b": lambda a, _: of_bytes(255 if byte else 0 for byte in byte_list(a)),
    "rev8": lambda a, _: of_bytes(byte_list(a)[::-1]),
    "bclr": lambda a, b: a & ~(2 ** (b % 32)),
    "bset": lambda a, b: a | 2 ** (b % 32),
    "binv": lambda a, b: a ^ 2 ** (b % 32),
    "bext": lambda a, b: int(text(a)[31 - b % 32]),
    "pack": lambda a, b: of_bytes(byte_list(a)[:2] + byte_list(b)[:2]),
    "packh": lambda a, b: of_bytes([a % 256, b % 256]),
    "brev8": lambda a, _: gathered(a, lambda i: i // 8 * 8 + 7 - i % 8),
    "zip": lambda a, _: gathered(a, lambda i: i // 2 + 16 * (i % 2)),
    "unzip": lambda a, _: gathered(a, lambda i: 2 * (i % 16) + i // 16),
}


def disassembled(encodings, folder):
    """objdump's text for each encoding, which starts with a dot if it is no instruction."""
    tools, file = tools_for("rv32"), folder / "code.o"
    source = "".join(f".insn {encoding:#x}\n" for encoding in encodings)
    assemble = [tools.compiler, *tools.compile_flags, "-c", "-x", "assembler", "-", "-o", file]
    subprocess.run(assemble, input=source, text=True, check=True)
    objdump = [tools.toolchain.disassembler[0], "-d", "-z", "-M", "no-aliases", file]
    lines = re.findall(r":\t(\w+) +\t(.*)", subprocess.check_output(objdump, text=True))
    assert [int(encoding, 16) for encoding, _ in lines] == encodings
    return {int(encoding, 16): line for encoding, line in lines}


@pytest.fixture(scope="module")
def computations(tmp_path_factory):
    """Every encoding that could compute one register from another."""
    words = [
        high << 20 | RS1 << 15 | funct3 << 12 | RD << 7 | opcode
        for opcode, funct3s in ((OP, range(8)), (OP_IMM, (1, 5)))
        for funct3, high in itertools.product(funct3s, range(4096))
        if opcode == OP_IMM or LONG or high % 32 in (0, 7)
    ]
    return disassembled(words, tmp_path_factory.mktemp("words"))


def assert_legal_as_objdump_says(listing):
    machine = small_machine()
    for encoding, line in listing.items():
        stop, _ = started(machine, encoding.to_bytes(4, "little"), ()).step()
        assert (stop is Stop.ILLEGAL) == bool(NOT_FOR_THIS_CORE.fullmatch(line)), line


def test_just_the_computations_that_objdump_knows_are_legal(computations):
    assert_legal_as_objdump_says(computations)


def test_just_the_compressed_instructions_that_objdump_knows_are_legal(tmp_path):
    assert_legal_as_objdump_says(disassembled([h for h in range(2**16) if h % 4 != 3], tmp_path))


def test_just_the_accesses_and_jumps_that_objdump_knows_are_legal(tmp_path):
    opcodes = (op for op in range(3, 0x7F, 4) if op & 0x1C != 0x1C and op not in (FENCE, SYSTEM))
    fields = itertools.product(opcodes, range(8), range(0, 128, 4), (0, 1))
    words = [f7 << 25 | rs2 << 20 | f3 << 12 | op for op, f3, f7, rs2 in fields]
    assert_legal_as_objdump_says(disassembled(words, tmp_path))


def test_each_instruction_computes_what_the_manual_defines(computations):
    rng, machine, seen = random.Random(5), small_machine(), set()
    for word, line in computations.items():
        operation = line.split()[0].removesuffix("i")
        if NOT_FOR_THIS_CORE.fullmatch(line) or BASE.fullmatch(operation):
            continue
        seen.add(operation)
        for _ in range(200 if LONG else 40):
            registers = [0, *(random_word(rng) for _ in range(31))]
            started(machine, word.to_bytes(4, "little"), registers).step()
            rs2 = word >> 20 & 31
            b = registers[rs2] if word & 0x7F == OP else rs2
            expected = DEFINITIONS[operation](registers[RS1], b) % 2**32
            assert machine.register(RD) == expected, (line, registers[RS1], b)
    assert seen == DEFINITIONS.keys()
