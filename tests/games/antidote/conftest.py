import pytest

from tests.games.antidote.scene import Scene
from tests.games.scripted import scene_maker


@pytest.fixture
def scene(monkeypatch, tmp_path):
    """`scene(players=3, variant="sour", set={"movement": "exact"})` sets a table for seat 0's first turn."""
    return scene_maker(Scene, monkeypatch, tmp_path)
