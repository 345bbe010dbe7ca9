# SPDX-License-Identifier: GPL-3.0-or-later
"""`aeadbench debug`, with the real debuggers."""

import os
import pty
import re
import select
import shutil
import signal
import sys
import threading
from contextlib import contextmanager

import pytest

from aeadbench.model.device import bundled_devices
from aeadbench.tools.debug.mspdebug import read_without_echo
from support import command
from toy import seal


def needing_debugger(name):
    is_missing = not any(map(shutil.which, bundled_devices().find(name).core.debugger.programs))
    return pytest.param(name, marks=pytest.mark.skipif(is_missing, reason="no debugger"))


with_gdb = pytest.mark.parametrize(
    "platform", [*map(needing_debugger, ["avr", "cortex-m3", "rv32"])]
)
with_mspdebug = pytest.mark.parametrize("platform", [needing_debugger("msp430")])
# The second of the toy's vectors.
KEY = bytes(range(2, 10))
TAG = seal(KEY, b"abcd", b"DDD", bytes(range(5)))[5:]


def debug(cipher, platform, commands, *options, env=None):
    script = [word for line in commands.split(";") for word in ("-x", line.strip())]
    ended = command("debug", cipher, "-p", platform, "--batch", *options, *script, env=env)
    return ended.out + ended.err


def as_gdb_shows(data):
    return "\t".join(f"{byte:#04x}" for byte in data)


@with_gdb
def test_gdb_stops_at_breakpoints_with_backtraces_variables_and_memory(toy, platform, tmp_path):
    (folder := tmp_path / "a b").mkdir()
    commands = """bt; x/8xb key; break absorb; c; bt; p length; delete; break GenerateTag; c;
        set $tag = tag; finish; x/8xb $tag; delete; c"""
    options = "--vector", "2", "--opt", "Og"
    out = debug(toy.directory, platform, commands, *options, env={"TMPDIR": str(folder)})
    assert re.search(r"#0  Initialize .*\n#1 .* in main \(\)\n0x", out)
    assert re.search(
        r"#0  absorb .*\n#1 .* in Initialize .*toy\.c:\d+\n#2 .* main \(\)\n\$1 = 8", out
    )
    assert as_gdb_shows(KEY) in out
    assert as_gdb_shows(TAG) in out
    assert "The outputs are those of the vector." in out
    assert "exited normally" in out


@pytest.mark.parametrize("platform", [needing_debugger("cortex-m4")])
def test_gdb_reads_and_writes_the_registers_of_the_fpu(toy, platform):
    toy.configure(IN_FINALIZE='__asm__ volatile("vmov s3, s16" ::: "s3")')
    commands = "break Finalize; c; set $s16 = 0x1234; finish; p/x $s3"
    assert "= 0x1234" in debug(toy.directory, platform, commands, "-s", "1c", "--opt", "Og")


# On rv32, Initialize starts with inlined code, which is all that `finish` would leave.
@pytest.mark.parametrize("platform", [*map(needing_debugger, ["avr", "cortex-m3"])])
def test_monitor_gives_the_cycles_and_stack_of_a_run(toy, platform):
    functions = toy.row(platform).functions
    commands = (
        "finish; monitor cycles; step; finish; monitor cycles; monitor stack; monitor buffers"
    )
    out = debug(toy.directory, platform, commands, "-s", "1c")
    first, second = functions["Initialize"].cycles, functions["ProcessAssocData"].cycles
    assert f"{first} cycles in Initialize, {first} in encrypt, {first} since" in out
    assert (
        f"{second} cycles in ProcessAssocData, {first + second} in encrypt, {second} since" in out
    )
    assert f"{functions['ProcessAssocData'].stack} bytes of stack" in out
    assert re.search(r"message +0x\w+ +86 bytes", out)


@with_gdb
def test_gdb_steps_watches_and_writes_memory(toy, platform):
    commands = """x/2i $pc; stepi; x/i $pc; break ProcessCiphertext; c; set $state = state;
        watch -l message[4]; c; delete; tbreak Finalize; c; set var $state[0] ^= 1; c"""
    out = debug(toy.directory, platform, commands, "--vector", "2", "--side", "decrypt")
    _, second, reached = re.findall(r"0x\w+ <Initialize\S*>:", out)
    assert reached == second
    assert "New value = 4 " in out
    assert "wrong-answer" in out
    assert "exited with code 01" in out


