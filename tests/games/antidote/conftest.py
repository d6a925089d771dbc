from functools import partial

import pytest

from simulate.engine.run.loop import open_game
from simulate.games.antidote import STOP
from simulate.games.antidote.kernel import dealing
from simulate.testing.antidote import Scene


class ProbedScene(Scene):
    """With what only tests of the rules themselves need."""

    def deals(self, count):
        """This table as the real setup leaves it, for each of that many games."""
        for number in range(count):
            open_game(self.game.engine, number)
            dealing.setup(self.game)
            yield self

    def afresh(self):
        """As it was first set, which is much quicker than a new scene."""
        for queue in (self.replies, self.waiting, self.faces, self.asked, self.dice):
            queue.clear()
        dealing.setup(self.game)
        self._wipe()
        return self

    def ways(self, view):
        """The answers to `step` on offer, as spaces and "stop"."""
        return {"stop" if option == STOP else self.spaces[view.here.exits[option - 1]] for option in view.options}

    def looks_around(self, seat):
        """Stop at the next `step`. The set that it returns is then filled with the ways on offer."""
        seen = set()
        self.walks(seat, lambda view: seen.update(self.ways(view)) or STOP)
        return seen


@pytest.fixture
def scene(stage):
    """`scene(players=3, variant="sour", set={"movement": "exact"})` sets a table for seat 0's first turn."""
    return partial(ProbedScene, stage)
