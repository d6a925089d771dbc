import pytest

from tests.games.quacks.scene import Scene


@pytest.fixture
def scene(monkeypatch):
    """`scene(players=2, card="charity", set={"books.blue": 2})` sets a table for the first round."""
    return lambda **options: Scene(monkeypatch, **options)
