from pathlib import Path

import pytest

from simulate.engine.jit.units import Build
from simulate.playing import batch_runner
from simulate.runs import running

BUILD = Build()


@pytest.fixture
def guessing(monkeypatch):
    """The game's file. It is compiled once for all tests, as it is for all matches of one study."""
    for module in (running, batch_runner):
        monkeypatch.setattr(module, "Build", lambda notify: BUILD)
    return Path(__file__).with_name("guessing.py")
