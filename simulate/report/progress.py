"""Notices and the progress bar, both on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn


def notify(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Bar:
    def __init__(self, progress: Progress, games: int | None) -> None:
        promised = f" of {games:,}" if games else ""  # an estimate that comes later is not shown
        self.progress, self.task, self.played = progress, progress.add_task("", total=games, of=promised), 0

    def expect(self, games: int | None) -> None:
        """In all, as far as is known by now."""
        self.progress.update(self.task, total=games)

    def say(self, doing: str) -> None:
        is_new = doing != self.progress.tasks[0].description
        self.progress.update(self.task, description=doing, refresh=is_new)

    def follower(self) -> Callable[[int], None]:
        """A function that takes how many more games have been played since this call."""
        before = self.played

        def follow(games: int) -> None:
            self.played = before + games
            self.progress.update(self.task, completed=self.played, refresh=True)

        return follow


@contextmanager
def progress_bar(games: int | None, shown: bool) -> Iterator[Bar]:
    count, doing = (
        TextColumn("{task.completed:,.0f}{task.fields[of]} games"),
        TextColumn("{task.description}", markup=False),
    )
    columns = BarColumn(), count, TimeRemainingColumn(elapsed_when_finished=True), doing
    console = Console(stderr=True, quiet=not shown)
    with Progress(*columns, console=console, auto_refresh=False, redirect_stdout=False, disable=not shown) as progress:
        bar = Bar(progress, games)
        yield bar
        progress.update(bar.task, total=bar.played, completed=bar.played, description="")
