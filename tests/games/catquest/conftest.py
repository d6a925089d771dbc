import pytest

from tests.games.catquest.props import PROPS
from tests.games.catquest.scene import Scene
from tests.games.scripted import scene_maker


@pytest.fixture
def scene(monkeypatch, tmp_path):
    """`scene(set={"rounding": "down"})` sets a table for seat 0's first turn."""
    return scene_maker(Scene, monkeypatch, tmp_path)


@pytest.fixture
def duel(scene):
    """A scene with the props: `duel({0: "hits_15"}, rounding="down")`. Dotted settings go in `set`."""

    def make(teams=None, supply=(), set=None, **switches):
        return scene(teams=teams, supplies=(supply, ()), set={**(set or {}), **switches}, **PROPS)

    return make
