"""Where most games time out, every win rate is near 0 and says nothing of balance."""

from typing import NamedTuple

from simulate.analysis.metrics import Metric
from simulate.store.chunks import Chunk

TIMEOUT = "timeout"
TIMEOUTS = Metric("share", "games", TIMEOUT)


class Timeouts(NamedTuple):
    games: int = 0
    timed_out: int = 0
    example: str = ""  # the command that replays one

    def plus(self, more: "Timeouts") -> "Timeouts":
        return Timeouts(self.games + more.games, self.timed_out + more.timed_out, self.example or more.example)

    @property
    def are_most(self) -> bool:
        return is_most(self.timed_out, self.games)

    def notice(self, where: str = "") -> str:
        count = f"{self.timed_out:,} of {self.games:,} games timed out"
        advice = "Raise the limit on a game's length, or see why they do not end"
        return f"No verdict{where and f' for {where}'}: {count}, so win rates say nothing. {advice}: {self.example}"


def is_most(timed_out: float, games: float) -> bool:
    return 2 * timed_out > games


def timed_out_in(chunk: Chunk) -> list[int]:
    """The games' numbers."""
    games = chunk["games"]
    return list(games["game"][games.labelled("outcome", TIMEOUT)].tolist())
