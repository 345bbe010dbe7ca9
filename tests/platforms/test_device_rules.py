"""Code that works only without interrupts is a fault, and right start-up code is run."""

import shutil

import pytest

from aeadbench import api
from aeadbench.errors import BuildFailure
from aeadbench.model.operation import Call, Operation, filled
from aeadbench.sim.target import Conditions
from support import PLATFORMS, ROOT, command, load_snippet

CASES = ROOT / "tests" / "cases"
THUMB = ".syntax unified\n.thumb\n.type hook, %function\n"
SAVE_SP = "in r26, 0x3d $ in r27, 0x3e $ "


def assembly(platform, body):
    return f"{THUMB * (platform == 'cortex-m3')}.text\n.global hook\nhook:\n{body}\n"


def call_hook(target, garbage=1):
    call = Call("hook", "hook", ("buffer",), writes=("buffer",))
    operation = Operation("total", (filled("buffer", bytes(8)),), (call,))
    return target.run(operation, Conditions(garbage=garbage)).calls[0]


def run_assembly(platform, body, garbage=1):
    return call_hook(load_snippet(platform, assembly(platform, body), ["hook"]), garbage)


def run_c(platform, text):
    return call_hook(load_snippet(platform, text, ["hook"], name="snippet.c"))


def row_of(folder, platform, level="O2"):
    (row,) = api.run(folder, platforms=platform, scenarios="1c", options=level, jobs=1).results
    return row


def with_hook(tmp_path, platform, body, call='hook(s); __asm__ volatile("");'):
    """A right cipher whose Initialize ends in a call of this routine."""
    folder = shutil.copytree(CASES / "data-below-sp", tmp_path / "cipher")
    (folder / "hook.S").write_text(assembly(platform, body))
    source = folder / "toy.c"
    text = source.read_text().replace("hook(s);", call)
    source.write_text(text.replace("static void mix", "__attribute__((noinline)) void mix"))
    return folder


def test_a_word_kept_below_the_stack_pointer_is_a_fault():
    row = row_of(CASES / "data-below-sp", "cortex-m3")
    assert row.status == "fault"
    assert "below the stack pointer" in row.message
    assert "hook.S:9" in row.message


@pytest.mark.parametrize(
    ("platform", "body"),
    [
        ("avr", "push r0 $ pop r0 $ in r30, 0x3d $ in r31, 0x3e $ ld r0, Z $ ret"),
        ("msp430", "push r12\npop r12\nmov -2(r1), r12\nret"),
        ("cortex-m3", "push {r0}; pop {r0}; ldrb r0, [sp, #-1]; bx lr"),
        ("cortex-m3", "mov r1, sp; ldmdb r1, {r2, r3}; bx lr"),
    ],
)
def test_a_read_of_dead_stack_is_a_fault(platform, body):
    with pytest.raises(BuildFailure, match="fault: hook read below the stack pointer"):
        run_assembly(platform, body)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_static_data_the_heap_and_the_byte_after_them_are_not_dead_stack(platform):
    text = """#include <stdlib.h>
        volatile char table[2] = {3, 4};
        int hook(void) {
            volatile char *volatile heap = malloc(8);
            heap[7] = 5;
            (void)heap[8];
            return table[1] + heap[7];
        }"""
    assert run_c(platform, text).result == 9


@pytest.mark.parametrize(
    "writes",
    [
        "out 0x3e, r27 $ out 0x3d, r26",
        "out 0x3d, r26 $ out 0x3e, r27",
        "sts 0x5e, r27 $ sts 0x5d, r26",
        "in r0, 0x3f $ cli $ out 0x3e, r27 $ out 0x3f, r0 $ nop $ out 0x3d, r26",
        "in r0, 0x3f $ out 0x3e, r27 $ cli $ out 0x3d, r26 $ out 0x3f, r0",
    ],
)
def test_avr_may_not_be_interrupted_between_the_halves_of_its_stack_pointer(writes):
    with pytest.raises(BuildFailure, match="fault: hook left the stack pointer half-written"):
        run_assembly("avr", f"{SAVE_SP}{writes} $ ret")


@pytest.mark.parametrize("garbage", [0, 1])
@pytest.mark.parametrize(
    "body",
    [
        "in r0, 0x3f $ cli $ out 0x3e, r27 $ out 0x3f, r0 $ out 0x3d, r26",
        "in r0, 0x3f $ cli $ out 0x3d, r26 $ out 0x3e, r27 $ out 0x3f, r0",
        "out 0x3d, r26",
        "brid 1f $ cli $ nop $ sei $ 1:",
    ],
)
def test_avr_code_that_shuts_interrupts_out_properly_passes(body, garbage):
    assert run_assembly("avr", f"{SAVE_SP}{body} $ ldi r24, 7 $ clr r25 $ ret", garbage).result == 7


