"""What can be seen of an item without intervening: who held it, how they did, and how often it was chosen."""

from collections.abc import Iterable, Sequence

import numpy as np

from simulate.analysis.intervals import Estimate
from simulate.analysis.metrics import grouping
from simulate.analysis.payoff import Payoff
from simulate.analysis.ratios import Ratio
from simulate.engine.bots.treatments import ItemOption
from simulate.engine.state import ANY_SUBJECT
from simulate.framework.reporting.items import Item
from simulate.store.chunks import Chunk, Rows, Values

FEWEST_OFFERS = 100  # before "never" or "always" is said
RARELY = 0.002


def uses(choices: Rows, item_options: Iterable[ItemOption], yes_or_no: set[int]) -> tuple[Values, Values]:
    """For each row of `choices`: how often it offered one of these, and how often that was taken."""
    offered, taken = np.zeros(len(choices)), np.zeros(len(choices))
    for item_option in item_options:
        about = item_option.subject if item_option.decision in yes_or_no else item_option.option
        rows = choices["decision"] == item_option.decision
        rows = np.flatnonzero(
            rows if item_option.decision in yes_or_no and about == ANY_SUBJECT else rows & (choices["about"] == about)
        )
        is_reversed = item_option.declines != (item_option.decision in yes_or_no and not item_option.option)
        offered[rows] = choices["offered"][rows]
        taken[rows] = offered[rows] - choices["taken"][rows] if is_reversed else choices["taken"][rows]
    return offered, taken


class Usage:
    def __init__(self, item: Item, yes_or_no: set[int], payoff: Payoff) -> None:
        self.item, self.yes_or_no, self.payoff = item, yes_or_no, payoff
        self.seats = self.offered = self.taken = 0.0
        self.sums = np.zeros(len(Ratio._fields))

    def sums_in(self, chunk: Chunk) -> list[float]:
        """Of an observed match."""
        offered, taken = uses(chunk["choices"], self.item.item_options, self.yes_or_no)
        held = self.item.held(chunk) if self.item.held else chunk["choices"].per_seat(taken) > 0
        wins = grouping(chunk["seats"], None).sums(np.where(held, chunk.payoffs, np.nan))[0]
        return [len(held), float(offered.sum()), float(taken.sum()), *wins.tolist()]

    def add(self, sums: Sequence[float]) -> None:
        self.seats, self.offered, self.taken = self.seats + sums[0], self.offered + sums[1], self.taken + sums[2]
        self.sums += sums[3:]

    @property
    def when_held(self) -> Estimate | None:
        return self.payoff.metric.estimate(Ratio(*self.sums)) if self.sums[0] else None

    @property
    def held_share(self) -> float:
        return Ratio(*self.sums).size / self.seats

    @property
    def taken_share(self) -> float | None:
        return self.taken / self.offered if self.offered else None

    @property
    def flag(self) -> str:
        if self.offered < FEWEST_OFFERS:
            return "never offered" if bool(self.item.item_options) and not self.offered and not self.item.held else ""
        if self.taken <= RARELY * self.offered and self.taken <= RARELY * self.seats:
            return "almost never used" if self.taken else "never used"
        return "always taken" if self.taken >= (1 - RARELY) * self.offered else ""
