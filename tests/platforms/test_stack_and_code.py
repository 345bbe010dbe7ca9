# SPDX-License-Identifier: GPL-3.0-or-later
"""Stack against stack painting and the compilers' -fstack-usage; code against GNU `size`."""

import subprocess
from functools import partial

import pytest

from aeadbench import api
from aeadbench.find.ciphers import Selection, find_ciphers
from aeadbench.model.operation import Call, Operation
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.sim.recorder import Recorder
from aeadbench.tools.single import choose_build, open_verified
from support import LONG, PLATFORMS, load_snippet

# These have the toolchains and the linker script of the Cortex-M3.
RELATIVES = ("cortex-m0plus", "cortex-m4") if LONG else ()
pytestmark = pytest.mark.parametrize("platform", [*PLATFORMS, "rv32", *RELATIVES])
CIPHERS = (
    [cipher.name for cipher in find_ciphers(Selection(), False).ciphers]
    if LONG
    else ["ascon-128", "aes-128-gcm"]
)
OPTIONS = ("O1", "O2", "O3", "Os") if LONG else ("O2",)
# GCC pads each of the parts of an RV32 frame to 16 bytes.
UNPAINTED = {"rv32": 32}
each_build = pytest.mark.parametrize(
    ("cipher", "option"), [(cipher, option) for cipher in CIPHERS for option in OPTIONS]
)


def build_of(cipher, platform, option):
    build = choose_build(Selection((cipher,)), BuildChoices((platform,), options=(option,)))
    if not build.implementation.supports(build.platform):
        pytest.skip("no implementation for this platform")
    return build


def painted_depths(target, work):
    """For each call, the reported stack and the painted one. No byte matches both paints."""
    start = target.platform.memory.ram_start + len(target.image.statics)
    passes = []
    for paint in (b"\x55", b"\xaa"):
        passes.append([])

        def runner(machine, _call, cycle_limit, paint=paint):
            free = machine.state.lowest_sp - start
            machine.write(start, paint * free)
            stop = machine.run(cycle_limit)
            untouched = free - len(machine.read(start, free).lstrip(paint))
            passes[-1].append((machine.state.stack, machine.state.call_sp - start - untouched))
            return stop

        work(partial(target.run, runner=runner))
    return list(map(max, *passes))


@pytest.mark.parametrize("size", [8, 248, 296, 1000])
def test_frames_that_are_filled_are_exactly_as_deep_as_the_paint_shows(platform, size):
    # There a frame is padded to a multiple of 16 bytes.
    size += 8 * (platform == "rv32")
    source = f"""
        __attribute__((noinline)) void fill(volatile char *p, int n) {{ while (n--) p[n] = 1; }}
        __attribute__((noinline)) void inner(int n) {{
            volatile char frame[{size}];
            for (int i = 0; i < {size}; i++) frame[i] = n;
        }}
        void fixed(int n) {{ char frame[40]; fill(frame, 40); inner(n); fill(frame, 1); }}
        void variable(int n) {{ char frame[n]; fill(frame, n); inner(n); fill(frame, 1); }}
    """
    target = load_snippet(platform, source, ["fixed", "variable"], name="frames.c")
    calls = tuple(Call(name, name, (n,)) for name in ("fixed", "variable") for n in (8, 264))
    depths = painted_depths(target, lambda run: run(Operation("total", (), calls)))
    assert [reported for reported, _ in depths] == [painted for _, painted in depths]
    assert depths[3][0] - depths[2][0] == 264 - 8


@each_build
def test_a_ciphers_stack_covers_the_paint_that_it_disturbs(platform, cipher, option):
    build = build_of(cipher, platform, option)
    with open_verified(build) as subject:
        inputs = subject.driver.inputs(build.sample)
        depths = painted_depths(subject.target, lambda run: subject.driver.exchange(run, inputs))
    assert all(reported >= painted for reported, painted in depths)
    # Paint misses the lowest bytes of a frame if they are padding, or unused at these lengths.
    assert max(depths)[0] - max(painted for _, painted in depths) <= UNPAINTED.get(platform, 8)


def compilers_frames(build, folder):
    """The sizes that the compiler gives for the functions of each name."""
    frames = {}
    for source in build.implementation.sources_for(build.platform):
        if source.suffix == ".c":
            command = [*build.recipe.command(source), "-fstack-usage", "-c", "-o", "unit.o"]
            subprocess.run(command, cwd=folder, check=True)
            usage = folder / "unit.su"
            for line in usage.read_text().splitlines() if usage.exists() else ():
                place, size, _ = line.split("\t")
                frames.setdefault(place.rpartition(":")[2].partition(".")[0], set()).add(int(size))
    return frames


@each_build
def test_each_functions_frame_is_what_its_compiler_says(platform, cipher, option, tmp_path):
    build = build_of(cipher, platform, option)
    with open_verified(build) as subject:
        recorder = Recorder(subject.target)
        inputs = subject.driver.inputs(build.kind.parse_scenario("70:70"))
        subject.driver.exchange(partial(subject.target.run, runner=recorder), inputs)
    said = compilers_frames(build, tmp_path)
    # clang leaves the return address out.
    extra = 2 if platform == "msp430" else 0
    found = [(f.function.name.partition(".")[0], f.frame - extra) for f in recorder.functions()]
    compared = [(name, frame, said[name]) for name, frame in found if name in said]
    assert len(compared) >= 3
    assert [entry for entry in compared if entry[1] not in entry[2]] == []


def gnu_size(elf, folder):
    (folder / "image.elf").write_bytes(elf)
    printed = subprocess.check_output(["size", "--format=berkeley", "image.elf"], cwd=folder)
    text, data, bss = map(int, printed.splitlines()[1].split()[:3])
    return text + data, data + bss


@each_build
def test_a_ciphers_code_and_static_ram_are_what_size_says(platform, cipher, option, tmp_path):
    build = build_of(cipher, platform, option)
    with open_verified(build) as subject:
        # The measured binary may also hold functions for the scenarios without a tag.
        outcomes = subject.driver.exchange(subject.target.run, subject.driver.inputs(build.sample))
        used = {ran.call.symbol for outcome in outcomes.outcomes for ran in outcome.calls}
        sizes = gnu_size(subject.program.image(used).elf, tmp_path)
    chosen = {
        "platforms": platform,
        "options": option,
        "implementations": build.implementation.name,
    }
    (row,) = api.run(cipher, scenarios="19:21", jobs=1, **chosen).results
    assert (row.code.total, row.ram.static) == sizes


def test_initial_values_count_as_code_and_as_ram(platform, toy, tmp_path):
    data = "static volatile char a[64] = {1}, b[104]; a[1] = b[1]"
    row = toy.configure(IN_FINALIZE=data).row(platform)
    with open_verified(build_of(str(toy.directory), platform, "O2")) as subject:
        assert (row.code.total, row.ram.static) == gnu_size(subject.image.elf, tmp_path)
    assert row.ram.static == 64 + 104
