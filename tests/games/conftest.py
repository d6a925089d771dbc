import pytest

from simulate.testing.stage import Stage


@pytest.fixture
def stage(tmp_path_factory):
    with Stage(tmp_path_factory.mktemp("scene")) as opened:
        yield opened
