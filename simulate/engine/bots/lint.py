"""Mistakes in a bot that would run, and silently do something else, because chips and cards are plain numbers."""

import dis
import inspect
from collections.abc import Callable
from enum import EnumMeta, IntEnum
from pathlib import Path
from typing import Any

from simulate.errors import InputError


def lint_function(function: Callable[..., Any], answers: type | None = None) -> None:
    """`answers` is what the function must return, if it is a decision."""
    value: Any = None  # what the last instruction pushed, as far as it is a known constant
    for step in dis.get_instructions(function):
        value = step.argval if step.opname == "RETURN_CONST" else value
        cause = None
        if step.opname == "IS_OP" and isinstance(value, IntEnum):
            cause = f"compare with == or !=, not `is`: the game passes {type(value).__name__} values as plain numbers"
        elif step.opname.startswith("RETURN_") and answers and is_another_kind(value, answers):
            shown = f"{type(value).__name__}.{value.name}" if isinstance(value, IntEnum) else value
            cause = f"{function.__name__} must return a {answers.__name__}, not {shown}"
        if cause:
            line = step.positions.lineno if step.positions else function.__code__.co_firstlineno
            raise InputError(f"{Path(function.__code__.co_filename).name}, line {line}: {cause}")
        value = pushed(step, value, function)


def pushed(step: dis.Instruction, below: Any, function: Callable[..., Any]) -> Any:
    if step.opname == "LOAD_GLOBAL":
        return function.__globals__.get(step.argval)
    if step.opname == "LOAD_ATTR" and (isinstance(below, EnumMeta) or inspect.ismodule(below)):
        return getattr(below, step.argval, None)
    return step.argval if step.opname == "LOAD_CONST" else None


def is_another_kind(value: Any, answers: type) -> bool:
    return (value is True or isinstance(value, IntEnum)) and type(value) is not answers
