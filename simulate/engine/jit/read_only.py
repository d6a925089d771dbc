"""What an uncompiled bot sees: the game's records behind a wrapper that refuses writes."""

import ctypes
import inspect
from collections.abc import Iterator
from types import MethodType
from typing import Any, NoReturn

from simulate.engine.primitives import READ_ONLY
from simulate.engine.records import link_of


def protect(value: Any) -> Any:
    return ReadOnly(value) if isinstance(value, ctypes.Structure | ctypes.Array) else value


class ReadOnly:
    __slots__ = ("_record",)
    _record: Any

    def __init__(self, record: Any) -> None:
        object.__setattr__(self, "_record", record)

    def __getattr__(self, name: str) -> Any:
        record = self._record
        member = getattr(type(record), name, None)
        if inspect.isfunction(member):
            return MethodType(member, self)
        value = getattr(record, name)
        if isinstance(value, int | float):
            return value
        link = link_of(getattr(record, "_hints_", {}).get(name))
        return value if link and link.writable else protect(value)

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise TypeError(READ_ONLY)

    def __setitem__(self, index: int, value: Any) -> NoReturn:
        raise TypeError(READ_ONLY)

    def __getitem__(self, index: int) -> Any:
        return protect(self._record[index])

    def __iter__(self) -> Iterator[Any]:
        return map(protect, self._record)

    def __len__(self) -> int:
        return len(self._record)

    def __bool__(self) -> bool:
        return bool(self._record)

    def __contains__(self, item: Any) -> bool:
        return item in self._record
