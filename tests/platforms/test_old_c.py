"""C that GCC 13 took with warnings builds with every compiler."""

import pytest

from aeadbench.build.leniency import lenient_c_flags
from aeadbench.model.device import bundled_devices
from support import PLATFORMS, load_snippet

# One of each of the six errors in "Porting to GCC 14".
OLD_C = """
int untyped(n);
static count;
int no_value(void) { return; }
void value(void) { return 1; }
int hook(long *wide) {
    char *narrow = wide, *made = count;
    return undeclared() + *narrow + *made;
}
int undeclared() { return 0; }
"""


@pytest.mark.parametrize(
    ("platform", "toolchain"), [*((p, None) for p in PLATFORMS), ("cortex-m3", "clang")]
)
def test_old_c_builds(platform, toolchain):
    # To clang, a list of names without types has always been an error.
    is_clang = "clang" in (
        toolchain or next(iter(bundled_devices().find(platform).core.toolchains))
    )
    text = OLD_C.replace("int untyped(n);", "") if is_clang else OLD_C
    target = load_snippet(platform, text, ["hook"], name="old.c", toolchain=toolchain)
    assert "hook" in target.image.addresses


@pytest.mark.parametrize(
    ("version", "flags"),
    [
        ("avr-gcc (GCC) 5.4.0", ()),
        ("arm-none-eabi-gcc (15:12.2.rel1-1) 12.2.1 20221205", ()),
        (
            "arm-none-eabi-gcc (Arm GNU Toolchain 14.2.Rel1 (Build arm-14.52)) 14.2.1",
            ("-fpermissive",),
        ),
        ("cc (Debian 14.2.0-19) 14.2.0", ("-fpermissive",)),
        ("gcc (GCC) 15.1.1 20250521 (Red Hat 15.1.1-2)", ("-fpermissive", "-std=gnu17")),
    ],
)
def test_only_a_gcc_that_needs_the_flags_gets_them(version, flags):
    assert lenient_c_flags(version) == flags
