from simulate.testing import scene  # noqa: F401
