"""Where the recorded games and the simulated ones differ by more than chance."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from simulate.analysis.drawn_sums import Stratum, tails, usual_mean
from simulate.analysis.intervals import Estimate, together
from simulate.playtesting.columns import MINUTES
from simulate.playtesting.figures import Figure
from simulate.playtesting.model import Arrays
from simulate.playtesting.resemblance import Tables, resemblances
from simulate.store.chunks import Values

Played = Mapping[str, Mapping[int, Arrays]]  # by bot and table size


class Compared(NamedTuple):
    """A figure, beside that of the bot which the table most resembles."""

    figure: Figure
    games: int
    recorded: float
    usual: Estimate  # the simulated mean, and where that of so few games falls 19 times in 20
    deviation: float  # between simulated games of one size
    p_value: float
    disagrees: bool
    explained_by: str  # another bot, if the figure is beyond chance for this one and yet is no disagreement


def measured(figures: Sequence[Figure], games: Mapping[int, Arrays]) -> Tables:
    def of(arrays: Arrays) -> list[Values]:
        return [np.empty((len(next(iter(arrays.values()))), 0)), *(figure.of(arrays) for figure in figures)]

    return {size: np.column_stack(of(arrays)) for size, arrays in games.items()}


class Agreement:
    def __init__(self, figures: Iterable[Figure], sheet: Mapping[int, Arrays], played: Played) -> None:
        offered = list(figures)
        self.recorded = measured(offered, sheet)
        self.played = {bot: measured(offered, games) for bot, games in played.items()}
        self.figures = {place: figure for place, figure in enumerate(offered) if self.can_differ(place)}
        self.level = 1 - together(len(self.figures))
        self.p_values = {bot: {place: self.p_value(bot, place) for place in self.figures} for bot in played}
        telling = self.telling()
        self.resemblances = resemblances(
            {size: games[:, telling] for size, games in self.recorded.items()},
            {bot: {size: games[:, telling] for size, games in own.items()} for bot, own in self.played.items()},
            np.array([offered[place].is_share for place in telling], bool),
        )
        self.best, *self.alike = (each.bot for each in self.resemblances if not each.is_told_apart)
        self.compared = [self.compare(place) for place in self.figures if self.strata(self.best, place)]

    def strata(self, bot: str, place: int) -> list[Stratum]:
        """For each table size, the games on either side that have the figure."""
        pairs = ((games[:, place], self.played[bot][size][:, place]) for size, games in self.recorded.items())
        found = (Stratum(*(values[~np.isnan(values)] for values in pair)) for pair in pairs)
        return [each for each in found if len(each.recorded) and len(each.simulated)]

    def can_differ(self, place: int) -> bool:
        return any(np.ptp(np.concatenate(each)) for bot in self.played for each in self.strata(bot, place))

    def p_value(self, bot: str, place: int) -> float:
        return min(2 * min(tails(strata)), 1) if (strata := self.strata(bot, place)) else 1

    def fits(self, bot: str, places: Iterable[int]) -> bool:
        return all(self.p_values[bot][place] >= self.level for place in places)

    def telling(self) -> list[int]:
        """The figures that pick the bot. Minutes that no bot fits say more about the timings than about play."""
        timed = [place for place, figure in self.figures.items() if figure.column == MINUTES]
        has_more = any(not figure.is_share for place, figure in self.figures.items() if place not in timed)
        is_off = has_more and not any(self.fits(bot, timed) for bot in self.played)
        return [place for place in self.figures if not (is_off and place in timed)]

    def compare(self, place: int) -> Compared:
        """The best bot was picked on these very games. So a disagreement needs every bot to fail at some figure, which
        the true one does at most one time in twenty; and every bot that is like the best to fail at this one."""
        fitting = [each.bot for each in self.resemblances if self.fits(each.bot, self.figures)]
        fitting += [bot for bot in self.alike if self.fits(bot, [place])]
        is_beyond, strata = not self.fits(self.best, [place]), self.strata(self.best, place)
        recorded = np.concatenate([each.recorded for each in strata])
        variance = np.average(
            [each.simulated.var() for each in strata], weights=[len(each.recorded) for each in strata]
        )
        return Compared(
            self.figures[place],
            len(recorded),
            float(recorded.mean()),
            usual_mean(strata),
            float(np.sqrt(variance)),
            self.p_values[self.best][place],
            is_beyond and not fitting,
            fitting[0] if is_beyond and fitting else "",
        )
