"""Flat records, declared once as annotated classes.

A record is a ctypes structure, so the same memory is read by compiled kernels, by the same functions run as plain
Python, and by tests. Whatever its width in memory, a whole number is read as a 64-bit `int`.
"""

import ctypes
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, get_args, get_origin, get_type_hints

from simulate.engine.containers import Array as Array  # a record's fields are all named from here
from simulate.engine.containers import Stack as Stack
from simulate.engine.containers import checked_array, require_fit, stack_type
from simulate.errors import InputError

CHECKED = "checked"  # marks the arrays and stacks in users' records

Byte = Annotated[int, ctypes.c_uint8]
Short = Annotated[int, ctypes.c_int16]
Word = Annotated[int, ctypes.c_int64]
Single = Annotated[float, ctypes.c_float]


@dataclass(frozen=True)
class Link:
    """Marks a field that points at another record. Whoever sets it keeps the target alive."""

    writable: bool


READS = Link(writable=False)
WRITES = Link(writable=True)


class RecordType(type(ctypes.Structure)):  # type: ignore[misc]
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        checks = {"__setattr__": set_checked} if is_users(namespace) else {}
        return super().__new__(cls, name, bases, {**checks, **namespace, "__slots__": ()})

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        inherited = getattr(cls, "_hints_", {})
        hints = {k: v for k, v in get_type_hints(cls, include_extras=True).items() if get_origin(v) is not ClassVar}
        for field in (field for field in hints if namespace.get(field)):
            raise InputError(f"{name}.{field} cannot have a default: a record starts as zeros, so set it in play")
        cls._hints_ = hints = {k: checked(v) if is_users(namespace) else v for k, v in hints.items()} | inherited
        cls._fields_ = [(field, ctype_of(hint)) for field, hint in hints.items() if field not in inherited]
        for field, hint in hints.items():
            if field not in inherited and link_of(hint):
                setattr(cls, field, LinkField(getattr(cls, field), get_args(hint)[0]))


def is_users(namespace: dict[str, Any]) -> bool:
    return not namespace.get("__module__", __name__).startswith("simulate.")


def set_checked(record: Any, name: str, value: Any) -> None:
    if name in record._hints_ and not isinstance(value, ctypes.Structure | ctypes.Array):
        require_fit(value, ctype_of(record._hints_[name]), f"the field {name}")
    ctypes.Structure.__setattr__(record, name, value)


def checked(hint: Any) -> Any:
    base, *marks = get_args(hint) if get_origin(hint) is Annotated else [hint]
    if get_origin(base) not in (Array, Stack) or CHECKED in marks:
        return hint
    return Annotated[(get_origin(base)[checked(get_args(base)[0])], *marks, CHECKED)] if marks else hint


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
        base, mark, *more = get_args(hint)
        if get_origin(base) not in (Array, Stack):
            return mark if isinstance(mark, type) and not issubclass(mark, IntEnum) else ctype_of(base)
        item, capacity = ctype_of(get_args(base)[0]), mark if isinstance(mark, int) else len(mark)
        if get_origin(base) is Stack:
            return stack_type(item, capacity, CHECKED in more)
        return checked_array(item, capacity) if CHECKED in more else item * capacity
    if hint in (bool, float):
        return ctypes.c_bool if hint is bool else ctypes.c_double
    if isinstance(hint, type) and issubclass(hint, int | ctypes.Structure | ctypes.Array):
        return ctypes.c_int32 if issubclass(hint, int) else hint
    raise TypeError(f"a record's field is an int, float, bool, Array, Stack or record, not {hint!r}")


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


def record_type(name: str, fields: dict[str, Any], base: type[Record] = Record, module: str = __name__) -> type[Record]:
    """A record whose fields are known only at run time. With a user's `module`, it is checked as theirs are."""
    made: type[Record] = RecordType(name, (base,), {"__annotations__": fields, "__module__": module})
    return made
