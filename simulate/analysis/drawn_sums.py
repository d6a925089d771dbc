"""The sum of a few games' figures, drawn at random from many: its exact distribution, and the test that rests on it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import fft

from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.store.chunks import Values

STEPS_A_DEVIATION, MOST_STEPS = 8, 256


class Stratum(NamedTuple):
    """One figure in games of one kind, such as a table size."""

    recorded: Values
    simulated: Values


def in_steps(pools: Sequence[Values]) -> tuple[list[Values], float]:
    """Each as whole steps above its least value, and the length of a step."""
    reach = max(float(np.ptp(pool)) for pool in pools)
    if not reach > 1e-9:
        return [np.zeros(len(pool), int) for pool in pools], 0.0
    step = reach / min(math.ceil(STEPS_A_DEVIATION * reach / max(pool.std() for pool in pools)), MOST_STEPS)
    steps = [np.rint((pool - pool.min()) / step).astype(int) for pool in pools]
    common = int(np.gcd.reduce(np.concatenate(steps)))
    return [each // common for each in steps], step * common


def chances_of_sums(pools: Sequence[Values], draws: Sequence[int]) -> Values:
    """Of 0, 1, 2... when so many whole numbers are drawn from each pool, with replacement."""
    most = sum(int(pool.max()) * count for pool, count in zip(pools, draws, strict=True))
    length = fft.next_fast_len(most + 1, real=True)
    spectra = [fft.rfft(np.bincount(pool) / len(pool), length) ** n for pool, n in zip(pools, draws, strict=True)]
    return np.asarray(fft.irfft(np.prod(spectra, axis=0), length)[: most + 1].clip(0))


def tails(strata: Sequence[Stratum]) -> tuple[float, float]:
    """The chances of a sum as low as the recorded one, and as high, if both kinds of game come from one source.

    The recorded games join the pool, as in a permutation test. That allows for the luck of the simulated ones."""
    pools, draws = in_steps(list(map(np.concatenate, strata)))[0], [len(each.recorded) for each in strata]
    chances, found = chances_of_sums(pools, draws), sum(pool[:n].sum() for pool, n in zip(pools, draws, strict=True))
    return float(chances[: found + 1].sum()), float(chances[found:].sum())


def usual_mean(strata: Sequence[Stratum]) -> Estimate:
    """The simulated mean, and the range in which that of as many games as were recorded falls 19 times in 20."""
    (pools, step), draws = in_steps([each.simulated for each in strata]), [len(each.recorded) for each in strata]
    chances = chances_of_sums(pools, draws)
    mean = float(np.average([each.simulated.mean() for each in strata], weights=draws))
    ends = np.searchsorted(chances.cumsum(), [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    low, high = mean + (ends - chances @ np.arange(len(chances))) * step / sum(draws)
    return Estimate(mean, min(low, mean), max(high, mean))
