"""Control variates: a mean over games, less the part of its luck that figures with a known mean of 0 reveal."""

from collections.abc import Sequence

import numpy as np

from simulate.analysis.samples import Sample
from simulate.store.chunks import Chunk, Values

GAMES_PER_CONTROL = 50  # with fewer, fitting a slope adds more noise than it takes away
NEGLIGIBLE = 1e-9


def of_treated_seat(chunk: Chunk, values: Values) -> Values:
    """From a column of `seats`: seat n % players in game n."""
    treated: Values = chunk.by_seat(values)[np.arange(len(chunk.games)), np.array(chunk.games) % chunk.players]
    return treated


def controls_in(untreated: Chunk, bots: int) -> Values:
    """A row for each control: the treated seat's payoff, rank, seat and bot, each less its mean over the table.

    These games do not depend on which seat is singled out, and every seat of a seating has its turn. So the controls
    average 0 in any game, however unfair."""
    seats = untreated["seats"]
    columns = [untreated.payoffs, seats["rank"]]
    columns += [seats["seat"] == seat for seat in range(1, untreated.players)]
    columns += [seats["strategy"] == bot for bot in range(1, bots)]
    return np.array([of_treated_seat(untreated, each) - untreated.by_seat(each).mean(axis=1) for each in columns])


def no_controls(games: range, players: int, bots: int) -> Values:
    """For games that were not played untreated."""
    return np.zeros((players + bots, len(games)))


class ControlledMean:
    """Cross-fitted: each half of the games is adjusted by the slopes of the other, so that fitting adds no bias."""

    def __init__(self) -> None:
        self.products = np.zeros((2, 1, 1))  # for each half, of the pairs among 1, the value and the controls

    @staticmethod
    def sums_of(values: Values, controls: Values, games: range, players: int) -> list[float]:
        """As plain numbers that a study can store. A seating's games stay together, so that its controls cancel."""
        rows, half = np.vstack([np.ones(len(games)), values, controls]), np.array(games) // players % 2
        parts = [rows[:, half == which] for which in (0, 1)]
        return list(np.ravel([np.einsum("ig,jg->ij", part, part) for part in parts]).tolist())

    def merge(self, sums: Sequence[float]) -> None:
        side = round((len(sums) / 2) ** 0.5)
        self.products = self.products + np.reshape(sums, (2, side, side))

    def sample(self) -> Sample:
        games, controls = self.products[:, 0, 0].sum(), len(self.products[0]) - 2
        total = squares = 0.0
        for own, other in (self.products, self.products[::-1]):
            slopes = slopes_in(other) if games >= GAMES_PER_CONTROL * controls else np.zeros(controls)
            weights = np.array([0, 1, *-slopes])
            total, squares = total + own[0] @ weights, squares + weights @ own @ weights
        scatter = squares - total**2 / games
        variance = scatter / games**2 if scatter > NEGLIGIBLE * squares else 0.0
        return Sample(float(total / games), float(variance), int(games))


def slopes_in(products: Values) -> Values:
    """By least squares. A control that never varies, or that repeats others, adds nothing."""
    centred = products[1:, 1:] - np.outer(products[0, 1:], products[0, 1:]) / products[0, 0]
    scales = np.sqrt(np.diag(products)[2:].clip(NEGLIGIBLE))  # a score may be millions of times a rank
    among, with_value = centred[1:, 1:] / np.outer(scales, scales), centred[0, 1:] / scales
    slopes: Values = np.linalg.lstsq(among, with_value, NEGLIGIBLE)[0] / scales
    return slopes
