"""An author's mistakes that would otherwise pass in silence, or be reported from inside the engine."""

import dis
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from numbers import Integral
from types import FrameType
from typing import Any

import numpy as np

from simulate.engine.bots.lint import pushed
from simulate.engine.sources import is_built_in
from simulate.errors import InputError

Function = Callable[..., Any]

RETURNS = {"score": "a whole number", "finished": "True or False"}
UNSEEDED = ("random", "numpy.random", "secrets")
MOST_CALLS_AND_LINES = 100_000


def mistake(function: Function, cause: str, line: int | None = None) -> InputError:
    return InputError(f"{function.__code__.co_filename}, line {line or function.__code__.co_firstlineno}: {cause}")


def values_in(function: Function) -> Iterator[tuple[Any, int | None]]:
    """The globals and constants that it uses, with their lines."""
    value = None
    for step in dis.get_instructions(function):
        value = pushed(step, value, function)
        yield value, step.positions.lineno if step.positions else None


def reached_from(function: Function) -> list[Function]:
    """It, and the user's functions that it can call."""
    found = [function]
    for each in found:
        for value, _ in values_in(each):
            if inspect.isfunction(value) and value not in found and not is_built_in(value):
                found.append(value)
    return found


def sets_field(function: Function, field: str) -> bool:
    steps = (step for each in reached_from(function) for step in dis.get_instructions(each))
    return any(step.opname == "STORE_ATTR" and step.argval == field for step in steps)


def refuse_other_luck(step: Function) -> None:
    for function in reached_from(step):
        for value, line in values_in(function):
            owner = getattr(value, "__self__", value)
            home = value.__name__ if inspect.ismodule(value) else type(owner).__module__
            if any(home == name or home.startswith(f"{name}.") for name in UNSEEDED):
                advice = "use g.roll(seat, faces) or g.draw(pile)"
                raise mistake(function, f"{home} would make games unrepeatable; {advice}", line)


def refuse_no_return(function: Function) -> None:
    for before, step in pairwise(dis.get_instructions(function)):
        gives = step if step.opname == "RETURN_CONST" else before
        is_constant = gives.opname.endswith("_CONST") and not (step is not gives and step.is_jump_target)
        if step.opname.startswith("RETURN_") and is_constant and gives.argval is None:
            name = function.__name__
            raise mistake(function, f"{name} must return {RETURNS[name]}, but it can end without a return")


def refuse_wrong_return(function: Function, *arguments: Any) -> None:
    """Tries it on a game that is not set up, where it has every right to fail or never end."""
    budget, answer, tracer = iter(range(MOST_CALLS_AND_LINES)), 0, sys.gettrace()

    def count(frame: FrameType, event: str, argument: Any) -> Any:
        next(budget)
        return count

    with suppress(Exception):
        sys.settrace(count)
        try:
            answer = function(*arguments)
        finally:
            sys.settrace(tracer)
    if not isinstance(answer, Integral | np.bool_):
        raise mistake(function, f"{function.__name__} must return {RETURNS[function.__name__]}, not {answer!r}")
