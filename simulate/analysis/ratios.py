"""Every rate and mean is a ratio of two sums over games. Keeping the game as the unit makes its interval right even
when several seats of one game count."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulate.analysis.intervals import CONFIDENCE, Estimate, normal, tango, wilson

Values = NDArray[Any]
NEGLIGIBLE = 1e-12


class Ratio(NamedTuple):
    """Sums over the games in which the group had rows: of each game's total, of its number of rows, and of products."""

    games: float
    total: float
    size: float
    squares: float
    cross: float
    size_squares: float

    @classmethod
    def of(cls, totals: Values, sizes: Values, repeats: Values) -> "Ratio":
        parts = (sizes > 0, totals, sizes, totals * totals, totals * sizes, sizes * sizes)
        return cls(*(float(repeats @ part) for part in parts))

    @property
    def value(self) -> float:
        return self.total / self.size

    @property
    def variance(self) -> float:
        """Of `value`."""
        scatter = self.squares - 2 * self.value * self.cross + self.value**2 * self.size_squares
        return scatter / self.size**2 if scatter > NEGLIGIBLE * self.squares else 0.0

    def mean(self, confidence: float = CONFIDENCE) -> Estimate:
        return normal(self.value, self.variance, confidence)

    def share(self, confidence: float = CONFIDENCE, scale: float = 1.0) -> Estimate:
        """Wilson's interval, on as many trials as would give this variance. `scale` times the value is at most 1."""
        share, variance = min(self.value * scale, 1.0), self.variance * scale**2
        binomial = share * (1 - share)
        trials = binomial / variance if variance and binomial > NEGLIGIBLE else self.games
        return Estimate(*(bound / scale for bound in wilson(share, trials, confidence)))

    def win_rate(self, confidence: float = CONFIDENCE) -> Estimate:
        """However many seats a group holds, it wins at most once a game."""
        return self.share(confidence, self.size / self.games)

    def frequency(self, games: int, rows: int) -> "Ratio":
        """The group's share of all `rows`, of which every game has as many."""
        each = rows / games
        return Ratio(games, self.size, rows, self.size_squares, self.size * each, games * each**2)


class Grouping:
    """Which rows belong together: those of one game and one group. Rows with a negative code belong nowhere."""

    def __init__(self, game: Values, games: int, codes: Values, labels: Sequence[Hashable]) -> None:
        """`codes` may have several layers, which puts each row in several groups."""
        self.games, self.labels, self.layers = games, labels, len(codes) if codes.ndim > 1 else 1
        groups = max(len(labels), 1)
        keys = (game * groups + codes).ravel()
        self.kept = None if codes.min(initial=0) >= 0 else np.flatnonzero(codes.ravel() >= 0)
        keys = keys if self.kept is None else keys[self.kept]
        if games * groups <= 2 * len(keys):
            self.cells, self.cell_of_row = np.arange(games * groups), keys
        else:
            self.cells, self.cell_of_row = np.unique(keys, return_inverse=True)
        self.group_of_cell = self.cells % groups
        self.sizes = np.bincount(self.cell_of_row, minlength=len(self.cells)).astype(float)

    def totals_and_sizes(self, values: Values) -> tuple[Values, Values]:
        """By cell. NaN is left out."""
        values = np.tile(values, self.layers) if self.layers > 1 else values
        values = values if self.kept is None else values[self.kept]
        if values.dtype.kind != "f" or not (missing := np.isnan(values)).any():
            return np.bincount(self.cell_of_row, values, len(self.cells)), self.sizes
        known = (np.where(missing, 0, values), ~missing)
        totals, sizes = (np.bincount(self.cell_of_row, part, len(self.cells)) for part in known)
        return totals, sizes

    def sums(self, values: Values) -> Values:
        """A row per group, with the fields of `Ratio`."""
        totals, sizes = self.totals_and_sizes(values)
        parts = (sizes > 0, totals, sizes, totals * totals, totals * sizes, sizes * sizes)
        if len(self.labels) == 1:
            return np.array([[part.sum() for part in parts]])
        return np.stack([np.bincount(self.group_of_cell, part, len(self.labels)) for part in parts], axis=1)

    def by_game(self, values: Values) -> dict[Hashable, Values]:
        """For each group, two rows with a column per game: its total and its number of rows."""
        dense = np.zeros((2, self.games * max(len(self.labels), 1)))
        dense[:, self.cells] = self.totals_and_sizes(values)
        return {label: dense[:, place :: len(self.labels)] for place, label in enumerate(self.labels)}


