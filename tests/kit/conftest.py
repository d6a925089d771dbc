import numba  # noqa: F401  # it reads NUMBA_DISABLE_JIT once, so it must come before any test sets that
import pytest

from tests.quick_means import shorten_waits


@pytest.fixture
def plain_python(monkeypatch):
    """Each new game would take seconds to compile."""
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    shorten_waits(monkeypatch.setattr)
