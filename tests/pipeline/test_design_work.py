# SPDX-License-Identifier: GPL-3.0-or-later
"""Variants without vectors, skeletons in assembly, patterns of sources, and local folders."""

import struct

import pytest

from aeadbench import api
from aeadbench.model.device import bundled_devices
from foreign.trees import felics
from support import command
from toy import Toy

CORES = [device.name for device in bundled_devices() if device.name == device.core.name]


def test_a_variant_is_measured_unverified_and_compared_with_its_original(toy, tmp_path):
    toy.edit("toy.c", "0x9E3779B9", "CONSTANT")
    toy.edit("toy.h", "#include", "#ifndef CONSTANT\n#define CONSTANT 0x9E3779B9\n#endif\n#include")
    assert toy.row(defines="CONSTANT=1").status == "wrong-answer"
    original, variant = toy.run(), toy.run(defines="CONSTANT=1", no_vectors=True)
    assert [(row.status, row.verified) for row in variant.results] == [("ok", False)]
    assert "--no-vectors" in variant.command
    files = tmp_path / "original.json", tmp_path / "variant.json"
    for stored, file in zip((original, variant), files, strict=True):
        api.write_results(stored, file)
    assert "toy -DCONSTANT=1 (unverified)" in command("table", *files).out
    compared = command("compare", *files)
    assert compared.code == 0
    assert "1 row compared; figures changed in 1" in compared.out
    assert "unverified" in compared.out


def test_a_variant_must_pass_the_checks_that_need_no_vector(toy):
    toy.edit("toy.c", "VERDICT aead_equal(", "VERDICT 1 | aead_equal(")
    assert toy.row(no_vectors=True).status == "wrong-answer"


def test_a_variant_is_without_the_vector_in_a_felics_folder_too(tmp_path):
    narrow = {"platforms": "arm", "scenarios": "1c", "options": "O2"}
    (row,) = api.run(felics(tmp_path), no_vectors=True, **narrow).results
    assert (row.status, row.verified) == ("ok", False)


@pytest.mark.parametrize("core", CORES)
def test_a_skeleton_does_what_its_comment_says_within_the_calling_convention(tmp_path, core):
    folder = tmp_path / "mine"
    api.new(folder, "permutation", platforms=core)
    x, y = before = 0xFEDCBA98, 0x89ABCDEF
    for _ in range(12):
        x = (x + y) % 2**32
        y ^= x
    given, expected = (struct.pack("<2I40x", *words).hex() for words in (before, (x, y)))
    (folder / "vectors.txt").write_text(f"Count = 1\nIn = {given}\nOut = {expected}\n")
    manifest = folder / "cipher.toml"
    manifest.write_text(manifest.read_text().replace("# vectors", "vectors"))
    (row,) = api.run(folder, implementations="assembly", platforms=core, options="O2").results
    assert (row.status, row.message, row.verified, row.language) == ("ok", None, True, "assembly")


def test_a_cipher_that_exists_gains_skeletons_and_keeps_its_files(toy):
    before = toy.manifest.read_text()
    for platform in ("due", "msp"):
        assert command("new", toy.directory, "-p", platform).code == 0
    assert toy.manifest.read_text().startswith(before)
    rows = toy.run("arm,msp").results
    assert {(r.implementation, r.platform) for r in rows if r.language == "assembly"} == {
        ("assembly", "cortex-m3"),
        ("assembly-msp430", "msp430"),
    }
    assert not any(row.status.is_failure for row in rows)
    (toy.directory / "msp430.S").write_text("mine")
    assert "there already" in command("new", toy.directory, "-p", "msp").err
    assert (toy.directory / "msp430.S").read_text() == "mine"


def test_an_unknown_platform_leaves_no_folder(tmp_path):
    with pytest.raises(api.UsageError, match="unknown platform"):
        api.new(tmp_path / "mine", platforms="z80")
    assert not list(tmp_path.iterdir())


def sources(toy, patterns, more=""):
    toy.configure(more=more).edit("cipher.toml", '["toy.c"]', patterns)
    (cipher,) = api.list_ciphers(toy.directory).ciphers
    return [str(file.relative_to(toy.directory)) for file in cipher.implementations[0].sources]


def test_a_pattern_takes_the_sources_that_no_other_key_has(toy):
    (toy.directory / "deep/er").mkdir(parents=True)
    for name in ("b.c", "a[1].c", ".#b.c", "avr.S", "deep/er/c.c"):
        (toy.directory / name).touch()
    assert sources(toy, '["toy.c", "*"]', 'platform_sources = { avr = ["*.S"] }') == [
        *("toy.c", "a[1].c", "b.c")
    ]
    assert sources(toy, '["a[1].c", "deep/**/*.c"]') == ["a[1].c", "deep/er/c.c"]


@pytest.mark.parametrize(
    ("pattern", "complaint"),
    [("*.cpp", "matches no source"), ("/*.c", "write one like"), ("a**.c", "write one|no source")],
)
def test_a_pattern_that_finds_nothing_is_refused(toy, pattern, complaint):
    with pytest.raises(api.UsageError, match=complaint):
        sources(toy, f'["{pattern}"]')


def test_names_are_found_in_the_working_directory_before_the_package(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine", "ascon-128"):
        Toy(tmp_path / "ciphers" / name)
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/sensor.toml").write_text("message_bytes = 7")
    results = api.run("mine", platforms="arm", scenarios="sensor,1c", options="O2")
    assert [scenario.message_bytes for scenario in results.scenarios] == [7, 86]
    titles = {cipher.name: cipher.title for cipher in api.list_ciphers("ascon-128*").ciphers}
    assert titles == {"ascon-128": "Toy", "ascon-128a": "Ascon-128a"}
