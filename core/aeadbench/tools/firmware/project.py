# SPDX-License-Identifier: GPL-3.0-or-later
"""The files around src/: those for build tools, the self-test and the licence."""

import json
import re
import shlex
from pathlib import Path

from aeadbench import paths
from aeadbench.kinds.aead.api import ASSOCIATED_DATA
from aeadbench.kinds.tables import MESSAGE
from aeadbench.model.scenario import Scenario
from aeadbench.model.vectors import Vector
from aeadbench.tools.cycles import measure_function
from aeadbench.tools.firmware.library import TEMPLATES, Library
from aeadbench.tools.firmware.report import Firmware

_LICENCE = re.compile(r"(licen[cs]e|copying|notice)[\w.-]*", re.IGNORECASE)
_CMAKE_LANGUAGES = {".c": "C", ".cpp": "CXX", ".S": "ASM"}
# How much deeper than the simulated stack the self-test looks, since another compiler may go there.
_SEARCH_MARGIN = 128


def selftest_files(
    library: Library, report: Firmware, scenario: Scenario, vector: Vector
) -> dict[str, bytes]:
    subject = library.subject
    empty = subject.program.cache.text_file("int nothing(void) { return 0; }\n", "nothing.c")
    known = {
        f"known_{name.replace(ASSOCIATED_DATA, 'ad')}": ", ".join(map(str, (*value, 0)))
        for name, value in {**vector.inputs, **vector.outputs}.items()
    }
    simulated = "".join(
        f"simulated: encrypt {b.cost.encrypt}, decrypt {b.cost.decrypt} ({' '.join(b.flags)})\n"
        for b in report.builds
    )
    values = {
        **known,
        "ad_bytes": scenario.lengths[ASSOCIATED_DATA],
        "message_bytes": scenario.lengths[MESSAGE],
        "nothing_cycles": measure_function([empty], subject.build.tools, "nothing").cycles,
        "searched_bytes": max(build.cost.stack for build in report.builds) + _SEARCH_MARGIN,
        "needs_random": int(report.builds[0].needs_random),
        "simulated": json.dumps(simulated)[1:-1],
        "clock_hz": subject.build.platform.clock_hz,
    }
    names = "selftest.c", "selftest.ino", "main.c", "counter.h", "stack.h"
    return {f"examples/selftest/{name}": library.render(name, **values) for name in names}


def _licences(library: Library) -> tuple[dict[str, bytes], str]:
    build, files = library.subject.build, {"LICENSE": (TEMPLATES / "LICENSE").read_bytes()}
    if build.cipher.directory.resolve().is_relative_to(paths.CIPHERS):
        return files, "All of it is under the MIT licence in `LICENSE`."
    for part, folder in (("cipher", build.cipher), ("implementation", build.implementation)):
        for file in sorted(folder.directory.iterdir()):
            is_licence = _LICENCE.fullmatch(file.name) and file.is_file() and not file.is_symlink()
            if is_licence and file.read_bytes() not in files.values():
                files[f"{part}-{file.name}"] = file.read_bytes()
    copied = "".join(f" See `{name}`." for name in [*files][1:])
    return files, (
        "`LICENSE` covers what aeadbench added. The cipher's own files keep the terms of their "
        f"authors.{copied}"
    )


def project_files(library: Library, report: Firmware) -> dict[str, bytes]:
    tools, units = library.subject.build.tools, (library.public_source, *library.units)
    # The level and the user's flags, and what lets the linker drop unused code.
    flags = [
        *(f for f in tools.compile_flags if f.endswith("-sections")),
        "-fno-lto",
        *library.flags,
    ]
    files, licence = _licences(library)
    used = {Path(unit).suffix for unit in units}
    values = {
        "languages": " ".join(name for suffix, name in _CMAKE_LANGUAGES.items() if suffix in used),
        "sources": "\n".join(f"  src/{unit}" for unit in units),
        "cmake_flags": " ".join(json.dumps(flag).replace("$", r"\$") for flag in flags),
        "compiler": tools.compiler_version,
        "flags": shlex.join((*tools.compile_flags, *library.flags)),
        "summary": report.text(),
        "licence": licence,
    }
    for template in ("CMakeLists.txt.in", "README.md.in", "library.properties"):
        files[template.removesuffix(".in")] = library.render(template, **values)
    # PlatformIO's own level would come last, and win.
    unflags = [flag for flag in ("-Os", "-flto") if flag not in flags]
    manifest = {
        "name": library.prefix,
        "version": "1.0.0",
        "description": library.label,
        "headers": f"{library.prefix}.h",
        "build": {"srcDir": "src", "flags": flags, "unflags": unflags},
    }
    return files | {"library.json": f"{json.dumps(manifest, indent=2)}\n".encode()}
