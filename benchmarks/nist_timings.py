# SPDX-License-Identifier: GPL-3.0-or-later
"""Compare results with NIST's timings of the same code on an Arduino Uno and an Arduino Due."""

import argparse
import csv
import statistics
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tabulate import tabulate

from aeadbench.api import Results, Row, read_results

BOARDS = {
    "avr": "uno",
    "atmega328p": "uno",
    "due": "dueUSB",
    "cortex-m0plus": "mkrzero",
    "cortex-m4": "nano33ble",
}
# The others were timed in microseconds.
TIMED_IN_CYCLES = {"mkrzero", "nano33ble"}


def ratios(results: Results, folder: Path) -> Iterator[tuple[Row, float]]:
    """Our time to encrypt over NIST's, for each build and scenario that both have."""
    for platform in (p for p in results.platforms if p.name in BOARDS):
        board = BOARDS[platform.name]
        cycles_per_unit = 1 if board in TIMED_IN_CYCLES else platform.clock_hz / 1e6
        with (folder / f"{board}-aead-summary.csv").open() as file:
            theirs = {
                (line["variant"], line["implementation"], line["config"]): line
                for line in csv.DictReader(file)
            }
        for row in results.results:
            line = theirs.get(
                (row.cipher, row.implementation, row.options.split()[0][1:].lower()), {}
            )
            time = line.get(f"enc({row.scenario})", "")
            if row.platform == platform.name and row.cycles and time.isdigit():
                yield row, (row.cycles.encrypt or 0) / cycles_per_unit / int(time)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmarks", type=Path, help="that folder of NIST's repository")
    parser.add_argument("results", type=Path, nargs="+", help="of a run with -s 0:128")
    parser.add_argument("--each", action="store_true", help="also list each build")
    arguments = parser.parse_args()
    groups: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    for file in arguments.results:
        for row, ratio in ratios(read_results(file), arguments.benchmarks):
            language = "assembly" if row.language == "assembly" else "c"
            groups[row.platform, language].append((ratio, f"{row.cipher}/{row.implementation}"))
    table = []
    for key, group in sorted(groups.items()):
        values = [ratio for ratio, _ in group]
        quartiles = statistics.quantiles(values) if len(values) > 1 else values * 3
        table.append([*key, len(values), min(values), *quartiles, max(values)])
        for ratio, name in sorted(group) if arguments.each else ():
            print(*key, f"{ratio:.3f}", name)
    headings = ["platform", "language", "builds", "least", "25%", "median", "75%", "most"]
    print(tabulate(table, headings, floatfmt=".3f"))


if __name__ == "__main__":
    main()
