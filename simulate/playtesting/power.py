"""How large a gap the recorded games could have shown, and how many games a smaller one would take."""

import math
from typing import NamedTuple

from scipy.special import bdtrc, betaincinv, ndtri

from simulate.playtesting.agreement import Compared

POWER = 0.8
SMALL_EDGE = 0.05  # in a win rate


class Power(NamedTuple):
    compared: Compared
    gap: float  # NaN if no gap is large enough
    smaller_gap: float
    games_needed: int  # in all, with the figure in the same share of them


def power_of(compared: Compared, level: float, games: int) -> Power:
    """`level` is that of the figure's two-sided test, and `games` counts all that were recorded."""
    own, usual, bar, margin = compared.games, compared.usual.value, -ndtri(level / 2), ndtri(POWER)
    if compared.figure.is_share:
        rate = min(usual, 1 - usual) if not compared.figure.group else usual  # a table's share is moved towards a half
        wins = next((wins for wins in range(1, own + 1) if bdtrc(wins - 1, own, rate) < level / 2), None)
        gap = betaincinv(wins, own - wins + 1, POWER) - rate if wins else math.nan
        smaller = min(SMALL_EDGE, (gap if wins else 1 - rate) / 2)
        before, after = (math.sqrt(share * (1 - share)) for share in (rate, rate + smaller))
    else:
        before = after = compared.deviation
        gap = (bar + margin) * before / math.sqrt(own)
        smaller = gap / 2
    needed = ((bar * before + margin * after) / smaller) ** 2 * games / own
    return Power(compared, float(gap), float(smaller), int(float(f"{needed:.2g}")))
