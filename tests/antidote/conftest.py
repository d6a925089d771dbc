import tempfile
from pathlib import Path

import pytest

from tests.antidote.scene import Scene


@pytest.fixture
def scene(monkeypatch, tmp_path):
    """`scene(players=3, variant="sour", set={"movement": "exact"})` sets a table for seat 0's first turn."""
    return lambda **options: Scene(monkeypatch, Path(tempfile.mkdtemp(dir=tmp_path)), **options)
