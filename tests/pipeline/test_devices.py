"""Cores, devices and their registry."""

import shutil

import pytest

from aeadbench.errors import UsageError
from aeadbench.model.device import Devices, bundled_devices
from aeadbench.model.processor_flags import require_own_processor
from support import ROOT


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "platforms", tmp_path / "platforms")


def board(folder, text):
    (folder / "cortex-m3" / "devices" / "board.toml").write_text(text)
    return Devices(folder).find("board")


def test_an_overridden_key_keeps_its_siblings(folder):
    due = bundled_devices().find("due")
    text = 'extends = "due"\nmemory.ram_bytes = 4096\nengine_options.flash_wait_states = 2\n'
    device = board(folder, text + 'toolchains.clang.options = ["-Oz"]')
    assert dict(device.memory) == dict(due.memory) | {"ram_bytes": 4096}
    assert device.engine_options == due.engine_options | {"flash_wait_states": 2}
    assert list(device.core.toolchains) == ["gcc", "clang"]
    clang = device.core.toolchains["clang"]
    assert (clang.options, clang.compiler) == (("-Oz",), due.core.toolchains["clang"].compiler)


def test_sources_fit_a_device_through_its_bases_and_only_waits_need_a_baseline(folder):
    slow = board(folder, 'extends = "due"')
    assert slow.runs_code_for[:3] == ("board", "due", "cortex-m3")
    assert slow.without_waits == "cortex-m3"
    assert board(folder, 'extends = "cortex-m3"\nclock_hz = 1000').without_waits == "board"


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ('extends = "duo"', "did you mean 'due'"),
        ('extends = "board"', "leads back to this file"),
        ('extends = "due"\nclock = 1', "did you mean 'clock_hz'"),
    ],
)
def test_a_wrong_device_file_is_named_with_its_cause(folder, text, phrase):
    with pytest.raises(UsageError, match=f"board.toml: .*{phrase}"):
        board(folder, text)


def test_platform_files_of_format_1_describe_the_same_devices(folder):
    stored = Devices(ROOT / "tests" / "formats" / "1" / "platforms")
    assert [device.name for device in stored] == ["cortex-m3", "due"]
    for old in stored:
        new = bundled_devices().find(old.name)
        assert (old.memory, old.engine_options) == (new.memory, new.engine_options)
        assert (old.core.engine, old.without_waits) == ("cortex-m3", "cortex-m3")
        assert list(old.core.toolchains) == ["gcc", "clang"]

    (folder / "mine").mkdir()
    shutil.copy(ROOT / "tests/formats/1/platforms/due/platform.toml", folder / "mine")
    assert Devices(folder).find("mine").engine_options["flash_wait_states"] == 4


def refusal(platform, *flags):
    devices = bundled_devices()
    try:
        require_own_processor(flags, [devices.find(platform)], [*devices])
    except UsageError as error:
        return str(error)
    return None


@pytest.mark.parametrize(
    ("platform", "flags", "remedy"),
    [
        ("avr", "-mmcu=atmega328p", "use -p atmega328p"),
        ("uno", "-mmcu=atmega128", "use -p avr"),
        ("avr", "-mmcu=attiny85", "no device"),
        ("avr", "-mcpu=cortex-m3", "use -p cortex-m3 (or due, stm32f103"),
        ("arm", "-mcpu=cortex-m0plus", "use -p cortex-m0plus (or samd21)"),
        ("due", "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16", "use -p cortex-m4 (or stm32f407)"),
        ("m4", "-march=armv6-m", "use -p cortex-m0plus"),
        ("m0", "-mcpu=cortex-m3", "use -p cortex-m3"),
        ("m0", "-mcpu=cortex-m0", "no device"),
        ("arm", "-march=rv32im", "use -p rv32"),
        ("rv32", "-march=rv32imafc", "no device"),
        ("arm", "-target msp430", "use -p msp430"),
        ("arm", "-Wa,-mcpu=cortex-m7", "no device"),
        ("msp", "-mcpu=msp430x", "no device"),
        ("msp", "-mlarge", "no device"),
    ],
)
def test_flags_for_another_processor_are_refused_with_the_right_device(platform, flags, remedy):
    assert remedy in refusal(platform, *flags.split())


@pytest.mark.parametrize(
    ("platform", "flags"),
    [
        ("avr", "-mmcu=atmega128 -mcall-prologues"),
        ("uno", "-mmcu=atmega328p"),
        ("due", "-mcpu=cortex-m3 -mthumb -march=armv7-m -mtune=cortex-m4 -mfloat-abi=soft"),
        ("samd21", "-mcpu=cortex-m0plus -march=armv6s-m"),
        ("m4", "-mcpu=cortex-m4 -march=armv7e-m -mfpu=fpv4-sp-d16 -mfloat-abi=soft"),
        ("rv32", "-march=rv32imac -mabi=ilp32"),
        ("msp", "-mhwmult=none --target=msp430"),
    ],
)
def test_flags_for_the_device_s_own_processor_are_allowed(platform, flags):
    assert refusal(platform, *flags.split()) is None
