"""Play a run's chunks on a pool of threads. The main thread only waits, so it always hears Ctrl-C."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator, Sequence

from simulate.engine.run.match import Match
from simulate.engine.run.worker import Played, Worker

Progress = Callable[[int], None]
Consume = Callable[[range, Played], None]

LARGEST_CHUNK = 25_000
SMALLEST_CHUNK = 250
SLOW_CHUNK = 100  # where a seat looks ahead
FEWEST_CHUNKS = 8
SLICE_SECONDS = 0.1
GRACE_SECONDS = 1.0


def chunk_size(games: int, is_slow: bool = False) -> int:
    least, most = (1, SLOW_CHUNK) if is_slow else (SMALLEST_CHUNK, LARGEST_CHUNK)
    return max(least, min(most, -(-games // FEWEST_CHUNKS)))


def chunks_of(stretches: Sequence[range], size: int) -> Iterator[range]:
    return (games[start : start + size] for games in stretches for start in range(0, len(games), size))


class Pool:
    """Plays `stretches` of games, which rise. `consume` runs on the thread that played the chunk, before its columns
    are used again."""

    def __init__(
        self, match: Match, stretches: Sequence[range], details: Sequence[str], consume: Consume, size: int = 0
    ) -> None:
        self.match, self.details, self.consume = match, details, consume
        self.games, self.end = sum(map(len, stretches)), stretches[-1].stop
        self.size = min(self.games, size or chunk_size(self.games, bool(match.lookahead)))
        self.chunks = chunks_of(stretches, self.size)
        self.stretches, self.lock = len(stretches), threading.Lock()
        self.played = 0
        self.playing: dict[threading.Thread, int] = {}
        # Chunks before a failed one are finished, so the failure reported is the run's first, however many threads.
        self.stop_from = self.end
        self.failure: BaseException | None = None

    def run(self, jobs: int, progress: Progress | None = None) -> None:
        count = min(jobs, max(-(-self.games // self.size), self.stretches))
        threads = [threading.Thread(target=self.work, daemon=True) for _ in range(count)]
        self.playing, self.match.line_up.is_interrupted = dict.fromkeys(threads, -1), False
        try:
            for thread in threads:
                thread.start()
            while busy := [thread for thread, start in list(self.playing.items()) if start < self.stop_from]:
                self.wait_for(busy[0])
                if progress:
                    progress(self.played)
        finally:
            self.stop_from = -1
            self.halt(threads)
        if self.failure:
            raise self.failure
        self.match.after_playing()
        if progress:
            progress(self.games)

    def wait_for(self, thread: threading.Thread) -> None:
        thread.join(SLICE_SECONDS)

    def halt(self, threads: Sequence[threading.Thread]) -> None:
        """A thread that outlasts the grace period is in a bot's endless loop, compiled or not."""
        deadline = time.monotonic() + GRACE_SECONDS
        self.match.line_up.is_interrupted = any(
            thread.is_alive() and self.playing[thread] < self.end for thread in threads
        )
        stuck = [thread for thread in threads if outlives(thread, deadline)]
        if stuck:
            self.match.set_interrupted(True)
            for thread in stuck:
                interrupt = ctypes.py_object(KeyboardInterrupt)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), interrupt)
            if not any(outlives(thread, deadline + GRACE_SECONDS) for thread in stuck):
                self.match.set_interrupted(False)

    def work(self) -> None:
        me, start = threading.current_thread(), 0
        try:
            worker = Worker(self.match, self.size, self.details)
            while True:
                with self.lock:
                    chunk = next(self.chunks, range(self.end, self.end))
                    start = self.playing[me] = chunk.start
                if start >= self.stop_from:
                    return
                self.play_chunk(worker, chunk)
        except BaseException as error:
            with self.lock:
                if start < self.stop_from:
                    self.stop_from, self.failure = start, error
        finally:
            self.playing[me] = self.end

    def play_chunk(self, worker: Worker, chunk: range) -> None:
        """In slices of about a tenth of a second, for the progress bar and to stop soon when told to."""
        worker.start_chunk(chunk.start)
        first, count = chunk.start, 1
        while first < chunk.stop:
            if chunk.start >= self.stop_from:
                return
            count, began = min(count, chunk.stop - first), time.perf_counter()
            worker.play(first, count)
            first += count
            with self.lock:
                self.played += count
            count = int(count * min(16, SLICE_SECONDS / (time.perf_counter() - began + 1e-9))) + 1
        self.consume(chunk, worker.played())


def outlives(thread: threading.Thread, deadline: float) -> bool:
    if thread.is_alive():
        thread.join(max(0, deadline - time.monotonic()))
    return thread.is_alive()
