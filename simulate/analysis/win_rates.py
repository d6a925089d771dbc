"""Win rates by strategy and by seat, from counts of who sat where and who won. Memory does not grow with the run."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulate.analysis.findings import SMALLEST_GAP
from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.payoff import WINS
from simulate.analysis.ratios import Ratio
from simulate.analysis.timeouts import TIMEOUT, is_most
from simulate.engine.contest import Contest
from simulate.errors import InputError
from simulate.store.chunks import Chunk, Rows

BITS_PER_SEAT = 6  # five for the strategy, one for whether it won


class WinCounts:
    """Chunks may be added in any order, from any thread: the counts are exact."""

    contest, payoff = Contest(), WINS

    def __init__(self, strategies: Sequence[str], outcomes: Sequence[str], players: int) -> None:
        self.strategies, self.players = list(strategies), players
        self.outcomes = dict.fromkeys(outcomes, 0)
        self._patterns: Counter[int] = Counter()
        self._lock = threading.Lock()

    def add(
        self,
        outcome: NDArray[np.integer],
        strategy: NDArray[np.integer],
        won: NDArray[np.integer],
        turn_position: NDArray[np.integer] | None = None,
    ) -> None:
        """Codes: one outcome per game, and the others per seat, game by game."""
        seats = (2 * strategy.astype(np.int64) + won).reshape(-1, self.players)
        keys = sum(seats[:, seat] << BITS_PER_SEAT * seat for seat in range(self.players))
        if turn_position is not None:
            positions = turn_position.astype(np.int64).reshape(-1, self.players)
            winning = ((seats & 1) << positions).sum(axis=1)
            keys += (positions[:, 0] << self.players | winning) << BITS_PER_SEAT * self.players
        patterns, counts = np.unique(keys, return_counts=True)
        with self._lock:
            self._patterns.update(dict(zip(patterns.tolist(), counts.tolist(), strict=True)))
            for name, count in zip(self.outcomes, np.bincount(outcome).tolist(), strict=False):
                self.outcomes[name] += count

    def add_chunk(self, chunk: Chunk) -> None:
        games, seats = chunk["games"], chunk["seats"]
        outcome, strategy = codes(games, "outcome", list(self.outcomes)), codes(seats, "strategy", self.strategies)
        positions = [seats["turn_position"]] if "turn_position" in seats else []
        self.add(outcome, strategy, seats["won"].astype(int), *positions)

    @property
    def games(self) -> int:
        return self._patterns.total()

    @property
    def mostly_time_out(self) -> bool:
        return is_most(self.outcomes.get(TIMEOUT, 0), self.games)

    def _unpack(self) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
        """For each pattern: how often it came up, and each seat's strategy and win share."""
        keys, counts = np.array(sorted(self._patterns.items()), np.int64).T
        seats = keys[:, None] >> BITS_PER_SEAT * np.arange(self.players) & (1 << BITS_PER_SEAT) - 1
        won = seats & 1
        return counts, seats >> 1, won / np.maximum(won.sum(axis=1, keepdims=True), 1)

    @property
    def games_won(self) -> int:
        counts, _, shares = self._unpack()
        return int(counts @ shares.any(axis=1))

    @property
    def fair_share(self) -> float:
        """The share of games that anyone won, over the number of seats."""
        return self.games_won / self.games / self.players

    def by_seat(self, confidence: float = CONFIDENCE) -> dict[int, Estimate]:
        counts, _, shares = self._unpack()
        seats = np.broadcast_to(np.arange(self.players), shares.shape)
        return {seat: win_rate(counts, seats == seat, shares, confidence) for seat in range(self.players)}

    def by_turn_position(self, confidence: float = CONFIDENCE) -> dict[int, Estimate]:
        """Empty if seat 0 always has the same one: the seats then say it all."""
        keys, counts = np.array(sorted(self._patterns.items()), np.int64).T
        keys = keys >> BITS_PER_SEAT * self.players
        won = keys[:, None] >> np.arange(self.players) & 1
        shares, positions = won / np.maximum(won.sum(axis=1, keepdims=True), 1), np.indices(won.shape)[1]
        places = range(self.players if len(set(keys >> self.players)) > 1 else 0)
        return {place: win_rate(counts, positions == place, shares, confidence) for place in places}

    def by_strategy(self, confidence: float = CONFIDENCE) -> dict[str, Estimate]:
        """A run shorter than a block of seatings may leave a strategy out."""
        counts, sat, shares = self._unpack()
        played = [(name, sat == code) for code, name in enumerate(self.strategies) if code in sat]
        return {name: win_rate(counts, seats, shares, confidence) for name, seats in played}

    def by_side(self, column: str, confidence: float = CONFIDENCE) -> dict[str, Estimate]:
        """By team or by faction."""
        return {}

    def match_ups(self) -> dict[tuple[str, str], Estimate]:
        """Each faction's figure in its games against each other one."""
        return {}

    def team(self) -> Estimate | None:
        """The whole table's figure, in a co-operative game."""
        return None

    def fair_for(self, column: str) -> float:
        return self.fair_share

    @property
    def smallest(self) -> float:
        """The least gap that matters."""
        return SMALLEST_GAP

    def groupings(self) -> dict[str, Callable[[float], Mapping[Any, Estimate]]]:
        """By column."""
        rivals: dict[str, Callable[[float], Mapping[Any, Estimate]]] = {
            "strategy": self.by_strategy,
            "turn_position": self.by_turn_position,
            "seat": self.by_seat,
        }
        sides = {column: partial(self.by_side, column) for column in self.contest.sides}
        return {**sides, **({} if self.contest.is_cooperative else rivals)}

    def widest(self) -> float:
        """The largest half-width among the figures."""
        rates = [self.team(), *(rate for by in self.groupings().values() for rate in by(CONFIDENCE).values())]
        return max(rate.half_width for rate in rates if rate)

    def head_to_head(self) -> dict[tuple[str, str], Estimate]:
        """For two seats: each strategy's win rate in its games against each other one."""
        counts, sat, shares = self._unpack()
        found = {}
        for code, rival in permutations(range(len(self.strategies)), 2):
            if (met := (sat == code) & (sat[:, ::-1] == rival)).any():
                found[self.strategies[code], self.strategies[rival]] = win_rate(counts, met, shares, CONFIDENCE)
        return found


def win_rate(
    counts: NDArray[np.int64], held: NDArray[np.bool_], shares: NDArray[np.float64], confidence: float
) -> Estimate:
    """The mean win share per seat held."""
    return Ratio.of((shares * held).sum(axis=1), held.sum(axis=1), counts).win_rate(confidence)


def codes(rows: Rows, column: str, labels: list[str]) -> Any:
    for label in set(rows.labels(column) or ()) - set(labels):
        raise InputError(f'the rows have the {column} "{label}", which their manifest.json does not: one is damaged')
    return np.array([labels.index(label) for label in rows.labels(column) or ()])[rows[column]]
