from functools import partial

import pytest

from simulate.games.catquest.kernel import dealing
from simulate.testing.catquest import Scene
from tests.games.catquest.props import PROPS


class ReusableScene(Scene):
    def afresh(self):
        """As it was first set, which is much quicker than a new scene."""
        for queue in (self.replies, self.faces, self.asked, self.dice, self.events):
            queue.clear()
        dealing.setup(self.game)
        return self


@pytest.fixture
def scene(stage):
    """`scene(set={"rounding": "down"})` sets a table for seat 0's first turn."""
    return partial(ReusableScene, stage)


@pytest.fixture
def duel(scene):
    """A scene with the props: `duel({0: "hits_15"}, rounding="down")`. Dotted settings go in `set`."""

    def make(teams=None, supply=(), set=None, **switches):
        return scene(teams=teams, supplies=(supply, ()), set={**(set or {}), **switches}, **PROPS)

    return make
