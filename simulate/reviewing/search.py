"""Sending games where the answer is still open, and measuring again what that picked."""

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist
from typing import TypeVar

from simulate.analysis.samples import Sample
from simulate.analysis.standard import NOTICED, PROBLEM, Standard, widened
from simulate.reviewing.arms import FRESH, Arms, Contrast

K = TypeVar("K")

ROUNDS = 1 / 2, 1 / 3, 1 / 3  # each one's part of the share
KEPT, FIRST_GAMES = 4, 300  # a round keeps one in four
POWER = 2.5  # standard errors to spare
FEWEST_CONFIRMING = 1000


def affordable(arms: Arms, questions: Mapping[K, Sequence[Contrast]], share: float) -> dict[K, Sequence[Contrast]]:
    """As many of the first as `narrowed` can begin with."""
    every = list(questions.items())

    def cost(count: int) -> float:
        return arms.share_for([each for _, own in every[:count] for each in own], FIRST_GAMES)

    return dict(every[: bisect_right(range(1, len(every) + 1), share * arms.budget.left / 2, key=cost)])


def narrowed(
    arms: Arms, questions: Mapping[K, Sequence[Contrast]], share: float, score: Callable[[list[float]], float]
) -> dict[K, float]:
    """Successive halving: the few with the highest score, best first."""
    left, scores = list(questions), dict[K, float]()
    for part in ROUNDS if left else ():
        games = arms.afford([each for key in left for each in questions[key]], share * part)
        scores = {key: score([arms.measure(each, games).value for each in questions[key]]) for key in left}
        left = sorted(left, key=lambda key: -scores[key])[: max(len(left) // KEPT, 2)]
    return {key: scores[key] for key in left}


def confirmed(
    arms: Arms, standard: Standard, picked: Mapping[K, tuple[Contrast, float]], share: float
) -> dict[K, Sample]:
    """On fresh games. Each comes with the gap that the search saw: a wide one needs fewer games."""
    reach = NormalDist().inv_cdf((1 + widened(len(picked))) / 2) + POWER

    def needed(contrast: Contrast, gap: float) -> int:
        seen = arms.measure(contrast)
        room = max(abs(gap), PROBLEM * standard.point) - NOTICED * standard.point
        return max(math.ceil(seen.variance * seen.games * (reach / room) ** 2), FEWEST_CONFIRMING)

    needs, found = {key: needed(*each) for key, each in picked.items()}, dict[K, Sample]()
    floor, waiting = arms.budget.left * (1 - share), sorted(picked, key=lambda key: needs[key])
    for place, key in enumerate(waiting):
        mine = max(1 - floor / (arms.budget.left or 1), 0)
        most = arms.afford([picked[each][0] for each in waiting[place:]], mine, FRESH)
        found[key] = arms.measure(picked[key][0], min(needs[key], most), FRESH)
    return {key: found[key] for key in picked}
