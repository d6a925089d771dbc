import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from simulate.engine.jit.units import Build
from tests import ROOT
from tests.charms import charms, trained_folder  # noqa: F401
from tests.command import cli  # noqa: F401

# Before anything is compiled: tests run the kernels with every array index checked.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# The list of code that has been played starts empty, and is not the developer's own.
STATE = tempfile.TemporaryDirectory(prefix="simulate-state-")
os.environ["XDG_STATE_HOME"] = STATE.name

# Hypothesis would also try the numbers in whatever source is imported, so that any edit changed every example.
providers._get_local_constants = providers.Constants
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def one_build():
    return Build()


@pytest.fixture
def shared_build(one_build, monkeypatch):
    """Tests then try a user's game once between them, as one study does for its matches."""
    for module in ("simulate.runs.running", "simulate.playing.batch_runner"):
        monkeypatch.setattr(f"{module}.Build", lambda notify: one_build)


@pytest.fixture
def guessing(shared_build):
    return ROOT / "tests/own_games/guessing.py"
