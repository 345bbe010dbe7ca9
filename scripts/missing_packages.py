# SPDX-License-Identifier: GPL-3.0-or-later
"""Print the Debian packages that supply what this computer lacks.

It runs before aeadbench is installed, so it reads the platforms with the standard library alone.
"""

import argparse
import contextlib
import shutil
import subprocess
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PLATFORMS = Path(__file__).resolve().parents[1] / "platforms"

Table = dict[str, Any]


def read(file: Path) -> Table:
    return tomllib.loads(file.read_text("utf-8-sig"))


def merged(base: Table, own: Table) -> Table:
    tables = (k for k in own if isinstance(own[k], dict) and isinstance(base.get(k), dict))
    return base | own | {key: merged(base[key], own[key]) for key in tables}


def read_core(name: str) -> Table:
    file = PLATFORMS / name / "core.toml"
    own = read(file) if file.is_file() else {}
    return merged(read_core(own["extends"]) if "extends" in own else {}, own)


def read_platforms() -> dict[str, Table]:
    """Each device's keys over its core's, as far as installing needs them."""
    own = {file.parent.name: read(file) for file in PLATFORMS.glob("*/platform.toml")}
    own |= {file.stem: read(file) for file in sorted(PLATFORMS.glob("*/devices/*.toml"))}

    def whole(name: str) -> Table:
        if own[name].get("extends") in own:
            return merged(whole(own[name]["extends"]) | {"aliases": ()}, own[name])
        return merged(read_core(name), own[name])

    return {name: whole(name) for name in own}


def has_header(name: str) -> bool:
    compiler = shutil.which("cc")
    source = f"#include <{name}>".encode()
    command = [compiler or "", "-E", "-"]
    return (
        bool(compiler) and not subprocess.run(command, input=source, capture_output=True).returncode
    )


def to_build() -> Iterator[str]:
    if not has_header("stdio.h"):
        yield from ("gcc", "libc6-dev")
    yield from (program for program in ("cmake", "make") if not shutil.which(program))
    for platform in read_platforms().values():
        if not all(map(has_header, platform.get("engine_headers", ()))):
            yield from platform["engine_packages"]


def is_complete(toolchain: Table) -> bool:
    """Whether its programs are there, and the libraries that its compiler is asked for."""
    programs = [
        next(filter(None, map(shutil.which, toolchain[role])), None)
        for role in ("compiler", "linker", "archiver", "disassembler")
    ]
    if not all(programs):
        return False
    for query in toolchain.get("queries", {}).values():
        # One package has the libraries for all processors.
        command = [w.replace("{compiler}", programs[0]) for w in query if w != "{processor_flags}"]
        if not shutil.which(command[0]):
            return False
        answer = Path(subprocess.run(command, capture_output=True, text=True).stdout.strip())
        if not (answer.is_absolute() and answer.exists()):
            return False
    return True


def to_run(asked: set[str], toolchains: set[str]) -> Iterator[str]:
    for name, platform in read_platforms().items():
        names = {name, "all", *platform.get("aliases", ())}
        if names & asked if asked else platform.get("default", True):
            listed = platform.get("toolchains", {})
            for choice in toolchains & listed.keys() or list(listed)[:1]:
                if not is_complete(listed[choice]):
                    yield from listed[choice].get("packages", ())


def words(text: str) -> set[str]:
    return set(text.lower().replace(",", " ").split())


def bundled_base(word: str, folder: Path = Path()) -> str:
    """A user's device needs the tools of the one it extends. aeadbench explains a wrong file."""
    with contextlib.suppress(OSError, ValueError, KeyError, RuntimeError):
        if "/" in word or word.lower().endswith(".toml"):
            file = folder / Path(word).expanduser()
            return bundled_base(str(read(file)["extends"]), file.parent)
    return word.lower()


def platforms(text: str) -> set[str]:
    return {bundled_base(word.strip()) for word in text.split(",") if word.strip()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="setup.sh")
    parser.add_argument("--platform", type=platforms, default=set())
    parser.add_argument("--toolchain", type=words, default=set())
    parser.add_argument("--to-build", action="store_true")
    options = parser.parse_args()
    packages = to_build() if options.to_build else to_run(options.platform, options.toolchain)
    print(*dict.fromkeys(packages))


if __name__ == "__main__":
    main()
