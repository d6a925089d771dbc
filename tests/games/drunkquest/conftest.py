import pytest

import simulate
from tests.games.drunkquest.props import PROPS, plain_box
from tests.games.drunkquest.scene import Scene
from tests.games.scripted import scene_maker


@pytest.fixture
def scene(monkeypatch, tmp_path):
    """`scene(players=4, set={"lock_rule": "lock_holds"})` sets a table for seat 0's first turn."""
    return scene_maker(Scene, monkeypatch, tmp_path)


@pytest.fixture
def table(scene):
    """A scene with the props: `table(players=4, lock_rule="lock_holds")`."""
    return lambda players=3, **settings: scene(players=players, set=settings, **PROPS)


@pytest.fixture
def plain_run(tmp_path):
    """Compiled games from the files of `plain_box`, in which all pass and fight."""

    def run(games=2, players=3, set=None, detail=(), **tables):
        options = {"games": games, "players": players, "set": set, "detail": detail, "seed": 1, "jobs": 1}
        return simulate.run("drunkquest", strategies="chugger", rules=plain_box(tmp_path, **tables), **options)

    return run
