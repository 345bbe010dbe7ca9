# SPDX-License-Identifier: GPL-3.0-or-later
"""A toolchain as it is installed on this computer."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aeadbench import paths
from aeadbench.build.process import run_tool
from aeadbench.cache import code_digest, digest, files_digest
from aeadbench.errors import UsageError
from aeadbench.model.core import Toolchain
from aeadbench.model.device import Device


@dataclass(frozen=True)
class Tools:
    """Its repr, which goes into cache keys, is the fingerprint."""

    fingerprint: str
    platform: Device = field(repr=False)
    name: str = field(repr=False)
    compiler: str = field(repr=False)
    linker: str = field(repr=False)
    archiver: str = field(repr=False)
    compiler_version: str = field(repr=False)
    linker_version: str = field(repr=False)
    compile_flags: tuple[str, ...] = field(repr=False)
    link_flags: tuple[str, ...] = field(repr=False)
    libraries: tuple[str, ...] = field(repr=False)
    include_dirs: tuple[Path, ...] = field(repr=False)
    runtime: tuple[Path, ...] = field(repr=False)

    @property
    def toolchain(self) -> Toolchain:
        return self.platform.core.toolchains[self.name]


def remedy(toolchain: Toolchain) -> str:
    return toolchain.remedy or f"on Debian or Ubuntu: apt install {' '.join(toolchain.packages)}"


def which(candidates: Sequence[str]) -> str | None:
    found = next(filter(None, map(shutil.which, candidates)), None)
    return found and str(Path(found).absolute())


def version_of(program: str) -> str | None:
    """What a program says of its version, or None if it does not run."""
    try:
        finished = run_tool([program, "--version"], paths.ROOT)
    except UsageError:
        return None
    lines = finished.output.strip().splitlines()
    # Some start with a line that has no version in it.
    numbered = (line.strip() for line in lines if any(map(str.isdigit, line)))
    return next(numbered, "unknown version") if finished.succeeded else None


def require(candidates: Sequence[str], platform: Device, toolchain: Toolchain) -> str:
    if program := which(candidates):
        return program
    raise UsageError(
        f"{platform.name} needs {candidates[0]}, which is not on the PATH; {remedy(toolchain)}"
    )


def _stamp(file: str) -> tuple[object, ...]:
    path = Path(file)
    return (file, path.stat().st_size, path.stat().st_mtime_ns) if path.is_file() else (file,)


def find_tools(platform: Device, name: str | None = None) -> Tools:
    """The named toolchain of a platform, or else its default one."""
    name = name or next(iter(platform.core.toolchains))
    toolchain = platform.core.toolchains[name]
    compiler, linker, archiver = (
        require(candidates, platform, toolchain)
        for candidates in (toolchain.compiler, toolchain.linker, toolchain.archiver)
    )

    def ask(*command: str) -> str:
        program, *arguments = (word.replace("{compiler}", compiler) for word in command)
        finished = run_tool([program, *arguments], paths.ROOT)
        if not finished.succeeded:
            raise UsageError(
                f"{platform.name} needs {program}, which fails to run "
                f"({finished.output.strip()[:200]}); {remedy(toolchain)}"
            )
        return finished.output.strip().partition("\n")[0]

    for_processor = platform.core.for_processor
    answers = {key: ask(*for_processor(command)) for key, command in toolchain.queries.items()}
    for answer in answers.values():
        # A compiler that does not find a file gives its name back.
        if not (Path(answer).is_absolute() and Path(answer).exists()):
            raise UsageError(
                f"{platform.name} needs {answer}, which its compiler lacks; {remedy(toolchain)}"
            )

    def expand(words: Sequence[str]) -> tuple[str, ...]:
        return tuple(word.format_map(answers) for word in for_processor(words))

    home = platform.core.directory
    versions = ask(compiler, "--version"), ask(linker, "--version")
    include_dirs = tuple((home / name).resolve() for name in expand(toolchain.include_dirs))
    runtime = tuple(
        f.resolve() for pattern in toolchain.runtime for f in sorted(home.glob(pattern))
    )
    # The runtime's headers lie beside it, or in the include directories that come with it.
    folders = {*(f.parent for f in runtime), *(d for d in include_dirs if paths.ROOT in d.parents)}
    own_files = [home / "link.ld", *(file for folder in folders for file in folder.rglob("*"))]
    return Tools(
        fingerprint=digest(
            platform.name,
            platform.memory,
            platform.core.processor_flags,
            toolchain,
            versions,
            [_stamp(file) for file in (compiler, linker, *answers.values())],
            files_digest(own_files),
            code_digest("build"),
        ),
        platform=platform,
        name=name,
        compiler=compiler,
        linker=linker,
        archiver=archiver,
        compiler_version=versions[0],
        linker_version=versions[1],
        compile_flags=expand(toolchain.compile_flags),
        link_flags=expand(toolchain.link_flags),
        libraries=expand(toolchain.libraries),
        include_dirs=include_dirs,
        runtime=runtime,
    )
