#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Regenerates the package's reference results, reports/reference and the tables in the docs.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH="$PWD/.venv/bin:$PATH"

python scripts/measure_reference.py "$@"

for table in scripts/*_table.py; do
    python "$table"
done
