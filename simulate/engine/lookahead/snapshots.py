"""Copying the part of a game's record that changes, and no more: of a long list, only what it holds."""

import ctypes
from collections.abc import Collection, Iterator
from typing import Annotated, Any

from simulate.engine.primitives import copy_bytes, kernel, load_int
from simulate.engine.records import Record, Stack

MOST_SPANS = 4096
SMALL = 256  # bytes; cheaper to copy whole than to look into


class Span(Record):
    start: int
    size: int
    length_at: int  # where it ends in a list: the place of that list's length
    item_size: int  # otherwise 0


Spans = Annotated[Stack[Span], MOST_SPANS]


@kernel
def copy_spans(spans: Stack[Span], target: int, source: int) -> None:
    for span in spans:
        size = span.size
        if span.item_size:  # the target's further items too, since a game may raise a list's length without adding any
            size += span.item_size * max(load_int(source + span.length_at), load_int(target + span.length_at))
        copy_bytes(target + span.start, source + span.start, size)


def pieces(kind: Any, start: int, small: int) -> Iterator[tuple[int, int, int]]:
    """Each with its start, its size, and for a list its items' size."""
    size = ctypes.sizeof(kind)
    if size > small and issubclass(kind, Stack) and (item := ctypes.sizeof(kind._hints_["items"]._type_)) <= small:
        yield start, kind.items.offset, item
    elif size > small and issubclass(kind, ctypes.Array) and (item := ctypes.sizeof(kind._type_)) > small:
        for place in range(size // item):
            yield from pieces(kind._type_, start + place * item, small)
    elif size > small and issubclass(kind, ctypes.Structure):
        yield from fields_of(kind, start, (), small)
    else:
        yield start, size, 0


def fields_of(record: Any, start: int, skipped: Collection[str], small: int) -> Iterator[tuple[int, int, int]]:
    for name, kind in (field for owner in reversed(record.__mro__) for field in vars(owner).get("_fields_", ())):
        if name not in skipped:
            yield from pieces(kind, start + getattr(record, name).offset, small)


def plan_spans(spans: Stack[Span], state: type[Record], skipped: Collection[str], small: int = SMALL) -> None:
    """Neighbouring pieces are joined, across padding too."""
    for start, size, item_size in fields_of(state, 0, skipped, small):
        if (
            not spans
            or spans[-1].item_size
            or start - spans[-1].start - spans[-1].size >= ctypes.sizeof(ctypes.c_int64)
        ):
            spans.add().start = start
        span = spans[-1]
        span.size, span.length_at, span.item_size = start + size - span.start, start, item_size