@with_gdb
@pytest.mark.parametrize(
    ("fault", "name", "words"),
    [
        ("key[8] = 1", "SIGSEGV", "past the end of the key"),
        ("assert(!key)", "SIGABRT", "assertion"),
    ],
)
def test_a_fault_stops_where_it_happened(toy, platform, fault, name, words):
    toy.configure(IN_FINALIZE=fault)
    out = debug(toy.directory, platform, "c; bt; c", "--assertions", "--opt", "Og")
    line = (toy.directory / "toy.c").read_text().splitlines().index("    IN_FINALIZE;") + 1
    assert words in out
    assert f"received signal {name}" in out
    assert re.search(rf"#\d .*Finalize .*toy\.c:{line}\n", out)
    assert f"terminated with signal {name}" in out


@with_gdb
@pytest.mark.parametrize(("name", "function"), [("sha-256", "Hash"), ("ascon-p6", "ascon_permute")])
def test_other_kinds_can_be_debugged(platform, name, function):
    out = debug(name, platform, f"tbreak {function}; c; bt; c", "-i", "portable")
    assert f"{function} (...) at " in out
    assert "The outputs are those of the vector." in out


@with_mspdebug
def test_mspdebug_computes_the_vector_call_by_call(toy, platform, tmp_path):
    (folder := tmp_path / "a b").mkdir()
    commands = "md key 8; run; cycles" + "; next; run" * 4 + "; md tag 8"
    out = debug(toy.directory, platform, commands, "--vector", "2", env={"TMPDIR": str(folder)})
    assert KEY.hex(" ") in out
    assert TAG.hex(" ") in out
    assert re.search(r"Initialize:\n.*MCLK: +[1-9]", out, re.DOTALL)
    assert "load_raw" not in out


@contextmanager
def terminal(*arguments):
    """Yields a function that types some keys and then waits for a text."""
    pid, console = pty.fork()
    if not pid:
        os.execv(sys.executable, [sys.executable, "-m", "aeadbench", *map(str, arguments)])

    def converse(keys, awaited):
        os.write(console, keys.encode())
        seen = b""
        while not re.search(awaited.encode(), seen, re.DOTALL):
            assert select.select([console], [], [], 60)[0], seen
            seen += os.read(console, 4096)

    try:
        yield converse
    except BaseException:
        os.kill(pid, signal.SIGTERM)
        raise
    finally:
        status = os.waitpid(pid, 0)[1]
        os.close(console)
    assert status == 0


@pytest.mark.parametrize("platform", [needing_debugger("cortex-m3")])
def test_ctrl_c_stops_an_endless_loop_and_not_the_debugger(toy, platform):
    toy.configure(IN_MESSAGE="for (volatile int i = 0; length == 86; i++) {}")
    with terminal("debug", toy.directory, "-p", platform, "-s", "1c") as converse:
        converse("", r"\(gdb\) ")
        converse("tbreak ProcessPlaintext\nc\nwatch -l *message\n", r"watchpoint 2.*\(gdb\) ")
        # GDB drops a Ctrl-C that comes before it has resumed the program.
        converse("set debug remote 1\nc\n", r"\$c#63.*wait: exit")
        converse("\x03", r"SIGINT.*IN_MESSAGE.*\(gdb\) ")
        converse("quit\n", "quit")


@with_mspdebug
def test_mspdebugs_console_is_the_users(toy, platform):
    with terminal("debug", toy.directory, "-p", platform) as converse:
        converse("", r"Initialize:.*\(mspdebug\) ")
        converse("run\n", r"returned:.*\(mspdebug\) ")
        converse("next\n", r"ProcessAssocData:.*\(mspdebug\) ")
        converse("exit\n", "exit")


def test_a_missing_debugger_is_named_with_its_package(toy, tmp_path):
    for tool in ("avr-gcc", "avr-ld", "avr-ar"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    ended = command("debug", toy.directory, "-p", "avr", env={"PATH": str(tmp_path)})
    assert ended.code == 2
    assert "apt install gdb-avr" in ended.err


@pytest.mark.parametrize("platform", [needing_debugger("cortex-m3")])
def test_a_build_that_never_returns_can_be_debugged(toy, platform):
    # Division is the quickest way to use up cycles.
    toy.configure(IN_FINALIZE="for (volatile unsigned i = 3, j;;) j = -9u / i / i / i / i")
    out = debug(toy.directory, platform, "c; bt", "-s", "1c")
    assert re.search(r"Finalize still runs after 200,\d{3},\d{3} cycles", out)
    assert re.search(r"SIGXCPU.*#0 .*Finalize", out, re.DOTALL)


def test_an_echo_that_arrives_in_pieces_is_awaited_on_a_non_blocking_console():
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    os.write(writing, b"=> opt quiet true\n")
    rest = threading.Timer(0.05, os.write, (writing, b"=> regs\nPC: 0\n(mspdebug) "))
    rest.start()
    assert read_without_echo(reading) == b"PC: 0\n(mspdebug) "
    rest.join()
    os.close(reading)
    os.close(writing)