@pytest.mark.parametrize(
    ("body", "change"),
    [
        ("cli $ ret", "were enabled and are disabled"),
        ("cli $ nop $ sei $ ret", "were disabled and are enabled"),
    ],
)
def test_avr_must_restore_the_interrupt_flag_whichever_way_it_was(tmp_path, body, change):
    row = row_of(with_hook(tmp_path, "avr", body), "avr")
    assert row.status == "fault"
    assert change in row.message
    assert "garbage" not in row.message


def test_cycles_measures_a_snippet_that_breaks_these_rules_and_warns(tmp_path):
    (tmp_path / "hook.S").write_text(assembly("avr", "sei $ ret"))
    ended = command("cycles", tmp_path / "hook.S", "-p", "avr", "--function", "hook")
    assert ended.code == 0
    assert "5 cycles" in ended.out
    assert "interrupt flag" in ended.out + ended.err


@pytest.mark.parametrize("constant", ["table", '"text"'])
def test_a_write_to_a_constant_in_avrs_ram_is_a_fault(constant):
    text = f"""const char table[2] = {{1, 2}};
        char variable = 1;
        void hook(void) {{ volatile char *volatile p = (char *){constant}; p[variable] = 0; }}"""
    with pytest.raises(BuildFailure, match="fault: hook wrote to a constant"):
        run_c("avr", text)


def test_a_table_that_is_filled_in_init5_is_there_for_the_first_call():
    assert row_of(CASES / "table-from-init5", "avr").status == "ok"


def test_avr_starts_up_in_the_order_of_avr_libc():
    """Static data is set in .init4, but for .noinit, and constructors are called in .init6."""
    text = """
        #define INIT(n) __attribute__((naked, used, section(".init" #n))) void init##n(void)
        volatile int digits = 1;
        volatile int kept __attribute__((section(".noinit")));
        INIT(8) { digits = digits * 8 + 5; }
        __attribute__((constructor)) void construct(void) { digits = digits * 8 + 4; }
        INIT(5) { digits = digits * 8 + kept; __asm__ volatile("clr r17 $ sei"); }
        INIT(3) { digits = 7; kept = 3; }
        int hook(void) { return digits; }"""
    assert run_c("avr", text).result == 0o1345


@pytest.mark.parametrize("platform", PLATFORMS)
def test_static_constructors_run_before_the_first_call(platform):
    text = """volatile int two = 2;
        struct Box { int n; Box() : n(two + 1) {} } box;
        extern "C" int hook() { return box.n; }"""
    assert call_hook(load_snippet(platform, text, ["hook"], name="snippet.cpp")).result == 3


@pytest.mark.parametrize(
    ("platform", "body", "register"),
    [
        ("avr", "inc r2 $ ret", "r2"),
        ("msp430", "inc r5\nret", "r5"),
        ("cortex-m3", "add r11, #1; bx lr", "r11"),
        ("cortex-m3", "add sp, #8; bx lr", "(sp)"),
    ],
)
def test_a_clobbered_register_is_blamed_on_the_routine_and_not_on_its_c_caller(
    tmp_path, platform, body, register
):
    row = row_of(with_hook(tmp_path, platform, body), platform, "Os")
    assert row.status == "fault"
    assert "hook returned without restoring" in row.message
    assert f"{register} (in hook at hook.S" in row.message
    assert "Initialize returned without" not in row.message


def test_a_wrong_answer_names_the_routine_that_clobbered_what_its_caller_kept(tmp_path):
    keeps = 'register int k __asm__("r7") = 0; __asm__ volatile("" : "+r"(k)); hook(s); '
    keeps += '__asm__ volatile("" : "+r"(k)); s[0] ^= k;'
    row = row_of(with_hook(tmp_path, "cortex-m3", "add r7, #1; bx lr", keeps), "cortex-m3")
    assert row.status == "wrong-answer"
    assert "hook returned without restoring the callee-saved register r7" in row.message


@pytest.mark.parametrize("platform", PLATFORMS)
def test_check_warns_of_a_read_in_the_word_that_holds_a_buffers_last_byte(tmp_path, platform):
    folder = shutil.copytree(CASES / "table-from-init5", tmp_path / "cipher")
    text = (CASES / "data-below-sp" / "toy.c").read_text().replace("hook(s);", "")
    peek = "if (n % 2) (void)((volatile uint8_t *)d)[n];"
    for body, is_warned in (("", False), (peek, True)):
        (folder / "toy.c").write_text(text.replace("/* after data */", body))
        (checked,) = api.check(folder, platforms=platform, options="O2", jobs=1).builds
        assert checked.status == "ok"
        assert any("past the end of the associated" in w for w in checked.warnings) == is_warned


def test_check_warns_of_a_clobbered_register_that_the_caller_happens_to_save(tmp_path):
    saves = 'hook(s); __asm__ volatile("" : : : "r11");'
    folder = with_hook(tmp_path, "cortex-m3", "add r11, #1; bx lr", saves)
    (checked,) = api.check(folder, platforms="cortex-m3", options="O2", jobs=1).builds
    assert checked.status == "ok"
    assert any("hook returned without restoring" in warning for warning in checked.warnings)
