"""What the pipeline puts into a function's IR, for later stages to give meaning to."""

import inspect
from dataclasses import dataclass
from typing import Any

is_function = inspect.isfunction


@dataclass(frozen=True)
class Handle:
    """Stands in the IR for a plain function, which numba would refuse."""

    function: Any


def nothing(*ignored: Any) -> None:
    """Takes the place of a `story_only` function."""


def stop_if_interrupted() -> None:
    """Put into every loop of a user's code, so that Ctrl-C ends even an endless one."""
