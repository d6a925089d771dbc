"""What counts as a problem and what as fine, when an item is set beside its kind."""

from collections.abc import Sequence
from typing import NamedTuple

from simulate.analysis.intervals import together
from simulate.analysis.samples import Sample
from simulate.framework.reporting.items import ACTION, Item

# In percentage points of win rate, or their equal in score.
NOTICED, PROBLEM, HARMFUL = 1.0, 4.0, 6.0
FAMILIES = 5  # of claims, which share one chance in twenty of a false alarm: table, cards, pairs, dominance, bots
SURE = 0.99  # of a pass, which needs no correction: each of its parts must hold
FEWEST_DEALT, FEWEST_CHOSEN = 2, 5  # in a kind that is ranked; a few things to buy are steps, and not rivals


def widened(claims: int) -> float:
    """The confidence that each of so many claims of one family needs."""
    return together(FAMILIES * claims)


class Standard(NamedTuple):
    point: float

    def is_clear(self, gap: Sample, confidence: float, least: float = PROBLEM) -> bool:
        """Estimated at `least` points or more, and beyond doubt more than one."""
        found = gap.estimate(confidence)
        return abs(found.value) >= least * self.point and max(found.low, -found.high) > NOTICED * self.point

    def is_fine(self, gap: Sample, most: float = HARMFUL) -> bool:
        found = gap.estimate(SURE)
        return max(found.high, -found.low) < most * self.point


def peers_of(item: Item, items: Sequence[Item]) -> list[Item]:
    """Those with which it is ranked, and itself; or none, if its kind is not ranked."""
    found = [each for each in items if each.kind == item.kind != ACTION and not each.untested]
    return found if len(found) >= (FEWEST_CHOSEN if item.is_chosen else FEWEST_DEALT) else []
