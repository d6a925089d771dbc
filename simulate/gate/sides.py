"""One version of a game with its bots, ready to play. Two sides that play the same game numbers share their luck."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

from simulate.engine.run.match import Match, Plan
from simulate.framework.reporting.items import Item
from simulate.planning.items import items_of
from simulate.planning.plans import Entry
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.trials import Trials
from simulate.reviewing.edits import by_new_names
from simulate.store.chunks import Chunk


class Side:
    def __init__(self, runner: BatchRunner, setup: Setup, old_ids: Mapping[str, str] = MappingProxyType({})) -> None:
        """`old_ids` are its ids for the cards that have been renamed since."""
        self.runner, self.setup, self.old_ids = runner, setup, old_ids
        self.plan: Plan = setup.plan()
        self.trials, self._last = Trials(runner, setup), list[Chunk]()

    @cached_property
    def items(self) -> dict[str, Item]:
        return by_new_names(items_of(self.plan), self.old_ids)

    @cached_property
    def match(self) -> Match:
        return self.runner.match(self.plan)

    def chunk(self, games: range) -> Chunk:
        """All checks read the same one in turn."""
        if not (self._last and self._last[0].games == games):
            self._last = [self.runner.play(self.match, games)]
        return self._last[0]

    def seating(self, bots: Sequence[Entry]) -> "Side":
        return Side(self.runner, self.setup.but(strategies=list(bots)), self.old_ids)
