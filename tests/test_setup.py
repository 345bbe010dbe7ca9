# SPDX-License-Identifier: GPL-3.0-or-later
"""scripts/setup.sh on systems that are not Debian 12, played by stand-ins for apt and Python."""

import shlex
import shutil
import subprocess
import sys

import pytest

from support import ROOT

# Of what Ubuntu 22.04 has, the packages that these tests come to.
JAMMY = "python3.11 python3.11-venv ca-certificates clang-14 clang-15 lld-14 lld-15 llvm-14 llvm-15"
JAMMY += " gcc libc6-dev cmake make libsimavr-dev libelf-dev gcc-avr binutils-avr avr-libc"
# This Python's virtual environment holds a Python that does nothing.
NEW_PYTHON = f"""#!/bin/sh
if [ "$2" != venv ]; then exec {shlex.quote(sys.executable)} "$@"; fi
mkdir -p .venv/bin && cp "$PATH/true" .venv/bin/python && echo "venv by ${{0##*/}}" >> log
"""
STAND_INS = {
    # Python 3.10 fails the test of its version.
    "python3": "exit 1",
    "sudo": 'exec "$@"',
    "dpkg-query": "exit 1",
    "apt-cache": 'case " $OFFERED " in *" $2 "*) echo "  Candidate: 1.0";; esac',
    "apt-get": """case "$*" in *install*) echo "$*" >> log;; esac
case "$*" in *python3.11-venv*) cp new-python "$PATH/python3.11";; esac""",
}


@pytest.fixture
def set_up(tmp_path):
    for name in ("scripts", "platforms", "core/sim"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "requirements.lock", "CMakeLists.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (programs := tmp_path / "bin").mkdir()
    for name in ("bash", "cat", "cksum", "cp", "dirname", "env", "grep", "mkdir", "rm", "true"):
        (programs / name).symlink_to(shutil.which(name))
    scripts = {programs / name: f"#!/bin/sh\n{text}\n" for name, text in STAND_INS.items()}
    for file, text in (scripts | {tmp_path / "new-python": NEW_PYTHON}).items():
        file.write_text(text)
        file.chmod(0o755)

    def run(offered, *arguments):
        (log := tmp_path / "log").touch()
        done = subprocess.run(
            [tmp_path / "scripts/setup.sh", *arguments],
            env={"PATH": str(programs), "OFFERED": offered},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stderr, log.read_text()

    return run


def test_on_ubuntu_22_04_it_takes_python_3_11_and_the_newest_clang(set_up):
    code, said, log = set_up(JAMMY, "--platform=msp")
    assert code == 0, said
    assert "clang-15 lld-15 llvm-15\n" in log
    assert "venv by python3.11" in log
    assert "figures differ" in said


@pytest.mark.parametrize(
    ("offered", "arguments", "lacking"),
    [("ca-certificates", [], "python3.11 python3.11-venv"), (JAMMY, ["--test"], "clang-19")],
)
def test_without_a_package_it_installs_nothing_and_gives_the_remedy(
    set_up, offered, arguments, lacking
):
    code, said, log = set_up(offered, *arguments)
    assert (code, log) == (2, "")
    assert lacking in said.partition("does not offer")[2]
    assert "Dockerfile" in said


def test_a_device_file_gets_the_compiler_of_its_base(set_up, tmp_path):
    (tmp_path / "My Board.toml").write_text('extends = "uno"\n', "utf-8-sig")
    code, said, log = set_up(JAMMY, "--platform=./My Board.toml")
    assert code == 0, said
    assert ("gcc-avr" in log, "clang" in log) == (True, False)
