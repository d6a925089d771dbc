"""The few operations that Python and compiled code must spell differently.

These are the Python spellings; `jit/compiler/primitives.py` has the compiled ones, and tests hold the two together.
"""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

READ_ONLY = "a bot, like `score`, may read the game but not change it; a bot keeps notes in its own memory"
LINE = 64  # bytes
WORD_MASK = (1 << 64) - 1


def kernel(function: F) -> F:
    """Marks a function that runs inside games. It stays plain Python until a compiled unit calls it."""
    return function


def inlined(function: F) -> F:
    """A kernel function that is always compiled into its callers: for the hottest paths only."""
    function.inlining = "alwaysinline"  # type: ignore[attr-defined]
    return function


def rarely(function: F) -> F:
    """A kernel function that is kept out of its callers, which stay small and quick to compile."""
    function.inlining = "noinline"  # type: ignore[attr-defined]
    return function


def story_only(function: F) -> F:
    """Calls to it are left out of compiled code. A replay runs the same kernel uncompiled, and hears them."""
    function.story_only = True  # type: ignore[attr-defined]
    return function


def checks_bounds() -> bool:
    """False only in built-in compiled code, outside tests."""
    return True


def wrap(number: int) -> int:
    """Reduce to a signed 64-bit word, as machine arithmetic does."""
    return (number + (1 << 63) & WORD_MASK) - (1 << 63)


def shift_down(word: int, places: int) -> int:
    """Shift a word right, filling with zeros."""
    return wrap((word & WORD_MASK) >> places)


def lowest_bit(word: int) -> int:
    """64 if there is none."""
    return (word & -word).bit_length() - 1 if word else 64


def highest_bit(word: int) -> int:
    return (word & WORD_MASK).bit_length() - 1


def bit_count(word: int) -> int:
    return (word & WORD_MASK).bit_count()


def nth_bit(word: int, index: int) -> int:
    """Of its set bits, counted from 0."""
    return list(members(word))[index]


def members(word: int) -> Iterator[int]:
    """The set bits of a word, lowest first."""
    word &= WORD_MASK
    while word:
        yield lowest_bit(word)
        word &= word - 1


def clear(record: Any) -> None:
    if hasattr(record, "_record"):
        raise TypeError(READ_ONLY)
    ctypes.memset(ctypes.addressof(record), 0, ctypes.sizeof(record))


def clear_start(record: Any, size: int) -> None:
    """Zero the first `size` bytes."""
    ctypes.memset(ctypes.addressof(record), 0, size)


def copy_into(target: Any, start: int, source: Any) -> None:
    """Copy a whole array into a longer one."""
    target[start : start + len(source)] = source[:]


def as_ints(record: Any) -> Any:
    """A record of nothing but `int` fields, seen as an array."""
    return (ctypes.c_int32 * (ctypes.sizeof(record) // 4)).from_address(ctypes.addressof(record))


def store_int(address: int, index: int, value: int) -> None:
    """Write to an int32 array outside the game's record. The caller checks the bounds."""
    ctypes.c_int32.from_address(address + 4 * index).value = value


def load_int(address: int) -> int:
    return ctypes.c_int32.from_address(address).value


def load_float(address: int) -> float:
    return ctypes.c_double.from_address(address).value


def copy_bytes(target: int, source: int, size: int) -> None:
    ctypes.memmove(target, source, size)


def bytes_below(array: Any, limit: int) -> int:
    """A bit for each of an array's first 64 bytes that is less than `limit`, which is from 0 to 255."""
    return wrap(sum((byte < limit) << place for place, byte in enumerate(ctypes.string_at(address_of(array), LINE))))


def copy_line(target: int, source: int) -> int:
    """Returns a bit for each byte that was different."""
    pairs = zip(ctypes.string_at(target, LINE), ctypes.string_at(source, LINE), strict=True)
    ctypes.memmove(target, source, LINE)
    return wrap(sum((old != new) << place for place, (old, new) in enumerate(pairs)))


def address_of(given: Any) -> int:
    """An argument as a machine word: a number as it is, a record (read-only or not) by its address."""
    return given if isinstance(given, int) else ctypes.addressof(getattr(given, "_record", given))
