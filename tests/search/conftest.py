from pathlib import Path

import pytest

from simulate.api import running
from simulate.engine.units import Build
from simulate.studies import lab

BUILD = Build()


@pytest.fixture
def guessing(monkeypatch):
    """The game's file. It is compiled once for all tests, as it is for all matches of one study."""
    for module in (running, lab):
        monkeypatch.setattr(module, "Build", lambda notify: BUILD)
    return Path(__file__).with_name("guessing.py")
