#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Runs the speed benchmarks. Each prints its figures beside its targets; keep the computer idle.
set -euo pipefail
cd "$(dirname "$0")/.."

# A missed target fails the whole, but only after the others have had their turn.
status=0
for benchmark in benchmarks/{engine_*,*_speed,report_scaling,timing_cost,mutants}.py; do
    echo "== $benchmark"
    .venv/bin/python "$benchmark" || status=1
done
exit "$status"
