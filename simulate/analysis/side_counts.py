"""A run's figures where the seats do not simply compete for one win: with teams or factions, or played for score."""

from collections.abc import Hashable, Sequence
from itertools import product
from statistics import fmean
from typing import Any

import numpy as np

from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.metrics import ALL, grouping, places_in
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Grouping, Ratios
from simulate.analysis.win_rates import WinCounts
from simulate.engine.contest import FACTION, TEAM, Contest
from simulate.store.chunks import Chunk

MATCH_UPS, HEAD_TO_HEAD = "match-ups", "head to head"


class SideCounts(WinCounts):
    def __init__(self, strategies: Sequence[str], outcomes: Sequence[str], players: int, contest: Contest) -> None:
        super().__init__(strategies, outcomes, players)
        self.contest, self.payoff = contest, payoff_in(contest)
        self._ratios: dict[Hashable, Ratios] = {}

    def add_chunk(self, chunk: Chunk) -> None:
        super().add_chunk(chunk)
        columns = [None, "strategy", *places_in(chunk), *self.contest.sides]
        groupings: dict[Hashable, Grouping] = {column: grouping(chunk["seats"], column) for column in columns}
        if self.contest.has_factions and self.players > 1 and not self.contest.is_cooperative:
            groupings[MATCH_UPS] = meetings(chunk, FACTION)
        if self.players == 2:
            groupings[HEAD_TO_HEAD] = meetings(chunk, "strategy")
        sums = {name: groups.sums(chunk.payoffs) for name, groups in groupings.items()}
        with self._lock:
            for name, groups in groupings.items():
                self._ratios.setdefault(name, Ratios()).add(groups.labels, sums[name])

    def _estimates(self, name: Hashable, confidence: float = CONFIDENCE) -> dict[Any, Estimate]:
        ratios = self._ratios.get(name, Ratios()).by_group()
        return {group: self.payoff.metric.estimate(ratios[group], confidence) for group in sorted(ratios)}

    @property
    def fair_share(self) -> float:
        return self._estimates(None)[ALL].value

    @property
    def smallest(self) -> float:
        return max(map(self.payoff.smallest, self._ratios["seat"].by_group().values()))

    def fair_for(self, column: str) -> float:
        """Teams are even if each does as well as the next, whatever their sizes."""
        return fmean(rate.value for rate in self.by_side(TEAM).values()) if column == TEAM else self.fair_share

    def by_seat(self, confidence: float = CONFIDENCE) -> dict[int, Estimate]:
        return self._estimates("seat", confidence)

    def by_turn_position(self, confidence: float = CONFIDENCE) -> dict[int, Estimate]:
        return self._estimates("turn_position", confidence) if super().by_turn_position() else {}

    def by_strategy(self, confidence: float = CONFIDENCE) -> dict[str, Estimate]:
        found = self._estimates("strategy", confidence)
        return {name: found[name] for name in self.strategies if name in found}

    def by_side(self, column: str, confidence: float = CONFIDENCE) -> dict[str, Estimate]:
        return self._estimates(column, confidence)

    def head_to_head(self) -> dict[tuple[str, str], Estimate]:
        return self._estimates(HEAD_TO_HEAD)

    def match_ups(self) -> dict[tuple[str, str], Estimate]:
        return self._estimates(MATCH_UPS)

    def team(self) -> Estimate | None:
        return self._estimates(None)[ALL] if self.contest.is_cooperative else None


def meetings(chunk: Chunk, column: str) -> Grouping:
    """Each seat, once for each rival that has another label in this column."""
    seats, labels = chunk["seats"], chunk["seats"].labels(column) or []
    own = chunk.by_seat(seats[column]).astype(np.int64)
    teams = chunk.by_seat(seats[TEAM if chunk.contest.has_teams else "seat"])
    layers = []
    for step in range(1, chunk.players):
        other, is_rival = np.roll(own, step, axis=1), np.roll(teams, step, axis=1) != teams
        layers.append(np.where(is_rival & (other != own), own * len(labels) + other, -1).ravel())
    return Grouping(seats.game, len(chunk.games), np.array(layers), list(product(labels, labels)))
