# SPDX-License-Identifier: GPL-3.0-or-later
"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TimeElapsedColumn
from rich.progress import Progress as Bar

_LINES_IN_A_LOG = 10


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        last_step = -1

        def log(done: int, total: int) -> None:
            nonlocal last_step
            if (step := done * _LINES_IN_A_LOG // max(total, 1)) != last_step:
                last_step = step
                click.echo(f"{what}: {done}/{total}", err=True)

        yield log
        return

    # No refresh thread: workers are forked while the bar is up.
    bar = Bar(
        *(what, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    with bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
