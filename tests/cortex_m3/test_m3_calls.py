# SPDX-License-Identifier: GPL-3.0-or-later
"""The calling convention, the linker script and the stack, against compiled code."""

import random
import re
import subprocess

import pytest

from aeadbench.sim.machine import Sized, Stop
from aeadbench.tools.cycles import measure_function
from support import load_snippet, tools_for

pytestmark = pytest.mark.parametrize("toolchain", ["gcc", "clang"])

TYPES = {2: "uint16_t", 4: "uint32_t", 8: "uint64_t"}
FRAMES = """
__attribute__((noinline)) int inner(int n) { volatile int a[25]; a[n] = n; return a[n]; }
int outer(int n) { volatile char b[333]; b[n] = 1; return inner(n) + b[n]; }
"""


def test_arguments_of_any_sizes_arrive(toolchain):
    rng = random.Random(1)
    nist_encrypt = 4, 4, 4, 8, 4, 8, 4, 4, 4
    signatures = [nist_encrypt, *(rng.choices((2, 4, 8), k=count) for count in range(1, 17))]
    source = "#include <stdint.h>\nuint64_t seen[16];\n"
    for number, sizes in enumerate(signatures):
        parameters = ", ".join(f"{TYPES[size]} a{i}" for i, size in enumerate(sizes))
        body = "".join(f"seen[{i}] = a{i};" for i in range(len(sizes)))
        source += f"void f{number}({parameters}) {{ {body} }}\n"
    names = [f"f{number}" for number in range(len(signatures))]
    target = load_snippet("cortex-m3", source, names, name="f.c", toolchain=toolchain)
    for name, sizes in zip(names, signatures, strict=True):
        values = [rng.getrandbits(8 * size) for size in sizes]
        target.machine.begin_call(target.image.addresses[name], [*map(Sized, values, sizes)])
        assert target.machine.register(13) % 8 == 0
        assert target.machine.run(1000) is Stop.RETURNED
        seen = target.machine.read(target.image.addresses["seen"], 8 * len(sizes))
        assert seen == b"".join(value.to_bytes(8, "little") for value in values)


def test_the_stack_is_what_the_compiler_reports(toolchain, tmp_path):
    tools, source = tools_for("cortex-m3", toolchain), tmp_path / "frames.c"
    source.write_text(FRAMES)
    command = [tools.compiler, *tools.compile_flags, "-O2", "-fstack-usage", "-c", source]
    subprocess.run(command, cwd=tmp_path, check=True)
    frames = re.findall(r"\t(\d+)\tstatic", (tmp_path / "frames.su").read_text())
    assert measure_function([source], tools, "outer", arguments=[0]).stack == sum(map(int, frames))


def test_sections_of_any_name_land_in_the_right_memory(toolchain):
    source = """
    __attribute__((section("tables"))) const int constant = 1;
    __attribute__((section("variables"))) int variable = 20;
    __attribute__((section(".noinit"))) int scratch;
    __attribute__((section("fast"), noinline)) int get(const volatile int *p) { return *p; }
    int f(void) { scratch = 300; return get(&constant) + get(&variable) + get(&scratch); }
    """
    target = load_snippet("cortex-m3", source, ["f"], name="f.c", toolchain=toolchain)
    addresses, memory = target.image.addresses, target.platform.memory
    in_ram = {
        name
        for name in ("constant", "variable", "scratch", "get")
        if memory.in_ram(addresses[name])
    }
    assert in_ram == {"variable", "scratch"}
    assert addresses["__heap_start"] == memory.ram_start + 8
    target.machine.write(memory.ram_start, target.image.statics)
    target.machine.begin_call(addresses["f"])
    assert (target.machine.run(1000), target.machine.state.result) == (Stop.RETURNED, 321)


@pytest.mark.parametrize("call", ["RandomBytes(p, 5);", "(*(fill *volatile *)&pointer)(p, 5);"])
def test_a_service_can_be_called_directly_or_through_a_pointer(toolchain, call):
    source = f"""
    typedef void fill(unsigned char *, unsigned);
    fill RandomBytes;
    static fill *const pointer = RandomBytes;
    void f(unsigned char *p) {{ {call} {call} }}
    """
    target = load_snippet("cortex-m3", source, ["f"], name="f.c", toolchain=toolchain)
    target.machine.begin_call(target.image.addresses["f"], [target.platform.memory.ram_start + 64])
    assert (target.machine.run(1000), target.machine.state.random_bytes) == (Stop.RETURNED, 10)


def test_the_libraries_divide_and_multiply_as_the_host_does(toolchain, tmp_path):
    source = tmp_path / "f.c"
    source.write_text("""
    #include <math.h>
    int f(unsigned n) {
        return 0x123456789ABCDEFull * n % (n + 0x100000000ull) / n + sqrt(n * 1e6);
    }
    """)
    figures = measure_function([source], tools_for("cortex-m3", toolchain), "f", arguments=[49])
    assert figures.result == 0x123456789ABCDEF * 49 % (49 + 2**32) // 49 + 7000
