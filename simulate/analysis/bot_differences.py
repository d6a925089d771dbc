"""How two groups of seats differ within the same games: in any figure, round by round, and in their choices."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from typing import Any

import numpy as np

from simulate.analysis.comparison import Difference, judge
from simulate.analysis.metrics import MEAN_SCORE, WIN_RATE, Metric, amounts_in, values_of
from simulate.analysis.ratios import Grouping, Pair
from simulate.engine.game import Decision
from simulate.engine.run.observing import MOST_ROUNDS
from simulate.framework.reporting.report_views import Measure
from simulate.store.chunks import Chunk, Values

FEWEST_OFFERS = 50
LAST_ROUND_SHARE = 0.05  # rounds are shown while this share of games still goes on
SHARE, MEAN = Metric("mean", "seats", is_flag=True), Metric("mean", "seats")

PairSums = tuple[str, str | int, tuple[Any, ...], list[float]]  # a part, a name, a metric's fields, and the sums
Sums = tuple[int, list[int], list[PairSums]]  # the games, how many reached each round, and each pair's


class BotDifferences:
    """Every difference is the bot `ours` less all the others at the table."""

    def __init__(
        self,
        ours: str,
        sources: Mapping[str, Measure],
        decisions: Sequence[Decision],
        names: Mapping[int, Mapping[int, str]],
    ) -> None:
        self.ours, self.sources, self.names = ours, sources, names
        self.decisions = {int(decision.ask): decision for decision in decisions}
        self.pairs: dict[tuple[str, str | int, Metric], Pair] = defaultdict(Pair)
        self.going_on, self.games = np.zeros(MOST_ROUNDS), 0

    def add(self, sums: Sums) -> None:
        games, going_on, pairs = sums
        for part, name, metric, own in pairs:
            self.pairs[part, name, Metric(*metric)].merge(own)
        self.going_on, self.games = self.going_on + going_on, self.games + games

    def sums_in(self, chunk: Chunk) -> Sums:
        """Of an observed match."""
        pairs: list[PairSums] = []
        seats, timeline, games = chunk["seats"], chunk["timeline"], len(chunk.games)
        is_ours = seats.labelled("strategy", self.ours)
        sides = Grouping(seats.game, games, is_ours.astype(int), (False, True))

        def add(part: str, name: str | int, metric: Metric, values: Values) -> None:
            pairs.append((part, name, astuple(metric), Pair.sums_of(*sides.by_game(values).values())))

        if not chunk.contest.is_for_score:
            add("result", "win rate", WIN_RATE, chunk.wins)
        add("result", "score", MEAN_SCORE if chunk.contest.is_for_score else MEAN, seats["score"])
        for name, measure in self.sources.items():
            add("sources", name, MEAN, values_of(seats, measure))
        for metric in amounts_in(chunk):
            if metric.table == "seats" and metric.subject not in ("score", *self.sources.values()):
                add("columns", metric.subject.replace("_", " "), metric, seats[metric.subject])
        progress = timeline["progress"].reshape(games, MOST_ROUNDS, -1)
        for place in range(MOST_ROUNDS):
            add("rounds", place + 1, MEAN, progress[:, place].ravel())
        going_on = (~timeline["is_over"]).reshape(progress.shape)[:, :, 0].sum(axis=0)
        return games, going_on.tolist(), [*pairs, *self.choices_in(chunk, is_ours)]

    def choices_in(self, chunk: Chunk, is_ours: Values) -> Iterator[PairSums]:
        choices, games = chunk["choices"], len(chunk.games)
        is_yes_or_no = np.isin(choices["decision"], [ask for ask, d in self.decisions.items() if d.answers is bool])
        keys = choices["decision"].astype(np.int64) << 16 | np.where(is_yes_or_no, 0, choices["about"] + 1)
        cells, order = 2 * choices.game + is_ours[choices.seat_row], np.argsort(keys, kind="stable")
        distinct, starts = np.unique(keys[order], return_index=True)
        for key, rows in zip(distinct.tolist(), np.split(order, starts[1:]), strict=False):
            decision = self.decisions[key >> 16]
            option = "yes" if decision.answers is bool else self.names[decision.ask][(key & 0xFFFF) - 1]
            sums = np.stack([np.bincount(cells[rows], choices[c][rows], 2 * games) for c in ("taken", "offered")])
            name = f"{decision.name.replace('_', ' ')}: {option}"
            yield "choices", name, astuple(SHARE), Pair.sums_of(sums[:, 0::2], sums[:, 1::2])

    def part(self, wanted: str) -> dict[str | int, Difference]:
        fewest = FEWEST_OFFERS if wanted == "choices" else 1
        found = {
            name: judge(metric, name, pair, len(self.pairs))
            for (part, name, metric), pair in self.pairs.items()
            if part == wanted and pair.is_complete and min(pair.side(0).size, pair.side(1).size) >= fewest
        }
        if wanted == "choices":  # a choice counts for as much as it comes up
            offers = {name: self.pairs[wanted, name, SHARE].side(1).size / self.games for name in found}
            return {name: row._replace(size=row.size * min(offers[name], 1)) for name, row in found.items()}
        if wanted == "rounds":
            return {n: row for n, row in found.items() if self.going_on[int(n) - 1] >= LAST_ROUND_SHARE * self.games}
        return {name: row for name, row in found.items() if row.first.value or row.second.value or wanted == "result"}

    def times_taken(self, ask: int) -> dict[str, float]:
        """By option, in a game, by all of our seats."""
        start = f"{self.decisions[ask].name.replace('_', ' ')}: "
        own = {str(name): pair for (part, name, _), pair in self.pairs.items() if part == "choices"}
        return {
            n.removeprefix(start): pair.side(1).total / self.games for n, pair in own.items() if n.startswith(start)
        }

    def widest(self) -> float:
        return next(iter(self.part("result").values())).change.half_width
