"""The versions that compile a game. We build on numba's internals, so another series may play other games."""

import platform
from functools import cache
from importlib.metadata import version

from simulate.errors import SimulateError

NUMBA_SERIES = "0.68"  # as in pyproject.toml


@cache
def versions() -> dict[str, str]:
    return {"python": platform.python_version(), "numba": version("numba"), "llvmlite": version("llvmlite")}


def require_supported_numba() -> None:
    import numba  # it is slow to import, and a warm run does without it

    if not numba.__version__.startswith(f"{NUMBA_SERIES}."):
        cause = f"numba {numba.__version__} is installed, and only {NUMBA_SERIES} is known to compile games rightly"
        raise SimulateError(f'{cause}. Run: pip install "numba=={NUMBA_SERIES}.*"')
