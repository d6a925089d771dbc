import pytest

from simulate.engine.run.match import Match


@pytest.fixture
def no_play(monkeypatch):
    """Nothing is compiled or played without a match."""
    monkeypatch.setattr(Match, "__init__", lambda *_, **__: pytest.fail("a match was set up"))
