import os

from hypothesis import HealthCheck, settings

from tests.command import cli  # noqa: F401

# Before anything is compiled: tests run the kernels with every array index checked.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
