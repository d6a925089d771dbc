"""Flat records, declared once as annotated classes.

A record is a ctypes structure, so the same memory is read by compiled kernels, by the same functions run as plain
Python, and by tests. Whatever its width in memory, a whole number is read as a 64-bit `int`.
"""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args, get_origin, get_type_hints

from simulate.engine.primitives import checks_bounds, copy_into

T = TypeVar("T")

Byte = Annotated[int, ctypes.c_uint8]
Short = Annotated[int, ctypes.c_int16]
Word = Annotated[int, ctypes.c_int64]


@dataclass(frozen=True)
class Link:
    """Marks a field that points at another record. Whoever sets it keeps the target alive."""

    writable: bool


READS = Link(writable=False)
WRITES = Link(writable=True)


class Array(Generic[T]):
    """`Annotated[Array[T], N]`: N items. N may be an enum, which then names the items."""

    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> T: ...
        def __setitem__(self, index: int | slice, value: T | list[T]) -> None: ...
        def __iter__(self) -> Iterator[T]: ...
        def __len__(self) -> int: ...


class Stack(Generic[T]):
    """`Annotated[Stack[T], N]`: a list of at most N items."""

    length: int
    items: Array[T]

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[T]:
        return (self.items[index] for index in range(self.length))

    def __getitem__(self, index: int) -> T:
        if index < 0:
            index += self.length
        if checks_bounds() and not 0 <= index < self.length:
            raise IndexError("list index out of range")
        return self.items[index]

    def __contains__(self, item: T) -> bool:
        return self.find(item) >= 0

    def find(self, item: T) -> int:
        """The index of the last such item, or -1."""
        index = self.length - 1
        while index >= 0 and self.items[index] != item:
            index -= 1
        return index

    def count(self, item: T) -> int:
        found = 0
        for other in self:
            found += other == item
        return found

    def append(self, item: T) -> None:
        self.items[self.length] = item
        self.length += 1

    def add(self) -> T:
        """Grow by one record and return it, with whatever it last held."""
        self.length += 1
        return self.items[self.length - 1]

    def extend(self, other: "Stack[T]") -> None:
        """Needs room for the other's whole capacity: a copy of fixed size has no branch to mispredict."""
        copy_into(self.items, self.length, other.items)
        self.length += other.length

    def pop(self) -> T:
        self.length -= 1
        return self.items[self.length]

    def pluck(self, index: int) -> T:
        """Take a number out and fill its place with the last one."""
        item = self.items[index]
        self.length -= 1
        self.items[index] = self.items[self.length]
        return item

    def delete(self, index: int) -> None:
        """Take an item out and keep the order of the rest."""
        self.length -= 1
        for later in range(index, self.length):
            self.items[later] = self.items[later + 1]

    def clear(self) -> None:
        self.length = 0


class RecordType(type(ctypes.Structure)):  # type: ignore[misc]
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        return super().__new__(cls, name, bases, {**namespace, "__slots__": ()})

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        inherited = getattr(cls, "_hints_", {})
        hints = {k: v for k, v in get_type_hints(cls, include_extras=True).items() if get_origin(v) is not ClassVar}
        cls._hints_ = hints
        cls._fields_ = [(field, ctype_of(hint)) for field, hint in hints.items() if field not in inherited]
        for field, hint in hints.items():
            if field not in inherited and link_of(hint):
                setattr(cls, field, LinkField(getattr(cls, field), get_args(hint)[0]))


class LinkField:
    def __init__(self, address_field: Any, target: type["Record"]) -> None:
        self.address_field, self.target, self.offset = address_field, target, address_field.offset

    def __get__(self, record: Any, owner: type) -> Any:
        return self if record is None else self.target.from_address(self.address_field.__get__(record, owner))

    def __set__(self, record: Any, target: Any) -> None:
        self.address_field.__set__(record, ctypes.addressof(target))


def link_of(hint: Any) -> Link | None:
    marks = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    return next((mark for mark in marks if isinstance(mark, Link)), None)


def ctype_of(hint: Any) -> Any:
    if link_of(hint):
        return ctypes.c_int64
    if get_origin(hint) is Annotated:
        base, mark, *_ = get_args(hint)
        if get_origin(base) not in (Array, Stack):
            return mark if isinstance(mark, type) and not issubclass(mark, IntEnum) else ctype_of(base)
        item, capacity = get_args(base)[0], mark if isinstance(mark, int) else len(mark)
        return ctype_of(item) * capacity if get_origin(base) is Array else stack_type(ctype_of(item), capacity)
    if hint in (bool, float):
        return ctypes.c_bool if hint is bool else ctypes.c_double
    if isinstance(hint, type) and issubclass(hint, int | ctypes.Structure | ctypes.Array):
        return ctypes.c_int32 if issubclass(hint, int) else hint
    raise TypeError(f"a record's field is an int, float, bool, Array, Stack or record, not {hint!r}")


@cache
def stack_type(item: Any, capacity: int) -> Any:
    hints = {"length": int, "items": item * capacity}
    fields = [("length", ctypes.c_int32), ("items", item * capacity)]
    structure: Any = type(ctypes.Structure)
    return structure("Stack", (ctypes.Structure, Stack), {"_fields_": fields, "_hints_": hints, "__slots__": ()})


if TYPE_CHECKING:

    class Record:  # not ctypes' stub, which accepts any field name
        _hints_: ClassVar[dict[str, Any]]

        @classmethod
        def from_address(cls, address: int) -> Self: ...
        @classmethod
        def from_buffer(cls, source: Any) -> Self: ...
        @classmethod
        def from_buffer_copy(cls, source: Any) -> Self: ...

else:

    class Record(ctypes.Structure, metaclass=RecordType):
        """Subclass it and annotate the fields."""


def size_of(record: Any) -> int:
    return ctypes.sizeof(record)


def record_type(name: str, fields: dict[str, Any], base: type[Record] = Record) -> type[Record]:
    """A record whose fields are known only at run time."""
    made: type[Record] = RecordType(name, (base,), {"__annotations__": fields})
    return made
