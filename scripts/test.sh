#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# The linters, then the test suite. `make test` installs what they need.
#
#   scripts/test.sh [--quick] [ARGUMENTS OF PYTEST]
set -euo pipefail
cd "$(dirname "$0")/.."
PATH="$PWD/.venv/bin:$PATH"

# What `make quick` runs: the tests most likely to catch a wrong figure or verdict, for their time.
QUICK_TESTS=(
    tests/avr/test_avr_timing.py
    tests/msp430/test_msp430_timing.py
    tests/cortex_m3/test_m3_{kernels,timing,flash}.py
    tests/pipeline/test_{metrics,readers,verification}.py
    tests/reports/test_{compare,ranking}.py
    tests/test_{docs,formats}.py
    'tests/test_reference.py::test_the_reference_results_are_current[hash-'{avr,msp430,cortex-m3}']'
)
if [[ ${1-} == --quick ]]; then set -- "${QUICK_TESTS[@]}" "${@:2}"; fi

ruff check .
ruff format --check .
mypy
lint-imports --no-cache
tsc -p core/aeadbench/export/page/scripts
shellcheck scripts/*.sh .ci/run
find aead ciphers core platforms tests benchmarks -name '*.[ch]' -print0 |
    xargs -0 clang-format-19 --dry-run --Werror

# The engines are compiled with warnings as errors in tests/test_installation.py, and the ciphers
# and runtimes in tests/ciphers.
pytest -n auto --dist worksteal "$@"
