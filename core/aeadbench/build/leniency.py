# SPDX-License-Identifier: GPL-3.0-or-later
"""Flags with which a newer compiler still takes the C that GCC 13 took with a warning."""

import re

_CLANG_ERRORS = (
    *("implicit-function-declaration", "implicit-int", "int-conversion", "return-type"),
    "incompatible-pointer-types",
)
# As in "gcc (Debian 12.2.0-14) 12.2.0": the vendor's own numbers are in the brackets.
_GCC_MAJOR = re.compile(r".*\) (\d+)\.\d+")


def lenient_c_flags(compiler_version: str) -> tuple[str, ...]:
    if "clang" in compiler_version:
        return tuple(f"-Wno-error={name}" for name in _CLANG_ERRORS)
    match = _GCC_MAJOR.match(compiler_version)
    major = int(match[1]) if match else 0
    # An older GCC warns of -fpermissive in C. GCC 15 moved to C23, in which `bool` is a keyword
    # and `f()` takes no arguments.
    return ("-fpermissive",) * (major >= 14) + ("-std=gnu17",) * (major >= 15)
