"""Holding stored JSON to the shape that it must have, before any name or path in it is used."""

import re
from collections.abc import Iterator
from typing import Any

NAME = re.compile(r"[a-z][a-z0-9_]{0,99}")
PYTHON_FILE = re.compile(r"[^\0]+\.py", re.IGNORECASE)
HASH = re.compile(r"[0-9a-f]{0,64}")
ANY_KEY = "*"


def faults(value: Any, shape: Any, place: str = "") -> Iterator[str]:
    """A shape is a type, a pattern, a range, a tuple of alternatives, a list of one shape, or a dict of shapes in
    which a key that ends in "?" may be missing."""
    if isinstance(shape, tuple):
        yield from min((list(faults(value, each, place)) for each in shape), key=len)
    elif isinstance(shape, list) and isinstance(value, list):
        yield from (fault for each in value for fault in faults(each, shape[0], place))
    elif isinstance(shape, dict) and isinstance(value, dict):
        wanted = dict.fromkeys(value, shape[ANY_KEY]) if ANY_KEY in shape else shape
        for key, inner in wanted.items():
            name = key if key in value else key.removesuffix("?")
            inside = f"{place}.{name}".lstrip(".")
            if name in value:
                yield from faults(value[name], inner, inside)
            elif name == key:
                yield f'"{inside}" is missing'
    elif not fits(value, shape):
        yield f'"{place}" cannot hold {repr(value)[:60]}'


def fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, re.Pattern):
        return isinstance(value, str) and bool(shape.fullmatch(value))
    if isinstance(shape, range):
        return type(value) is int and value in shape
    return value is None if shape is None else isinstance(shape, type) and isinstance(value, shape)
