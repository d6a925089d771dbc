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


def least(*numbers: Any) -> None:
    """Takes the place of `min` in built-in code: numba would compile a function of its own for each mix of types."""


def greatest(*numbers: Any) -> None:
    """And of `max`."""


def counting(*limits: int) -> None:
    """And of `range`, for which numba works out the length first and allows for a step of 0."""


STAND_FOR: dict[Any, Any] = {min: least, max: greatest, range: counting}
