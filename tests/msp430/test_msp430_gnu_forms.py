"""Assembly for GNU's assembler, through clang's. Expected bytes are those of GNU as 2.40."""

import pytest

from aeadbench import api
from aeadbench.errors import BuildFailure
from aeadbench.tools.cycles import measure_function
from support import ROOT, load_snippet, tools_for

CASES = ROOT / "tests" / "cases"
FORMS = """
jnc $+4 = 0128
jmp $-2 = fe3f
jz +4 = 0224
jz 0 = 0024
jmp -4 = fd3f
jmp FOUR = 023c
jmp $+2*FOUR = 033c
jmp .+6 = 023c
mov r13, @r12 = 8c4d0000
mov.b @r12+, 3(r13) = fd4c0300
mov @r12+, &0x200 = b24c0002
mov ZERO(r5), r6 = 2645
mov ~1(r5), (2*2)(r6) = 9645feff0400
MOV.W 12, 13 = 0d4c
and #0xffff, r5 = 35f3
and.b #0xff, r5 = 75f0ff00
mov #llo(0x12345678), r5 = 35407856
mov #lhi(0x12345678), r5 = 35403412
mov #hi(0x10000), r5 = 1543
push @r12+ = 3c12
push 2(sp) = 11120200
push &0x200 = 12120002
push.b r13 = 4d12
push #2 = 2312
push #4 = 30120400
pop.b r13 = 7d41
pop 2(r12) = bc410200
br @r5+ = 3045
rla @r5 = a5550000
rlc.b 1(r5) = d56501000100
inv.w r14 = 3ee3
clr @r5 = 85430000
"""


def code_of(body, size, name="snippet.S"):
    text = body if name.endswith(".c") else f".global hook\nhook:\n{body}\n"
    target = load_snippet("msp430", text, ["hook"], name=name)
    return target.machine.read(target.image.addresses["hook"], size).hex()


def test_a_cipher_that_jumps_by_a_count_of_bytes_is_right():
    run = api.run(CASES / "dollar-jump", platforms="msp430", scenarios="1c", options="O2", jobs=1)
    assert run.results[0].status == "ok"


@pytest.mark.parametrize(
    "file", sorted((CASES / "msp430-gnu-forms").iterdir()), ids=lambda f: f.stem
)
def test_each_stored_form_builds_and_returns(file):
    figures = measure_function([file], tools_for("msp430"), "hook", buffer_bytes=8)
    assert figures.warning is None


def test_forms_are_encoded_as_by_gnu():
    pairs = [line.split(" = ") for line in FORMS.strip().splitlines()]
    expected = "".join(encoding for _, encoding in pairs)
    source = "\n".join([".equ ZERO, 0", ".equ FOUR, 4", *(form for form, _ in pairs)])
    assert code_of(source, len(expected) // 2) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (".macro do op, x\n\\op \\x\n.endm\ndo jnc, $+4", "0128"),
        (".macro skip cc, n\nj\\cc $+\\n\n.endm\nSKIP nc, 4", "0128"),
        ("#define NEXT $+4\nJnc NEXT", "0128"),
        (".irp n, 4, 6\njnc $+\\n\n.endr", "01280228"),
        (".set n, 0\n.rept 2\npush n(r5)\n.set n, n+2\n.endr", "251215120200"),
        (".macro inv x\nxor #1, \\x\n.endm\ninv r5\npush @r5", "15e32512"),
        ("nop { push @r5 ; a comment", "03432512"),
        # The jump skips one instruction only if that is as short as GNU makes it.
        ("jnc .+4\nmov 0(r5), r6", "01282645"),
        ("add r5, pc\nmov #0xffff, r6", "00553643"),
        # clang would leave this instruction out.
        ("mov (2*2)(r5), r6", "16450400"),
        # No form needs translating, so clang's encoding stays.
        ("jnc 1f\nmov 0(r5), r6\n1:", "022816450000"),
    ],
)
def test_forms_are_found_wherever_they_come_from(body, expected):
    assert code_of(body, len(expected) // 2) == expected


def test_an_included_file_is_translated(tmp_path):
    (tmp_path / "body.inc").write_text("mov #7, r12\njmp $+4\nclr r12\npush @r1\npop r13\n")
    (tmp_path / "hook.S").write_text('.global hook\nhook:\n.include "body.inc"\nret\n')
    assert measure_function([tmp_path / "hook.S"], tools_for("msp430"), "hook").result == 7


@pytest.mark.parametrize("statements", ["jmp $+4\\n clr %0", "push @r1\\n pop.b r15"])
def test_inline_assembly_is_translated(tmp_path, statements):
    (tmp_path / "hook.c").write_text(
        f'int hook(int n) {{ __asm__ volatile("{statements}" : "+r"(n) : : "r15"); return n + 1; }}'
    )
    figures = measure_function([tmp_path / "hook.c"], tools_for("msp430"), "hook", arguments=[6])
    assert (figures.result, figures.warning) == (7, None)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("jmp $+hook", "cannot tell where this jump goes"),
        ("jmp 1f-hook\n1:", "cannot tell where this jump goes"),
        ("mov r5, @r6+", "cannot be a destination"),
        ("mov #lhi(hook), r5", "only one word"),
    ],
)
def test_what_cannot_be_translated_is_refused_with_its_line(body, cause):
    with pytest.raises(BuildFailure, match=rf"snippet.S:3:.*{cause}"):
        code_of(body, 2)
