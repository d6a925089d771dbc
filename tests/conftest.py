import os
import tempfile

from hypothesis import HealthCheck, settings

from tests.command import cli  # noqa: F401

# Before anything is compiled: tests run the kernels with every array index checked.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# The list of code that has been played starts empty, and is not the developer's own.
STATE = tempfile.TemporaryDirectory(prefix="simulate-state-")
os.environ["XDG_STATE_HOME"] = STATE.name

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
