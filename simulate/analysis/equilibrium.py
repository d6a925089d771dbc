"""Bots as the moves of a symmetric game: who gains against whom, and the mix against which nobody gains."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulate.analysis.intervals import CONFIDENCE, Estimate, normal

Values = NDArray[Any]
Mix = tuple[int, ...]  # the bots at one table, in rising order

REDRAWS = 200
REPLICATOR_STEPS = 3000
SETTLED = 1e-5  # the gain at which a mix counts as an equilibrium


def mixes(bots: int, seats: int) -> list[Mix]:
    return list(combinations_with_replacement(range(bots), seats))


class Lead(NamedTuple):
    """By how much one bot's win rate exceeds another's at one table."""

    mix: Mix
    bot: int
    other: int
    value: float
    variance: float


class Payoffs:
    """Each bot's win rate against each set of rivals. `wins` holds, by mix, the mean win rate of each bot's seats and
    the covariance of those means."""

    def __init__(
        self, bots: int, seats: int, wins: Mapping[Mix, tuple[Values, Values]], are_shares: bool = True
    ) -> None:
        self.bots, self.wins, self.bounds = bots, wins, (0, 1) if are_shares else (-math.inf, math.inf)
        rivals = mixes(bots, seats - 1)
        self.counts = np.array([np.bincount(np.array(mix, int), minlength=bots) for mix in rivals])
        self.orders = np.array([math.factorial(seats - 1) / math.prod(map(math.factorial, n)) for n in self.counts])
        numbers = {mix: number for number, mix in enumerate(wins)}
        self.mix_of = np.array([[numbers[tuple(sorted((bot, *mix)))] for mix in rivals] for bot in range(bots)])
        self.means = np.array([mean for mean, _ in wins.values()])
        self.scale = 1.0 if are_shares else float(np.ptp(self.table(self.means))) or 1.0  # for the solver
        self.covariances = np.array([covariance for _, covariance in wins.values()])

    def table(self, means: Values) -> Values:
        return np.array(means[self.mix_of, np.arange(self.bots)[:, None]])

    def chances(self, field: Values) -> Values:
        """Of each set of rivals, when each is drawn from the field."""
        return np.array(self.orders * np.prod(field**self.counts, axis=1))

    def against(self, field: Values, confidence: float = CONFIDENCE) -> list[Estimate]:
        chances, own = self.chances(field), np.einsum("mii->mi", self.covariances)
        rates = zip(self.table(self.means) @ chances, self.table(own) @ chances**2, strict=True)
        return [normal(float(rate), float(variance), confidence).within(*self.bounds) for rate, variance in rates]

    def leads(self, has_one_win: bool) -> Iterator[Lead]:
        """Over each other bot at the table; or, unless all compete for one win, over the other in its own place."""
        for mix, (means, covariance) in self.wins.items():
            for bot, other in permutations(range(self.bots), 2):
                if bot in mix and not has_one_win:
                    place = mix.index(bot)
                    theirs, their_covariance = self.wins[tuple(sorted((*mix[:place], other, *mix[place + 1 :])))]
                    variance = covariance[bot, bot] + their_covariance[other, other]
                    yield Lead(mix, bot, other, means[bot] - theirs[other], variance)
                elif bot in mix and other in mix:
                    variance = covariance[bot, bot] + covariance[other, other] - 2 * covariance[bot, other]
                    yield Lead(mix, bot, other, means[bot] - means[other], max(variance, 0))

    def gains(self, table: Values, field: Values) -> Values:
        rates = table @ self.chances(field) / self.scale
        return np.array(rates - rates @ field)

    def settle(self, table: Values, start: Values) -> Values:
        from scipy.optimize import minimize  # it is slow to import, and a plain run does without it

        def regret(field: Values) -> float:
            return 1e4 * float(np.sum(np.maximum(self.gains(table, field), 0) ** 2))

        whole: Any = {"type": "eq", "fun": lambda field: field.sum() - 1}
        found = minimize(regret, start, method="SLSQP", bounds=[(0, 1)] * self.bots, constraints=whole, tol=1e-12)
        field = np.clip(found.x, 0, 1)
        return np.array(field / field.sum())

    def drift(self, table: Values) -> Values:
        """Where an even field goes, on average, when bots multiply as they win."""
        field, total = np.full(self.bots, 1 / self.bots), np.zeros(self.bots)
        for step in range(REPLICATOR_STEPS):
            field = field * np.exp(self.gains(table, field))
            field /= field.sum()
            if step >= REPLICATOR_STEPS // 2:
                total += field
        return np.array(total / total.sum())

    def solve(self, table: Values, first_guess: Values) -> Values:
        """There may be several; this prefers the one near the first guess."""
        best = first_guess
        for start in (first_guess, np.full(self.bots, 1 / self.bots), *np.eye(self.bots)):
            field = self.settle(table, start)
            best = field if self.gains(table, field).max() <= self.gains(table, best).max() else best
            if self.gains(table, best).max() < SETTLED:
                break
        return best

    def equilibrium(self, seed: int) -> tuple[list[Estimate], float]:
        """Each bot's share, with an interval from redrawing the win rates; and the most that any bot still gains."""
        table, generator = self.table(self.means), np.random.default_rng(seed)
        field = self.solve(table, self.drift(table))
        sizes, axes = np.linalg.eigh(self.covariances)
        roots = axes * np.sqrt(np.maximum(sizes, 0))[:, None, :]
        noises = np.einsum("mij,rmj->rmi", roots, generator.standard_normal((REDRAWS, *self.means.shape)))
        redrawn = [self.solve(self.table(self.means + noise), field) for noise in noises]
        lows, highs = np.quantile(redrawn, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)
        bounds = np.round([field, np.minimum(lows, field), np.maximum(highs, field)], 4).T.tolist()
        return [Estimate(*row) for row in bounds], max(float(self.gains(table, field).max()), 0.0)


def cycle_in(beats: NDArray[np.bool_]) -> list[int]:
    """Bots of which each beats the next, and the last the first. Empty if there are none."""
    from scipy.sparse.csgraph import connected_components

    _, parts = connected_components(beats.astype(int), connection="strong")
    part, size = Counter(parts.tolist()).most_common(1)[0]
    if size < 3:
        return []
    path = [int(np.flatnonzero(parts == part)[0])]
    while (following := int(np.flatnonzero(beats[path[-1]] & (parts == part))[0])) not in path:
        path.append(following)
    return path[path.index(following) :]
