# SPDX-License-Identifier: GPL-3.0-or-later
"""Compiled code on rv32: calls, variables, the choice of extensions, and other people's folders."""

import pytest

from aeadbench import api
from aeadbench.errors import UsageError
from aeadbench.model.operation import Call, Operation
from aeadbench.sim.machine import Sized, Stop
from foreign.trees import measured, nist, row
from support import command, load_snippet

RV32_ASSEMBLY = ".global helper\nhelper: rori a0, a0, 3\nret\n"


def result_of(source, flags=("-O2",)):
    target = load_snippet("rv32", source, ["f"], name="f.c", flags=flags)
    return target.run(Operation("total", (), (Call("f", "f", ()),))).result


@pytest.mark.parametrize("words_before", [1, 7, 8, 9])
def test_a_64_bit_argument_arrives_in_registers_split_or_on_the_stack(words_before):
    ints = "".join(f"int a{i}, " for i in range(words_before))
    source = f"""int f({ints} long long wide, int last) {{
        return wide == 0x1122334455667788 && last == 5 && a{words_before - 1} == 3;
    }}"""
    target = load_snippet("rv32", source, ["f"], name="f.c")
    arguments = [*[3] * words_before, Sized(0x1122334455667788, 8), 5]
    machine, top = target.machine, target.platform.memory.ram_end - 8
    machine.begin_call(target.image.addresses["f"], arguments, top)
    assert machine.state.call_sp % 16 == 0
    assert (machine.run(100), machine.state.result) == (Stop.RETURNED, 1)


def test_variables_are_reached_through_gp_and_tp():
    source = """
        #include <errno.h>
        #include <stdlib.h>
        volatile int small = 3, zero, large[2000] = {[1999] = 4};
        _Thread_local volatile int own = 5;
        int f(void) {
            srand(1);
            int first = rand();
            srand(1), errno = 6;
            return first == rand() ? small + zero + large[1999] + own + errno : -1;
        }"""
    assert result_of(source) == 3 + 4 + 5 + 6


def test_calls_and_small_variables_take_one_instruction_each():
    source = "int n; __attribute__((noipa)) int g(void) { return n; } int f(void) { return g(); }"
    target = load_snippet("rv32", source, ["f"], name="f.c")
    # C.J; then LW from gp, and C.JR.
    assert sum(len(segment.content) for segment in target.image.flash) == 2 + 4 + 2


@pytest.mark.parametrize("flags", [(), ("-flto",)])
def test_the_constant_on_which_gcc_12_crashes_compiles(flags):
    assert result_of("int f(void) { return 2048; }", ("-O2", *flags)) == 2048


def test_each_set_of_extensions_gains_something():
    def figures(*flags):
        choices = {"implementations": "portable", "options": "O2", "jobs": 1}
        (only,) = api.run("xoodoo-12", platforms="riscv", cflags=flags, **choices).results
        assert only.status == "ok"
        return only.cycles.total, only.code.total

    base, compressed, full = figures("-march=rv32i"), figures("-march=rv32imac"), figures()
    assert compressed[1] < base[1]
    assert full[0] < 0.9 * compressed[0]


@pytest.mark.parametrize("flag", ["-march=rv32imafc", "-march=rv32i_zkn", "-march=rv64imac"])
def test_extensions_that_the_core_lacks_are_refused(flag):
    with pytest.raises(UsageError, match="another processor"):
        api.run("xoodoo-12", platforms="rv32", cflags=[flag])


def test_nists_marker_selects_rv32(tmp_path):
    (nist(tmp_path) / "lwc_arch_riscv").touch()
    measured(tmp_path, "rv32")
    assert row(tmp_path, "cortex-m3").status == "unsupported"


@pytest.mark.parametrize(
    ("name", "architectures", "if_broken"),
    [
        ("asm_rv32i", "", "build-error"),
        ("RISC-V", "", "build-error"),
        ("fast", "riscv32\nriscv64\n", "build-error"),
        ("riscv64", "", "unsupported"),
        ("asm_fsr_rv32b", "", "unsupported"),
    ],
)
def test_a_folders_name_excuses_errors_only_on_other_processors(
    tmp_path, name, architectures, if_broken
):
    folder = nist(tmp_path, name=name)
    if architectures:
        (folder / "architectures").write_text(architectures)
    (folder / "helper.S").write_text(RV32_ASSEMBLY)
    measured(folder, "rv32")
    assert row(folder, "cortex-m3").status == "unsupported"
    (folder / "helper.S").write_text(RV32_ASSEMBLY.replace("rori", "fsri"))
    assert row(folder, "rv32").status == if_broken


@pytest.mark.parametrize(("operator", "varies"), [("/", True), ("*", False)])
def test_the_timing_search_finds_the_sign_of_a_secret_dividend(toy, operator, varies):
    toy.configure(IN_FINALIZE=f"volatile int d = 3; d = (int8_t)*(uint8_t *)state {operator} d")
    ended = command("timing", toy.directory, "-p", "rv32", "--opt", "O2")
    assert (ended.code, "in Finalize" in ended.out) == (int(varies), varies), ended.out
