"""Arrays and stacks: the lists that a record can hold. Users' records get the checked kinds, which act as a list
does or raise an error."""

import ctypes
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from simulate.engine.primitives import checks_bounds, clear, copy_into

T = TypeVar("T")

SMALL_RECORD = 64  # bytes
WHOLE_NUMBERS = (ctypes.c_bool, ctypes.c_uint8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64)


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


class CheckedStack(Stack[T]):
    def __iter__(self) -> Iterator[T]:
        index = 0
        while index < self.length:
            yield self.items[index]
            index += 1

    def place_of(self, index: int) -> int:
        if not -self.length <= index < self.length:
            raise IndexError("list index out of range")
        return index + self.length if index < 0 else index

    def extend(self, other: Stack[T]) -> None:
        for index in range(len(other)):
            self.append(other[index])

    def pop(self) -> T:
        return self.pluck(-1)

    def pluck(self, index: int) -> T:
        place = self.place_of(index)
        item = self.items[place]
        self.length -= 1
        self.items[place] = self.items[self.length]
        return item

    def delete(self, index: int) -> None:
        for later in range(self.place_of(index), self.length - 1):
            self.items[later] = self.items[later + 1]
        self.length -= 1


class RecordStack(CheckedStack[T]):
    """A record is read where it lies, so one that is taken out is first set aside. The place that a moved one leaves
    is cleared, which lets compiled code notice a name that still points there."""

    _taken: Array[T]
    _last_taken: int

    def add(self) -> T:
        clear(self.items[self.length])
        self.length += 1
        return self.items[self.length - 1]

    def pluck(self, index: int) -> T:
        place = self.place_of(index)
        self._last_taken = (self._last_taken + 1) % len(self._taken)
        self._taken[self._last_taken] = self.items[place]
        self.length -= 1
        if place < self.length:
            self.items[place] = self.items[self.length]
            clear(self.items[self.length])
        return self._taken[self._last_taken]

    def delete(self, index: int) -> None:
        place = self.place_of(index)
        self.length -= 1
        for later in range(place, self.length):
            self.items[later] = self.items[later + 1]
        if place < self.length:
            clear(self.items[self.length])

    def clear(self) -> None:
        """As a removal, which compiled code knows to follow."""
        while self.length:
            self.pop()


def limits_of(ctype: Any) -> range:
    bits = 1 if ctype is ctypes.c_bool else 8 * ctypes.sizeof(ctype)
    return range(1 << bits) if ctype in (ctypes.c_bool, ctypes.c_uint8) else range(-1 << bits - 1, 1 << bits - 1)


def too_wide(ctype: Any, what: str) -> str:
    limits = limits_of(ctype)
    if ctype is ctypes.c_bool:
        return f"{what} holds only True or False"
    return f"{what} holds at most {'±' if limits.start else ''}{limits.stop - 1:,}"


def require_fit(value: Any, ctype: Any, what: str) -> None:
    """ctypes would keep the low bits."""
    if ctype in WHOLE_NUMBERS and int(value) not in limits_of(ctype):
        raise OverflowError(too_wide(ctype, what))


@cache
def checked_array(item: Any, capacity: int) -> Any:
    plain = item * capacity

    def inside(index: int | slice) -> int | slice:
        if not isinstance(index, slice) and index < 0:
            raise IndexError("array index out of range")
        return index

    def read(array: Any, index: int | slice) -> Any:
        return plain.__getitem__(array, inside(index))

    def write(array: Any, index: int | slice, value: Any) -> None:
        for each in value if isinstance(index, slice) else [value]:
            require_fit(each, item, "an item of an array or stack")
        plain.__setitem__(array, inside(index), value)

    return type(plain.__name__, (plain,), {"__getitem__": read, "__setitem__": write, "is_checked": True})


@cache
def stack_type(item: Any, capacity: int, is_checked: bool) -> Any:
    kind: Any = CheckedStack if is_checked else Stack
    fields: dict[str, Any] = {"length": int}
    if is_checked and issubclass(item, ctypes.Structure | ctypes.Array):
        kind = RecordStack
        fields |= {"_last_taken": int, "_taken": item * (8 if ctypes.sizeof(item) <= SMALL_RECORD else 2)}
    fields["items"] = checked_array(item, capacity) if is_checked else item * capacity
    layout = [(name, ctypes.c_int32 if hint is int else hint) for name, hint in fields.items()]
    structure: Any = type(ctypes.Structure)
    return structure("Stack", (ctypes.Structure, kind), {"_fields_": layout, "_hints_": fields, "__slots__": ()})
