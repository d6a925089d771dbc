"""Under which bot the recorded games are likeliest, and which other bots they do not rule out."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from simulate.analysis.drawn_sums import Stratum, tails
from simulate.analysis.intervals import together
from simulate.store.chunks import Values

RIDGE = 0.02  # added to each variance, so that a figure which a bot never varies cannot decide alone

Tables = Mapping[int, Values]  # by table size: a row for each game, and a column for each figure


class Resemblance(NamedTuple):
    bot: str
    log_likelihood: float  # less the best bot's
    p_value: float  # the chance that its own games would favour the best bot by as much
    is_told_apart: bool


def normal_scores(values: Values, everybody: Values) -> Values:
    """By rank among all bots' games, so that a long tail does not count for more than it should. Both have a column for
    each figure, and those of `everybody` are sorted."""
    ranks = np.zeros(values.shape)
    for place, column in enumerate(everybody.T):
        ranks[:, place] = sum(np.searchsorted(column, values[:, place], side) for side in ("left", "right")) / 2
    return np.asarray(ndtri((ranks + 0.5) / (len(everybody) + 1)))


class Density:
    """A bot's games: the amounts as one normal distribution, and each share as a coin of its own."""

    def __init__(self, amounts: Values, shares: Values) -> None:
        self.mean, self.rates = amounts.mean(axis=0), (shares.sum(axis=0) + 0.5) / (len(shares) + 1)
        centred = amounts - self.mean
        covariance = centred.T @ centred / len(amounts) + RIDGE * np.eye(len(self.mean))
        self.precision, self.log_size = np.linalg.inv(covariance), np.linalg.slogdet(covariance)[1]

    def log(self, amounts: Values, shares: Values) -> Values:
        centred = amounts - self.mean
        normal = -(((centred @ self.precision) * centred).sum(axis=1) + self.log_size) / 2
        return np.asarray(normal + shares @ np.log(self.rates) + (1 - shares) @ np.log1p(-self.rates))


def log_likelihoods(
    recorded: Values, played: Mapping[str, Values], is_share: Values
) -> dict[str, dict[str | None, Values]]:
    """By bot: those of the recorded games, under None, and of half of each bot's. The other half is fitted."""
    everybody = np.sort(np.vstack(list(played.values()))[:, ~is_share], axis=0)

    def parts(games: Values) -> tuple[Values, Values]:
        return normal_scores(games[:, ~is_share], everybody), games[:, is_share]

    judged: dict[str | None, tuple[Values, Values]] = {bot: parts(games[1::2]) for bot, games in played.items()}
    judged[None] = parts(recorded)
    densities = {bot: Density(*parts(games[::2])) for bot, games in played.items()}
    return {bot: {whose: density.log(*games) for whose, games in judged.items()} for bot, density in densities.items()}


def resemblances(recorded: Tables, played: Mapping[str, Tables], is_share: Values) -> list[Resemblance]:
    """The best first. A game counts with those of its figures that every simulated game of its size has."""
    kinds = []
    for size, games in recorded.items():
        has = ~np.isnan(games) & ~np.any([np.isnan(own[size]).any(axis=0) for own in played.values()], axis=0)
        for used in np.unique(has, axis=0):
            simulated = {bot: own[size][:, used] for bot, own in played.items()}
            kinds.append(log_likelihoods(games[(has == used).all(axis=1)][:, used], simulated, is_share[used]))
    totals = {bot: math.fsum(kind[bot][None].sum() for kind in kinds) for bot in played}
    ranked = sorted(played, key=lambda bot: -totals[bot])

    def of(bot: str, best: str = ranked[0]) -> Resemblance:
        strata = [Stratum(*(kind[best][whose] - kind[bot][whose] for whose in (None, bot))) for kind in kinds]
        p_value = min(tails(strata)[1], 1)
        # Any of its rivals might have come out best.
        return Resemblance(bot, totals[bot] - totals[best], p_value, p_value < 1 - together(len(played) - 1))

    return list(map(of, ranked))
