# SPDX-License-Identifier: GPL-3.0-or-later
"""What the engine adds to simavr: refusals, bounds and the description of each step."""

import random
import re
import subprocess

import pytest

from aeadbench.sim.machine import Machine, Stop
from avr.avr_snippets import AVR, DATA, RAM, assemble, execute, started
from support import LONG


def point_z(address):
    return f"ldi r30,lo8({address}) $ ldi r31,hi8({address})"


@pytest.mark.parametrize(
    ("source", "stop", "address"),
    [
        ("lds r0,0x1100", Stop.UNMAPPED_READ, DATA + 0x1100),
        ("sts 0xffff,r0", Stop.UNMAPPED_WRITE, DATA + 0xFFFF),
        (f"{point_z(0x10F0)} $ ldd r0,Z+16", Stop.UNMAPPED_READ, DATA + 0x1100),
        (f"{point_z(0)} $ st -Z,r0", Stop.UNMAPPED_WRITE, DATA + 0xFFFF),
        (f"{point_z(0x1FF)} $ st Z+,r0 $ st Z+,r0", Stop.FORBIDDEN_WRITE, RAM + 256),
        (f"{point_z(0x38)} $ st Z,r0", Stop.UNMAPPED_WRITE, DATA + 0x38),
        ("pop r0 $ pop r0 $ pop r0", Stop.UNMAPPED_READ, DATA + 0x1100),
        ("pop r0 $ ret", Stop.UNMAPPED_READ, DATA + 0x10FF),
        ("jmp 0x1000", Stop.LEFT_CODE, 0x1000),
        ("rjmp .-0x102", Stop.LEFT_CODE, 0x20000 - 0x100),
        ("nop $ nop", Stop.LEFT_CODE, 4),
        (f"{point_z(0x200)} $ spm", Stop.FLASH_WRITE, 0x200),
        ("nop $ sleep", Stop.SLEEP, 2),
        ("call 0x1ffe4", Stop.ABORT, 0x1FFE4),
        ("inc r1 $ ret", Stop.CLOBBERED, 1),
        ("inc r17 $ ret", Stop.CLOBBERED, 17),
        ("inc r29 $ ret", Stop.CLOBBERED, 29),
    ],
)
def test_a_fault_stops_the_call_with_its_address(source, stop, address, capfd):
    machine, _ = execute(source)
    assert (machine.state.stop, machine.state.address) == (stop, address)
    assert capfd.readouterr() == ("", "")


def test_a_jump_out_of_the_code_is_blamed_on_the_jump():
    machine, _ = execute("lds r0,0x100 $ nop $ jmp 0x1000")
    assert (machine.state.pc, machine.state.instructions) == (6, 3)


def test_an_endless_loop_stops_at_the_limit_and_can_go_on():
    machine = started(assemble("cli\n1: rjmp 1b"))
    assert (machine.run(1001), machine.state.cycles) == (Stop.CYCLE_LIMIT, 1001)
    assert (machine.run(2001), machine.state.cycles) == (Stop.CYCLE_LIMIT, 2001)


def test_registers_can_be_reached_through_the_data_space():
    machine, events = execute(f"ldi r18,7 $ {point_z(24)} $ st Z+,r18 $ st Z,r1 $ ret")
    assert machine.state.result == 7
    assert {w.index: w.after for w in events[3].writes[0:3]} == {24: 7, 30: 25, 31: 0}


def test_peripherals_stay_silent(capfd):
    uart = "ldi r24,0x18 $ out 0x0a,r24 $ ldi r24,'A' $ out 0x0c,r24 $ ldi r24,10 $ out 0x0c,r24"
    watchdog = "ldi r24,8 $ out 0x21,r24"
    machine = started(assemble(f"sei $ {uart} $ {watchdog}\n1: in r0,0x0b $ rjmp 1b"))
    assert machine.run(2_000_000) == Stop.CYCLE_LIMIT
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("load", ["elpm r24,Z", "elpm $ mov r24,r0"])
def test_elpm_carries_into_the_upper_half_of_flash(load):
    table = ".org 0xffff\n.byte 1, 42, 0"
    machine, _ = execute(f"{point_z(0xFFFF)} $ elpm r0,Z+ $ {load} $ clr r25 $ ret\n{table}")
    assert machine.state.result == 42


def test_rampz_has_one_bit():
    machine, _ = execute("ser r24 $ out RAMPZ,r24 $ elpm $ in r24,RAMPZ $ clr r25 $ ret")
    assert machine.state.result == 1


@pytest.fixture(scope="module")
def listing(tmp_path_factory):
    """objdump's text for every 16-bit word, each followed by the address 0x110."""
    file = tmp_path_factory.mktemp("avr") / "words.bin"
    file.write_bytes(b"".join((word | 0x110 << 16).to_bytes(4, "little") for word in range(65536)))
    command = ["avr-objdump", "-Dz", "-b", "binary", "-m", "avr:51", file]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    lines = re.findall(r"^ *([0-9a-f]*[048c]):\t([0-9a-f ]+)\t(.*)$", text, re.MULTILINE)
    assert len(lines) == 65536
    return [(len(raw.split()), text) for _, raw, text in lines]


def test_every_opcode_is_refused_or_described_in_full(listing):
    """The steps' events must account for each register and byte of RAM that changed."""
    lacking = re.compile(r"\.word|eijmp|eicall|des|xch|la[sct]|break|spm\tZ\+|.*undefined")
    rng = random.Random(1)
    # Nearly all that is irregular lies in 0x9000 to 0x9bff.
    words = range(65536) if LONG else [*range(0x9000, 0x9C00), *range(0, 65536, 23)]
    machine = Machine(AVR)
    for word in words:
        size, text = listing[word]
        machine.write(0, (word | 0x110 << 16).to_bytes(4, "little") + bytes(4))
        machine.write(RAM, rng.randbytes(4096))
        machine.begin_call(0, (), RAM + 2048)
        for high in (27, 29, 31):
            machine.set_register(high, rng.randrange(2, 8))
        before = machine.read(RAM, 4096)
        registers = [machine.register(i) for i in range(32)]
        stop, event = machine.step()
        assert (stop == Stop.ILLEGAL) == bool(lacking.match(text)), text
        if stop not in (Stop.NONE, Stop.RETURNED, Stop.LEFT_CODE):
            continue
        assert event.size == size, text
        for write in event.writes[0 : event.write_count]:
            assert write.before == registers[write.index], text
            registers[write.index] = write.after
        assert registers == [machine.register(i) for i in range(32)], text
        ram = bytearray(before)
        for access in event.accesses[0 : event.access_count]:
            if AVR.memory.in_ram(access.address):
                assert access.is_write or ram[access.address - RAM] == access.value, text
                ram[access.address - RAM] = access.value
        assert ram == machine.read(RAM, 4096), text
