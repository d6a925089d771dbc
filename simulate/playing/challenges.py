"""One bot against a given table: it takes each seat in turn, and the table fills the others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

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
        self.seatings = challenging(len(table), plan.players, plan.seed)

    def plan_for(self, bot: Contestant) -> Plan:
        contestants = [replace(bot, label=CHALLENGER), *self.table]
        return replace(self.plan, contestants=contestants, fixed_seats=False, own_seatings=self.seatings)

    def wins(self, bot: Contestant, games: range) -> tuple[Values, Values]:
        """Game by game: its share of the win, and the mean share of all seats."""
        match, own, fair = self.runner.match(self.plan_for(bot)), [], []
        for batch in chunks_of([games], BATCH):
            chunk = self.runner.play(match, batch)
            own.append(chunk.wins[chunk["seats"].labelled("strategy", CHALLENGER)])
            fair.append(chunk.by_seat(chunk.wins).mean(axis=1))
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
        """A fair share, and its win rate. A team's yardstick is the same games with a bot of the table in its place."""

        def sums() -> list[float]:
            own, fair = self.wins(bot, games)
            is_team = self.plan.rules.is_cooperative
            return Pair.sums_of(*paired(self.wins(self.table[-1], games)[0] if is_team else fair, own))

        pair.merge(self.runner.step(sums))
