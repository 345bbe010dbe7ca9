# SPDX-License-Identifier: GPL-3.0-or-later
"""Run by the build: writes cffi's description of each header that exports a function."""

import re
import sys
from pathlib import Path

from cffi import FFI

# Of the preprocessor, cffi knows only names for numbers.
NOT_FOR_CFFI = re.compile(r"^#(?!define \w+ \d).*|^MACHINE_API ", re.MULTILINE)

folder = Path(__file__).parent
exporting = [path for path in sorted(folder.glob("*.h")) if "MACHINE_API" in path.read_text()]
ffi = FFI()
for header in dict.fromkeys([folder / "trace.h", folder / "machine.h", *exporting]):
    ffi.cdef(NOT_FOR_CFFI.sub("", header.read_text()))
ffi.set_source("aeadbench_engines.interface", None)
ffi.emit_python_code(sys.argv[1])
