"""numba's types for records, arrays and stacks. A type says whether its holder may write."""

import ctypes
from typing import Any

from numba.core import types

from simulate.engine.records import Stack, ctype_of

FLOATS = (ctypes.c_float, ctypes.c_double)


class RawInt(ctypes.c_int32):
    """Read from a record whose fields have other names."""


class Ref(types.Type):
    def __init__(self, ctype: Any, writable: bool) -> None:
        self.ctype, self.writable = ctype, writable
        super().__init__(ctype.__name__)

    @property
    def key(self) -> tuple[Any, bool]:
        return self.ctype, self.writable


class IterableRef(Ref, types.IterableType):
    """An array, a stack, or a set of numbers with a `next_member` method."""

    @property
    def iterator_type(self) -> Any:
        return Cursor(self)

    @property
    def item_type(self) -> Any:
        if issubclass(self.ctype, Stack):
            return value_type(ctype_of(self.ctype._hints_["items"])._type_, self.writable)
        return value_type(self.ctype._type_, self.writable) if is_array(self) else types.int64


class Cursor(types.SimpleIteratorType):
    def __init__(self, source: IterableRef) -> None:
        self.source = source
        super().__init__(f"cursor({source})", source.item_type)

    @property
    def key(self) -> Any:
        return self.source


def value_type(ctype: Any, writable: bool) -> Any:
    """The type of what is read from memory of this layout."""
    if issubclass(ctype, ctypes.Array | Stack) or hasattr(ctype, "next_member"):
        return IterableRef(ctype, writable)
    if issubclass(ctype, ctypes.Structure):
        return Ref(ctype, writable)
    return types.boolean if ctype is ctypes.c_bool else types.float64 if ctype in FLOATS else types.int64


def is_array(ref: Any) -> bool:
    return isinstance(ref, Ref) and issubclass(ref.ctype, ctypes.Array)
