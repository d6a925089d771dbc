"""What a check measures: a figure for each of its groups, with bounds, and a game that shows it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from simulate.analysis.intervals import Estimate
from simulate.analysis.metrics import Metric
from simulate.engine.run.match import Plan
from simulate.gate.sides import Side


class Shortfall(NamedTuple):
    """How many times as many games a figure needs to have bounds at all, and why."""

    factor: float = 0.0
    cause: str = ""


class Estimator(ABC):
    """Each `error` is for both ends, and for all the looks together."""

    side: Side
    groups: Sequence[str]
    untested: Mapping[str, str]  # the cards that it would judge but for an unmodelled part, each with its cause
    scale: tuple[float, float] | None  # the values that are possible, for a share or a difference of shares
    rule_of_thumb: float | None = None
    is_exact = True
    lacks_range = counts_timeouts = False

    @abstractmethod
    def pair_with(self, earlier: Side, group: str) -> bool:
        """From now on that side plays the group's games too. False if it has no such figure."""

    @abstractmethod
    def afresh(self) -> "Estimator":
        """With no game played, and no group paired."""

    @abstractmethod
    def add(self, games: range, groups: Collection[str]) -> None: ...

    @abstractmethod
    def arms(self, group: str) -> int:
        """How many times each of its games is played, at most."""

    @abstractmethod
    def estimate(self, group: str, error: float, looks: Sequence[int]) -> Estimate | None:
        """None if the group has not come up."""

    @abstractmethod
    def before(self, group: str, error: float, looks: Sequence[int]) -> Estimate | None:
        """The earlier side's."""

    @abstractmethod
    def shift(self, group: str, error: float, looks: Sequence[int]) -> Estimate | None:
        """Since the earlier side. None until the group has come up on both."""

    def shortfall(self, group: str, error: float, looks: Sequence[int]) -> Shortfall:
        return Shortfall()

    @abstractmethod
    def title(self, group: str) -> str: ...

    @abstractmethod
    def telling_game(self, group: str, is_high: bool) -> Sequence[object]:
        """The arguments for `replay`."""


def declared_range(metric: Metric, plan: Plan) -> tuple[float, float] | None:
    table = plan.tables()[metric.table]
    column = table.columns[table.place_of(metric.subject)]
    per = column.divisor or 1
    return (column.between.least / per, column.between.most / per) if column.between else None
