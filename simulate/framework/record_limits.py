"""How large a user's records may be. Each thread holds copies, and the compiler walks every field."""

import ctypes
from typing import Any

from simulate.engine.records import Record, Stack, size_of
from simulate.errors import InputError

LARGEST_STATE = 16_000_000  # bytes
DEEPEST, MOST_FIELDS = 32, 10_000


def refuse_intricate(record: type[Record]) -> None:
    """A record's fields count each time that it is used, and those of an array's items once."""
    fields = 0
    waiting: list[tuple[Any, int]] = [(record, 1)]
    while waiting:
        kind, depth = waiting.pop()
        if issubclass(kind, Stack | ctypes.Array):
            inside = [(dict(kind._fields_)["items"] if issubclass(kind, Stack) else kind)._type_]
        elif issubclass(kind, ctypes.Structure):
            inside = [field[1] for owner in kind.__mro__ for field in vars(owner).get("_fields_", ())]
            fields += len(inside)
        else:
            continue
        if depth > DEEPEST:
            raise InputError(f"{record.__name__} has records, arrays or stacks nested more than {DEEPEST} deep")
        if fields > MOST_FIELDS:
            cause = f"more than {MOST_FIELDS:,} fields, with those of the records in it"
            raise InputError(f"{record.__name__} has {cause}; keep like things in an Array")
        waiting += [(each, depth + 1) for each in inside]


def refuse_large(table: type[Record], secret: type[Record], hand: type[Record], hands: int) -> None:
    sizes = {
        "table": size_of(table),
        "secret": size_of(secret),
        f"{hands} hands": hands * size_of(hand),
    }
    if (total := sum(sizes.values())) > LARGEST_STATE:
        largest = max(sizes, key=lambda part: sizes[part])
        cause = f"the game's records take {total:,} bytes, and the most is {LARGEST_STATE:,}"
        raise InputError(f"{cause}; shorten the arrays in its {largest}, and keep fixed numbers outside the records")
