#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Installs what is missing, and nothing else: Debian packages, then aeadbench in .venv.
#
#   scripts/setup.sh [--platform=LIST] [--toolchain=LIST] [--test]
set -euo pipefail
cd "$(dirname "$0")/.."

TEST_PACKAGES=(
    git g++ clang-19 lld-19 llvm-19 clang-format-19 shellcheck mspdebug gdb-avr gdb-multiarch
    texlive-latex-base texlive-latex-recommended poppler-utils libreoffice-calc chromium
    gcc-riscv64-unknown-elf binutils-riscv64-unknown-elf picolibc-riscv64-unknown-elf
)

say() { echo "setup: $*" >&2; }
has() { command -v "$1" >/dev/null; }
is_debian() { has apt-get && has dpkg-query; }
is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; }

install_packages() {
    local missing=() package as_root=()
    for package in "$@"; do
        if ! is_debian || ! is_installed "$package"; then missing+=("$package"); fi
    done
    ((${#missing[@]})) || return 0
    if ! is_debian; then
        say "this system has no apt. Install its counterparts of these Debian packages, or use the"
        say "Dockerfile: ${missing[*]}"
        exit 2
    fi
    if ((EUID != 0)); then
        if ! has sudo; then
            say "there is no sudo. Run this as root, then try again: apt-get install ${missing[*]}"
            exit 2
        fi
        as_root=(sudo)
    fi
    say "installing with apt: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
        -o DPkg::Lock::Timeout=600)
    # One broken third-party source must not stop an installation from the others.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

has_python() {
    python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

# All that the installed package is built from. Python files and ciphers are read in place.
fingerprint() {
    {
        pwd
        cat pyproject.toml requirements.lock CMakeLists.txt core/sim/* platforms/*/engine/*
    } | cksum
}

install_aeadbench() {
    local extra=$1 stamp wanted
    wanted=$(fingerprint)
    for stamp in .venv/installed{"$extra",dev}; do
        if [[ -f $stamp && $(<"$stamp") == "$wanted" ]]; then return; fi
    done
    # The packages for the simulators are needed only to build them.
    local packages
    packages=$("$python" scripts/missing_packages.py --to-build)
    # shellcheck disable=SC2086 # a list of names
    install_packages $packages
    say "installing aeadbench and its Python libraries in .venv"
    rm -f .venv/installed .venv/installeddev
    # A virtual environment does not survive being moved.
    if ! grep -qsF "$PWD/.venv" .venv/bin/activate || ! .venv/bin/python -m pip -V >/dev/null; then
        python3 -m venv --clear .venv
    fi
    local pip=(.venv/bin/python -m pip install -q --disable-pip-version-check -c requirements.lock)
    "${pip[@]}" cffi scikit-build-core >&2
    "${pip[@]}" --no-build-isolation -e ".${extra:+[$extra]}" >&2
    echo "$wanted" >".venv/installed$extra"
}

# Two runs of make must not install at once.
if has flock; then
    exec 9<scripts/setup.sh
    flock 9
fi

extra="" choices=()
for argument in "$@"; do
    if [[ $argument == --test ]]; then extra=dev; else choices+=("$argument"); fi
done

python=.venv/bin/python
if [[ ! -x $python ]]; then
    python=python3
    has_python || install_packages python3 python3-venv ca-certificates
    has_python || { say "aeadbench needs python3 to be version 3.11 or later" && exit 2; }
fi

packages=$("$python" -I -S scripts/missing_packages.py ${choices[@]+"${choices[@]}"})
# shellcheck disable=SC2086 # a list of names
install_packages $packages
if [[ -n $extra ]]; then
    if is_debian; then
        install_packages "${TEST_PACKAGES[@]}"
    else
        say "the tests need this system's counterparts of: ${TEST_PACKAGES[*]}"
    fi
fi
install_aeadbench "$extra"
