# SPDX-License-Identifier: GPL-3.0-or-later
"""A library behind an adapter, written from the skeleton of `new --api nist`."""

import json

import pytest

from aeadbench.find.template import new_cipher
from foreign.trees import edit, measured, prepend, row, sources
from support import PLATFORMS, command
from toy import vector_text

SEAL = """memmove(sealed, message, (size_t)message_length);
    memset(sealed + message_length, 0, TAG_BYTES);"""
OPEN = """memmove(message, sealed, (size_t)*message_length);
    return 0;"""


def adapted(top, function="library_crypt", header="library.h", files='"../lib/library.c"'):
    """The skeleton, filled in as its comments say."""
    sources("library", top / "lib")
    folder = top / "wrapped"
    new_cipher(folder, api="nist")
    (folder / "vectors.txt").write_text(vector_text())
    for old, new in {
        "key_bytes = 16": "key_bytes = 8",
        "nonce_bytes = 12": "nonce_bytes = 4",
        "tag_bytes = 16": "tag_bytes = 8",
        "# vectors": "vectors",
        "sources = []": f"sources = [{files}]",
        '# include_dirs = ["../library/include"]': 'include_dirs = ["../lib"]',
    }.items():
        edit(folder / "cipher.toml", old, new)
    rest = "data, data_length, nonce, key"
    for old, new in {
        "#define TAG_BYTES 16": f'#include "{header}"\n#define TAG_BYTES 8',
        SEAL: f"/* SENDER */ {function}(sealed, message, message_length, {rest}, 0);",
        OPEN: f"return {function}(message, sealed, *message_length, {rest}, 1);",
    }.items():
        edit(folder / "glue.c", old, new)
    return folder


def test_the_skeleton_builds_and_is_refused_until_it_works(tmp_path):
    assert command("new", tmp_path / "mine", "--api", "nist").code == 0
    result = row(tmp_path / "mine")
    assert result.status == "wrong-answer"
    assert "unencrypted" in result.message


@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_work_of_the_adapter_is_charged_except_its_ram(tmp_path, platform):
    folder = adapted(tmp_path)
    lean = measured(folder, platform)
    # A namesake of a function of the library, which calls routines of libc and of the compiler.
    prepend(
        folder / "glue.c",
        "#include <string.h>\nstatic char context[300];\n"
        "static void prepare(unsigned long long n) { memset(context, 1000 / (n + 1), n % 300); }",
    )
    edit(folder / "glue.c", "/* SENDER */", "prepare(message_length); if (context[299]) return 1;")
    wasteful = measured(folder, platform)
    assert (wasteful.cycles, wasteful.code) == (lean.cycles, lean.code)
    assert wasteful.ram.static >= lean.ram.static + 300
    assert "adapter's" in " ".join(wasteful.notes)


def test_what_the_library_calls_is_charged(tmp_path):
    folder = adapted(tmp_path)
    lean = measured(folder, "avr")
    prepend(tmp_path / "lib" / "library.c", "#include <string.h>\nchar wiped[1600];")
    edit(
        tmp_path / "lib" / "library.c",
        "    prepare();",
        "prepare(); memset(wiped, 0, length * 12);",
    )
    wiping = measured(folder, "avr")
    # 21 * 12 bytes, and AVR takes 2 cycles to store one.
    assert wiping.cycles.encrypt >= lean.cycles.encrypt + 2 * 252


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_library_that_lies_in_a_header_is_charged(tmp_path, platform):
    result = measured(adapted(tmp_path, "toy_all", "toy_core.h", files=""), platform)
    # The key twice, the nonce, the data, two separators, the message and the tag.
    duplex_calls = 2 * 8 + 4 + 3 + 2 + 21 + 8
    assert result.cycles.encrypt > 8 * duplex_calls
    assert result.code.encrypt > 100


def test_profile_shows_the_glue_that_results_leave_out(tmp_path):
    folder = adapted(tmp_path)
    shown = json.loads(command("profile", folder, "-p", "arm", "-s", "3:21", "--json").out)
    assert shown["glue_cycles"] > 0
    assert shown["cycles"] - shown["glue_cycles"] == measured(folder).cycles.total


def test_a_cipher_that_is_all_glue_is_refused(tmp_path):
    folder = adapted(tmp_path, "toy_all", "toy_core.h", files="")
    edit(folder / "glue.c", '#include "toy_core.h"', (tmp_path / "lib" / "toy_core.h").read_text())
    result = row(folder)
    assert result.status == "build-error"
    assert "nothing but glue" in result.message


def test_lto_does_not_inline_the_library_into_its_adapter(tmp_path):
    """The library is one file, so there is nothing else for the optimiser to gain."""
    folder = adapted(tmp_path)
    plain, optimised = (measured(folder, "cortex-m3", cflags=flags) for flags in ((), "-flto"))
    assert (optimised.cycles, optimised.code) == (plain.cycles, plain.code)
