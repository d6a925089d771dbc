"""One bot against a given table: it takes each seat in turn, and the table fills the others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Pair, paired
from simulate.engine.bots.strategy import Contestant
from simulate.engine.run.match import Plan
from simulate.engine.run.runner import chunks_of
from simulate.engine.run.seating import challenging
from simulate.playing.batch_runner import BATCH, BatchRunner
from simulate.store.chunks import Values

CHALLENGER = "the challenger"


class Challenge:
    def __init__(self, runner: BatchRunner, plan: Plan, table: Sequence[Contestant]) -> None:
        self.runner, self.plan, self.table = runner, plan, table
        self.payoff = payoff_in(plan.rules.contest)
        self.seatings = challenging(len(table), plan.players, plan.seed)

    def plan_for(self, bot: Contestant) -> Plan:
        contestants = [replace(bot, label=CHALLENGER), *self.table]
        return replace(self.plan, contestants=contestants, fixed_seats=False, own_seatings=self.seatings)

    def wins(self, bot: Contestant, games: range) -> tuple[Values, Values]:
        """Game by game: its payoff, and the mean of all seats."""
        match, own, fair = self.runner.match(self.plan_for(bot)), [], []
        for batch in chunks_of([games], BATCH):
            chunk = self.runner.play(match, batch)
            own.append(chunk.payoffs[chunk["seats"].labelled("strategy", CHALLENGER)])
            fair.append(chunk.by_seat(chunk.payoffs).mean(axis=1))
        return np.concatenate(own), np.concatenate(fair)

    def rate(self, bot: Contestant, games: range) -> float:
        return self.runner.step(lambda: float(self.wins(bot, games)[0].mean()))

    def gain(self, first: Contestant, second: Contestant, games: range) -> Pair:
        """The two in turn as the challenger, on the same games."""
        pair = Pair()
        pair.merge(
            self.runner.step(lambda: Pair.sums_of(*paired(*(self.wins(bot, games)[0] for bot in (first, second)))))
        )
        return pair

    def add_edge(self, pair: Pair, bot: Contestant, games: range) -> None:
        """A fair share, and its payoff. Without one win to share, fair is what the table's bot gets in its place."""

        def sums() -> list[float]:
            own, fair = self.wins(bot, games)
            usual = fair if self.plan.rules.contest.has_one_win else self.wins(self.table[-1], games)[0]
            return Pair.sums_of(*paired(usual, own))

        pair.merge(self.runner.step(sums))
