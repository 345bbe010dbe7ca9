"""Inputs that the compiler does not list, and failures that are not the cipher's."""

import shutil

import pytest

from aeadbench import api, paths
from aeadbench.build import dependencies
from aeadbench.build.compile import Recipe, compile_source
from aeadbench.build.process import run_tool
from aeadbench.cache import Cache
from aeadbench.errors import PassingFailure, UsageError
from support import PLATFORMS, ROOT, tools_for

USE = "int k = K;\n"
BY_QUESTION = "#if {}\n#define K 1\n#else\n#define K 0\n#endif\n" + USE
HEADER = {"k.h": "#define K 0"}, {"k.h": "#define K 1"}
BYTE = {"k.inc": ".byte 0\n"}, {"k.inc": ".byte 1\n"}


@pytest.mark.parametrize(
    ("case", "name", "text"),
    [("has-include", "config.h", "#define K 1\n"), ("include-by-macro", "k.inc", ".equ KV,1\n")],
)
def test_an_edit_that_breaks_the_cipher_is_noticed(tmp_path, case, name, text):
    folder = shutil.copytree(ROOT / "tests/cases" / case, tmp_path / case)

    def status():
        return (
            api.run(folder, platforms="avr", options="O2", scenarios="1c", jobs=1).results[0].status
        )

    assert status() == "ok"
    (folder / name).write_text(text)
    assert status() == "wrong-answer"


def compiled(source, platform="cortex-m3", flags=()):
    (scratch := source.parents[1] / "scratch").mkdir(exist_ok=True)
    recipe = Recipe(tools_for(platform), flags, (source.parent, paths.AEAD))
    return compile_source(recipe, source, Cache.open(), scratch)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if text is None:
            (folder / name).unlink()
        else:
            (folder / name).write_text(text)


@pytest.mark.parametrize("platform", ["cortex-m3", "msp430"])
@pytest.mark.parametrize(
    ("name", "text", "flags", "before", "after"),
    [
        ("a.c", BY_QUESTION.format("__has_include(<sub/k.h>)"), (), {}, {"sub/k.h": ""}),
        ("a.c", BY_QUESTION.format('__has_include("k.h")'), (), {"k.h": ""}, {"k.h": None}),
        ("a.c", BY_QUESTION.format("__has_include(F)"), ('-DF="k.h"',), {}, {"k.h": ""}),
        ("a.c", BY_QUESTION.format('HAS("k.h")'), ("-DHAS=__has_include",), {}, {"k.h": ""}),
        ("a.S", '.macro I n\n.include "\\n"\n.endm\nI k.inc\n', (), *BYTE),
        ("a.S", "#define I(n) .incbin #n\nI(k.inc)\n", (), *BYTE),
        ("a.S", '.include "j.inc"\n', (), BYTE[0] | {"j.inc": '.include "k.inc"\n'}, BYTE[1]),
        ("a.c", '#define N "inc"\n__asm__(".include \\"k." N "\\"");\n', (), *BYTE),
        ("a.c", USE, ("@flags",), {"flags": "-DK=0"}, {"flags": "-DK=1"}),
        ("a.c", USE, ("-include", "k.h"), *HEADER),
        (
            "a.c",
            "#include <k.h>\n" + USE,
            ("-I", "../1", "-I../2"),
            {"../2/k.h": "#define K 0"},
            {"../1/k.h": "#define K 1"},
        ),
        ("a.c", '#include "Big.h"\n' + USE, (), {}, {"bIG.H": "#define K 1"}),
        ("a.c", '#include "../k.h"\n', (), {"../k.h": "#error no"}, {"../k.h": ""}),
    ],
)
def test_a_change_to_any_input_gives_another_object(
    tmp_path, platform, name, text, flags, before, after
):
    folder = tmp_path / "cipher"
    write(folder, {name: text} | before)
    first = compiled(folder / name, platform, flags)
    write(folder, after)
    assert compiled(folder / name, platform, flags).content not in (None, first.content)


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("name", ["a\tb", "a\\ b", "a\nb", "a#$: b"])
def test_a_header_is_watched_whatever_its_folder_is_called(tmp_path, platform, name):
    folder = tmp_path / name
    write(folder, {"a.c": '#include "k.h"\n' + USE} | HEADER[0])
    first = compiled(folder / "a.c", platform)
    write(folder, HEADER[1])
    assert compiled(folder / "a.c", platform).content not in (None, first.content)


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <aead.h>\n", True),
        ('#ifdef __has_include\n#if __has_include("k.h")\n#endif\n#endif // __has_include\n', True),
        ("const char built[] = __TIME__;\n", False),
    ],
)
def test_an_object_is_kept_if_its_inputs_are_known(tmp_path, platform, text, is_kept):
    write(tmp_path / "cipher", {"a.c": text})
    unit = compiled(tmp_path / "cipher/a.c", platform, ("-O2", "-Wall", "-fno-inline", "-DA=b/c"))
    assert (unit.errors, dependencies.still_hold(unit.dependencies)) == ("", is_kept)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("kill -9 $$", "was killed"),
        ("exit 143", "was killed"),
        ("echo 'gcc: fatal error: Killed signal terminated program cc1'; exit 1", "was killed"),
        ("echo 'gcc: internal compiler error: Killed (program cc1)'; exit 4", "was killed"),
        ("echo 'clang: error: unable to execute command: Terminated'; exit 1", "was killed"),
        ("echo 'as: cannot write a.o: Disk quota exceeded'; exit 1", "make room"),
        ("echo a | cat >/dev/full", "No space left"),
    ],
)
def test_a_fault_of_the_computer_is_no_build_error(tmp_path, script, cause):
    with pytest.raises(UsageError, match=cause):
        run_tool(["sh", "-c", script], tmp_path, tmp_path)


def test_a_failure_without_a_word_is_not_repeatable(tmp_path):
    with pytest.raises(PassingFailure):
        run_tool(["false"], tmp_path, tmp_path)