class Ratios:
    """One figure for each group, added up chunk by chunk."""

    def __init__(self) -> None:
        self._sums: dict[Hashable, Values] = {}

    def add(self, labels: Sequence[Hashable], sums: Values) -> None:
        for place in np.flatnonzero(sums[:, 0]).tolist():
            self._sums[labels[place]] = self._sums.get(labels[place], 0) + sums[place]

    def get(self, label: Hashable) -> Ratio | None:
        return Ratio(*self._sums[label].tolist()) if label in self._sums else None

    def by_group(self) -> dict[Any, Ratio]:
        """Those that have come up: numbers in rising order, and labels in the order met."""
        labels = list(self._sums)
        if all(isinstance(label, int) for label in labels):
            labels.sort()  # type: ignore[call-arg,unused-ignore]
        return {label: Ratio(*self._sums[label].tolist()) for label in labels}


class Pair:
    """Two ratios over the same games. What they share, such as the luck of a seed, drops out of their difference."""

    def __init__(self) -> None:
        self.sums, self.products, self.games = np.zeros(4), np.zeros((4, 4)), np.zeros(2)

    def add(self, first: Values, second: Values) -> None:
        """Each as `Grouping.by_game` gives it."""
        self.merge(self.sums_of(first, second))

    @staticmethod
    def sums_of(first: Values, second: Values) -> list[float]:
        """All that `add` takes from them, as plain numbers that a study can store."""
        both = np.vstack([first, second])
        parts = both.sum(axis=1), np.einsum("ig,jg->ij", both, both).ravel(), np.count_nonzero(both[1::2], axis=1)
        return list(np.concatenate(parts, dtype=float).tolist())

    def merge(self, sums: Sequence[float]) -> None:
        products = np.reshape(sums[4:-2], (4, 4))
        self.sums, self.products, self.games = self.sums + sums[:4], self.products + products, self.games + sums[-2:]

    def side(self, which: int) -> Ratio:
        total, size, products = 2 * which, 2 * which + 1, self.products
        sums = self.sums[total], self.sums[size], products[total, total], products[total, size], products[size, size]
        return Ratio(float(self.games[which]), *map(float, sums))

    @property
    def is_complete(self) -> bool:
        return bool(self.games.all())

    @property
    def gap(self) -> float:
        """The second minus the first."""
        return self.side(1).value - self.side(0).value

    @property
    def variance(self) -> float:
        """Of `gap`."""
        first, second = self.side(0), self.side(1)
        slopes = np.array([-1 / first.size, first.value / first.size, 1 / second.size, -second.value / second.size])
        variance = float(slopes @ self.products @ slopes)
        return variance if variance > NEGLIGIBLE * (first.variance + second.variance) else 0.0

    def mean_difference(self, confidence: float = CONFIDENCE) -> Estimate:
        return normal(self.gap, self.variance, confidence)

    def share_difference(self, confidence: float = CONFIDENCE) -> Estimate:
        return tango(self.gap, self.variance, float(self.games.min()), confidence)

    def gaps(self) -> Ratio:
        """The second minus the first, game by game, where both sides have as many rows in every game."""
        signs, first = np.array([-1, 0, 1, 0]), self.side(0)
        total, squares, cross = signs @ self.sums, signs @ self.products @ signs, signs @ self.products[1]
        return Ratio(first.games, float(total), first.size, float(squares), float(cross), first.size_squares)

    @property
    def has_equal_rows(self) -> bool:
        return bool(self.products[1, 1] == self.products[1, 3] == self.products[3, 3])

    def weighted(self, weights: Sequence[float], games: int) -> Ratio:
        """A sum of each game's totals and numbers of rows, in the order of `sums`, over so many games."""
        total = float(self.sums @ weights)
        return Ratio(games, total, games, float(self.products @ weights @ weights), total, games)


def paired(*arms: Values) -> list[Values]:
    """As `Pair.add` takes them."""
    return [np.stack([wins, np.ones(len(wins))]) for wins in arms]
