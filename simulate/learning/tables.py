"""Tables at which self-taught bots play: a match whose games are shared out among threads, and counted."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from simulate.engine.jit.units import Build
from simulate.engine.primitives import clear
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.worker import Worker
from simulate.framework.trained.kernel.records import Workspace
from simulate.learning.budget import Cost, cost_of

T = TypeVar("T")

MOST_AT_ONCE = 2048  # games
WAIT_SECONDS = 0.2  # on Windows an endless wait does not hear Ctrl-C


class Table:
    """At least one of its entries is self-taught."""

    def __init__(self, plan: Plan, build: Build, observed: bool = False) -> None:
        self.plan, self.match, self.idle = plan, Match(plan, build, observed=observed), SimpleQueue[Worker]()
        self.most_at_once = MOST_AT_ONCE // (16 if observed else 1)

    @contextmanager
    def worker(self, margin_weight: float = 0.0) -> Iterator[tuple[Worker, Workspace]]:
        try:
            worker = self.idle.get_nowait()
        except Empty:
            worker = Worker(self.match, self.most_at_once)
        desk: Any = worker.workspace
        space, experience = desk.space, desk.space.experience
        worker.engine.trained.after_game = desk.unit.addresses[2]
        worker.fill_scoring(space.scoring, self.match, 1 + self.match.tables["seats"].place_of("won"), margin_weight)
        clear(experience)
        space.work, experience.payoff_spread = 0, 1.0
        yield worker, space
        self.idle.put(worker)

    def play(self, worker: Worker, games: range, consume: Callable[[range], None] = lambda games: None) -> Cost:
        for start in range(0, len(games), self.most_at_once):
            part = games[start : start + self.most_at_once]
            worker.start_chunk(part.start)
            worker.play(part.start, len(part))
            consume(part)
        desk: Any = worker.workspace
        return cost_of(len(games), desk.space.experience.turns, desk.space.work)


class Threads(ThreadPoolExecutor):
    """What they return does not depend on how many there are."""

    def run(self, tasks: Iterable[Callable[[], T]], table: Table) -> list[T]:
        futures = [self.submit(task) for task in tasks]
        try:
            while wait(futures, WAIT_SECONDS).not_done:
                pass
        except KeyboardInterrupt:
            table.match.set_interrupted(True)  # users' code may be in an endless loop
            wait([future for future in futures if not future.cancel()])
            table.match.set_interrupted(False)
            raise
        return [future.result() for future in futures]


def shares_of(games: range, count: int) -> list[range]:
    return [games[len(games) * part // count : len(games) * (part + 1) // count] for part in range(count)]
