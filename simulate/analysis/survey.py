"""Answers a game's questions, a chunk at a time. Memory does not grow with the run."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.metrics import grouping, values_of
from simulate.analysis.ratios import Ratio, Ratios
from simulate.games.questions import Question, ones
from simulate.store.chunks import Chunk, Values

FEWEST_GAMES = 20  # behind a figure that is shown


class Part(NamedTuple):
    """One chunk's share of an answer."""

    games: int
    rows: int
    labels: Sequence[Hashable]
    sums: dict[str, Values]


class Answer:
    def __init__(self, question: Question) -> None:
        self.question, self.games, self.rows = question, 0, 0
        self.measures = question.measures or {question.unit: ones}
        self.ratios = {name: Ratios() for name in self.measures}

    def part_in(self, chunk: Chunk) -> Part:
        """Changes nothing, so any thread may call it."""
        rows = chunk[self.question.table]
        groups = grouping(rows, self.question.by)
        sums = {name: groups.sums(values_of(rows, measure)) for name, measure in self.measures.items()}
        return Part(len(chunk.games), len(rows), groups.labels, sums)

    def add(self, part: Part) -> None:
        self.games, self.rows = self.games + part.games, self.rows + part.rows
        for name, sums in part.sums.items():
            self.ratios[name].add(part.labels, sums)

    def estimates(self, confidence: float = CONFIDENCE) -> dict[str, dict[Any, Estimate]]:
        """By measure and group."""
        fewest = min(FEWEST_GAMES, self.games / 10) if self.question.measures else 0
        return {
            name: {
                group: self.estimate(ratio, confidence)
                for group, ratio in ratios.by_group().items()
                if ratio.games >= fewest
            }
            for name, ratios in self.ratios.items()
        }

    def estimate(self, ratio: Ratio, confidence: float) -> Estimate:
        if not self.question.measures:
            return ratio.frequency(self.games, self.rows).share(confidence)
        return ratio.share(confidence) if self.question.is_share else ratio.mean(confidence)

    def counts(self) -> tuple[Values, Values]:
        """For a question with no measures: each value that came up, and how often."""
        found = next(iter(self.ratios.values())).by_group()
        return np.array(list(found)), np.array([ratio.size for ratio in found.values()])
