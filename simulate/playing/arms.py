"""The games of one arm of a trial, and how those that many trials need are kept."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulate.analysis.controls import controls_in, of_treated_seat
from simulate.engine.bots.treatments import UNTREATED
from simulate.engine.run.match import Plan
from simulate.store.chunks import Chunk, Values

MOST_SHARED_GAMES = 2_000_000


class Arm(NamedTuple):
    """Game by game."""

    wins: Values  # of the treated seat
    controls: Values  # no rows unless it is untreated

    def part(self, start: int, stop: int) -> "Arm":
        return Arm(self.wins[start:stop], self.controls[:, start:stop])


def arm_in(chunk: Chunk, plan: Plan) -> Arm:
    controls = controls_in(chunk, len(plan.labels)) if plan.treatment == UNTREATED else np.empty((0, len(chunk.games)))
    return Arm(of_treated_seat(chunk, chunk.payoffs), controls)


def joined(arms: Sequence[Arm]) -> Arm:
    return Arm(*map(np.hstack, zip(*arms, strict=True)))


class SharedArm:
    """Each trial cuts the games into batches of its own, and none of them is played twice."""

    def __init__(self) -> None:
        self.played: dict[range, Arm | None] = {}  # None for those played before the study was resumed

    def batches(self, games: range) -> Iterator[range]:
        """In order: the played ones that hold any of these games, and the gaps that they leave."""
        start = games.start
        for batch in sorted(self.played, key=lambda each: each.start):
            if start < batch.stop and batch.start < games.stop:
                yield from filter(None, (range(start, batch.start), batch))
                start = batch.stop
        if start < games.stop:
            yield range(start, games.stop)

    def has(self, games: range) -> bool:
        return all(batch in self.played for batch in self.batches(games))

    def keep(self, batch: range, arm: Arm | None) -> None:
        if batch.stop <= MOST_SHARED_GAMES and self.played.get(batch) is None:
            self.played[batch] = arm

    def mark_played(self, games: range) -> None:
        for batch in self.batches(games):
            self.keep(batch, None)
