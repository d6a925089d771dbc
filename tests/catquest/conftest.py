import pytest

from tests.catquest.scene import Scene
from tests.scripted import scene_maker


@pytest.fixture
def scene(monkeypatch, tmp_path):
    """`scene(set={"rounding": "down"})` sets a table for seat 0's first turn."""
    return scene_maker(Scene, monkeypatch, tmp_path)
