from functools import partial

import pytest

from simulate.testing.quacks import Scene


@pytest.fixture
def scene(stage):
    """`scene(players=2, card="charity", set={"books.blue": 2})` sets a table for the first round."""
    return partial(Scene, stage)
