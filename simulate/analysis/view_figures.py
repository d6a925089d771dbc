"""Answers a game's report views, a chunk at a time. Memory does not grow with the run."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.metrics import grouping, values_of
from simulate.analysis.ratios import Ratio, Ratios
from simulate.framework.reporting.report_views import ReportView, ones
from simulate.store.chunks import Chunk, Values

FEWEST_GAMES = 20  # behind a figure that is shown


class ChunkSums(NamedTuple):
    """One chunk's share of an answer."""

    games: int
    rows: int
    labels: Sequence[Hashable]
    sums: dict[str, Values]


class ViewFigures:
    def __init__(self, definition: ReportView) -> None:
        self.definition, self.games, self.rows = definition, 0, 0
        self.measures = definition.measures or {definition.unit: ones}
        self.ratios = {name: Ratios() for name in self.measures}

    def part_in(self, chunk: Chunk) -> ChunkSums:
        """Changes nothing, so any thread may call it."""
        rows = chunk[self.definition.table]
        groups = grouping(rows, self.definition.by)
        sums = {name: groups.sums(values_of(rows, measure)) for name, measure in self.measures.items()}
        return ChunkSums(len(chunk.games), len(rows), groups.labels, sums)

    def add(self, part: ChunkSums) -> None:
        self.games, self.rows = self.games + part.games, self.rows + part.rows
        for name, sums in part.sums.items():
            self.ratios[name].add(part.labels, sums)

    def estimates(self, confidence: float = CONFIDENCE) -> dict[str, dict[Any, Estimate]]:
        """By measure and group."""
        fewest = min(FEWEST_GAMES, self.games / 10) if self.definition.measures else 0
        return {
            name: {
                group: self.estimate(ratio, confidence)
                for group, ratio in ratios.by_group().items()
                if ratio.games >= fewest and self.definition.shows(group)
            }
            for name, ratios in self.ratios.items()
        }

    def estimate(self, ratio: Ratio, confidence: float) -> Estimate:
        if not self.definition.measures:
            return ratio.frequency(self.games, self.rows).share(confidence)
        return ratio.share(confidence) if self.definition.is_share else ratio.mean(confidence)

    def counts(self) -> tuple[Values, Values]:
        """For a question with no measures: each value that came up, and how often."""
        found = next(iter(self.ratios.values())).by_group()
        return np.array(list(found)), np.array([ratio.size for ratio in found.values()])
