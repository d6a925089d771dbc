"""Chunks of games on a Dask cluster, for a run or a study: the connection, and the tasks that are under way."""

import logging
import pickle
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count, islice
from queue import Empty, SimpleQueue
from typing import Any

from simulate.engine.run.match import Plan
from simulate.engine.run.runner import LARGEST_CHUNK, SLOW_CHUNK, Progress
from simulate.errors import GameError, InputError, SimulateError
from simulate.playing.cluster_tasks import CODE_HASH, OTHER_CODE, Encode, Order
from simulate.playing.packed_plans import MOST_PARTS, Packer
from simulate.report.progress import notify

CONNECT_SECONDS = 10
COUNT_SECONDS = 1.0  # between counts of the workers' threads
TASKS_PER_THREAD = 3
FEWEST_FAST, FEWEST_SLOW = 500, 25  # games in a task, below which sending it takes longer than playing it
LOST = "scheduler-connection-lost"
CAUSES = {LOST: "the scheduler at {} was lost", "scheduler-restart": "the cluster at {} was restarted"}


class ClusterError(SimulateError):
    """Nothing is wrong with the games, so they can be taken up again."""


def task_function() -> Callable[..., Any]:
    """An inner function travels whole. One sent by name would kill each worker that cannot import it."""

    def play(*arguments: Any) -> Any:
        from simulate.playing.cluster_tasks import play_chunk

        return play_chunk(*arguments)

    return play


class Cluster:
    """For one command."""

    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address, self.command, self.packer = client, address, uuid.uuid4().hex, Packer()
        self.names = (f"simulate-{self.command}-{number}" for number in count())
        self.held = lru_cache(4 * MOST_PARTS)(self._hold)
        self._threads, self._counted_at = 0, -COUNT_SECONDS

    def _hold(self, part: bytes) -> Any:
        """As a task's result, which Dask copies to each worker once, and makes again if they are all lost."""
        return self.client.submit(bytes, part, key=next(self.names))

    @contextmanager
    def talking(self) -> Iterator[None]:
        """Around all that reaches the scheduler."""
        try:
            yield
        except CancelledError as error:
            reason = getattr(error, "reason", LOST)
            cause = CAUSES.get(reason, f"the scheduler at {{}} cancelled the games ({reason})")
            raise ClusterError(cause.format(self.address)) from None
        except Exception as error:
            if isinstance(error, OSError) or self.client.status != "running":
                raise ClusterError(CAUSES[LOST].format(self.address)) from None
            raise

    def threads(self) -> int:
        if time.monotonic() - self._counted_at >= COUNT_SECONDS:
            with self.talking():
                self._threads, self._counted_at = sum(self.client.nthreads().values()), time.monotonic()
        return self._threads

    def share_of(self, plan: Plan, games: int) -> int:
        """The size of chunk that spreads a batch over all threads, in few tasks: a study waits for each batch."""
        each = -(-games // max(self.threads(), 1))
        if any(entry.lookahead for entry in plan.contestants):
            return min(-(-each // TASKS_PER_THREAD), SLOW_CHUNK)
        is_slow = any(entry.trained or not entry.strategy.compiled for entry in plan.contestants)
        return min(max(each, FEWEST_SLOW if is_slow else FEWEST_FAST), LARGEST_CHUNK)

    def play(
        self,
        plan: Plan,
        chunks: Iterator[range],
        details: Sequence[str],
        encode: Encode,
        keep: Callable[[range, Any], None],
        progress: Progress | None,
        observed: bool = False,
    ) -> None:
        """`keep` gets what `encode` made of a chunk on its worker. Only a few chunks for each thread are under way, so
        memory stays bounded. Dask replays a lost worker's."""
        packed, parts = self.packer.pack(plan, observed)
        order = pickle.dumps(Order(self.command, packed, list(parts), details, encode))
        under_way, finished, played = dict[Any, range](), SimpleQueue[Any](), 0
        failure: GameError | None = None
        while True:
            room = 0 if failure else TASKS_PER_THREAD * max(self.threads(), 1) - len(under_way)
            for games in islice(chunks, max(room, 0)):
                with self.talking():
                    arguments = CODE_HASH, order, games.start, len(games), *map(self.held, parts.values())
                    task = self.client.submit(task_function(), *arguments, key=next(self.names))
                    task.add_done_callback(finished.put)
                under_way[task] = games
            if not under_way:
                break
            if (task := self.next_in(finished)) not in under_way:
                continue
            games = under_way.pop(task)
            try:
                result = self.result_of(task, games)
            except GameError as error:
                # Earlier chunks are waited for, so the failure reported is the first, as on one machine.
                failure, under_way = error, {task: own for task, own in under_way.items() if own.start < games.start}
                continue
            keep(games, result)
            if progress:
                progress(played := played + len(games))
        if failure:
            raise failure

    def next_in(self, finished: SimpleQueue[Any]) -> Any:
        has_workers = True
        while True:
            with suppress(Empty):
                return finished.get(timeout=COUNT_SECONDS)
            had_workers, has_workers = has_workers, bool(self.threads())
            if had_workers and not has_workers:
                notify("The scheduler has no workers; waiting for one.")

    def result_of(self, task: Any, games: range) -> Any:
        from distributed import KilledWorker

        with self.talking():
            if task.status != "error":
                return task.result()
            error = task.exception()
        if isinstance(error, SimulateError):
            raise error
        if isinstance(error, KilledWorker):
            raise ClusterError(f"games {games[0]} to {games[-1]} killed several workers in turn")
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise ClusterError(f"{OTHER_CODE} ({cause})" if isinstance(error, ImportError) else f"on a worker, {cause}")


@contextmanager
def quiet_dask() -> Iterator[None]:
    """It logs tracebacks of what we report in a sentence."""
    loggers = map(logging.getLogger, ("distributed", "distributed.client"))
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host
    except ImportError:
        raise InputError(
            '--scheduler needs Dask: install this project with its extra, as pip install ".[dask]"'
        ) from None
    try:
        get_address_host(address)  # a client that cannot read it would hang as Python exits
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TimeoutError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with quiet_dask(), client:
        yield Cluster(client, address)
