"""How much training has been done, counted in games or in work. It is never read from the clock."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simulate.errors import InputError
from simulate.planning.experiments import MINUTES

USUAL_MINUTES, ADAPTING_MINUTES = 2.0, 0.5
MINUTE = 2 * 60e6  # microseconds of two cores
# Microseconds, on an ordinary server.
PER_TURN, PER_READ, PER_SAMPLE, PER_LEARNED, PER_FEATURE = 1.5, 0.007, 1.0, 0.02, 0.05
PER_MATCH, PER_RULE_SET, PER_SEATING = 25_000, 20_000, 450_000  # for these, both cores wait
PER_COURSE, PER_COURSE_RULES = 4 * PER_SEATING, 2 * PER_SEATING  # setting training up


class Cost(NamedTuple):
    games: int = 0
    work: float = 0.0


def cost_of(games: int, turns: int, reads: int) -> Cost:
    return Cost(games, PER_TURN * (turns + games) + PER_READ * reads)


def minutes_in(option: str, given: Any) -> float:
    try:
        return MINUTES.read(given)
    except ValueError as error:
        raise InputError(f"{option}: {error}") from None


class Budget:
    def __init__(
        self, games: int | None, minutes: float, on_spending: Callable[["Budget"], None] = lambda budget: None
    ) -> None:
        self.most_games, self.most_work, self.on_spending = games, minutes * MINUTE, on_spending
        self.games, self.work = 0, 0.0
        self.whole: Budget | None = None

    def share_of(self, cost: Cost) -> float:
        return cost.games / self.most_games if self.most_games else cost.work / self.most_work

    @property
    def spent(self) -> float:
        """From 0 to about 1."""
        return self.share_of(Cost(self.games, self.work))

    @property
    def minutes(self) -> float:
        """In all. For a budget of games, as far as can be told by now."""
        return self.work / self.spent / MINUTE

    @property
    def left(self) -> float:
        return max(1 - self.spent, 0.0)

    def part(self, share: float) -> "Budget":
        """Of what is left. What is spent there is spent here."""
        games, minutes = self.most_games and max(int(self.most_games * self.left * share), 1), self.most_work / MINUTE
        part = Budget(games, max(minutes * self.left * share, MINUTES.low))
        part.whole = self
        return part

    def spend(self, cost: Cost) -> None:
        self.games, self.work = self.games + cost.games, self.work + cost.work
        self.on_spending(self)
        if self.whole:
            self.whole.spend(cost)
