"""Notices and the progress bar, both on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn


def notify(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress_bar(games: int, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the number of games played so far."""
    count = TextColumn("{task.completed:,.0f} of {task.total:,.0f} games")
    columns = BarColumn(), count, TimeRemainingColumn(elapsed_when_finished=True)
    console = Console(stderr=True, quiet=not shown)
    with Progress(*columns, console=console, auto_refresh=False, redirect_stdout=False, disable=not shown) as bar:
        task = bar.add_task("", total=games)
        yield lambda played: bar.update(task, completed=played, refresh=True)
