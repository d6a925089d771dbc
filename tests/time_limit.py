"""Calls in another process, so that an endless game fails a test instead of hanging the suite."""

import multiprocessing
from contextlib import contextmanager

from hypothesis import Phase

PATIENCE = 20  # seconds for a call that should take about one
# Without shrinking, which would wait that long for each smaller hang.
UNSHRUNK = [Phase.explicit, Phase.generate]


@contextmanager
def time_limited(warm_up):
    """Gives `call(function, *arguments)`. `warm_up` runs first in each new process, with no limit, to compile."""
    pools = []

    def call(function, *arguments):
        if not pools:
            pools.append(multiprocessing.get_context("spawn").Pool(1))
            pools[0].apply(warm_up)
        try:
            return pools[0].apply_async(function, arguments).get(PATIENCE)
        except multiprocessing.TimeoutError:
            pools.pop().terminate()
            raise AssertionError("a game does not end") from None

    try:
        yield call
    finally:
        for pool in pools:
            pool.close()
            pool.join()
