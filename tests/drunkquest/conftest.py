import pytest

from tests.drunkquest.scene import Scene
from tests.scripted import scene_maker


@pytest.fixture
def scene(monkeypatch, tmp_path):
    """`scene(players=4, set={"lock_rule": "lock_holds"})` sets a table for seat 0's first turn."""
    return scene_maker(Scene, monkeypatch, tmp_path)
