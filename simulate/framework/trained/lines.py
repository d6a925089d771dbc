"""The bytes of a game's record on which each of a position's readings depends, in lines that are compared whole."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from simulate.engine.primitives import LINE
from simulate.framework.trained.fields import HALF_WORD
from simulate.framework.trained.kernel.records import (
    LAST,
    MOST_LINES,
    MOST_SLOTS,
    NO_PLACE,
    How,
    Line,
    Part,
    Position,
    Reading,
)

ALWAYS = -1 << 31  # as a least length
Row = NamedTuple("Row", [(name, int) for name in Reading._hints_])  # type: ignore[misc]


def places_of(reading: Any) -> range:
    return range(0 if reading.first == LAST else reading.first, reading.stop)


def most_features(reading: Any) -> int:
    if reading.how == How.COUNTS:
        return int(min(reading.stop, reading.high - reading.low + 1))
    return (1 if reading.first == LAST else len(places_of(reading))) * (HALF_WORD if reading.how == How.BITS else 1)


def stretches(reading: Any) -> Iterator[tuple[int, int, int, int, range]]:
    """Each with the place of its stack's length, its offset, stride and items' size, and the places of its items."""
    size = 8 if reading.how == How.FLOAT else (reading.mask & 0xFFFFFFFF).bit_length() // 8
    if reading.how != How.GIVEN:
        yield reading.length_at, reading.offset, reading.stride, size, places_of(reading)
    if reading.known_at != NO_PLACE:
        yield reading.length_at, reading.known_at, 1, 1, places_of(reading)
    if reading.length_at != NO_PLACE:
        yield NO_PLACE, reading.length_at, 0, 4, range(1)


class LinePlan:
    def __init__(self, record_size: int) -> None:
        self.last_offset = record_size - LINE
        self.lines, self.parts = list[tuple[int, ...]](), list[tuple[int, int]]()

    def add(self, position: Position, readings: Any) -> None:
        """Gives the readings their slots. A position that is too large to follow gets none."""
        rows = [Row(*values) for values in readings[position.start : position.stop].tolist()]
        plain = position.plain_stop - position.start
        slots = np.cumsum([plain, *(1 + most_features(row) for row in rows[plain:])])
        if slots[-1] <= MOST_SLOTS and len(lines := self.lines_of(rows)) <= MOST_LINES:
            readings[position.plain_stop : position.stop, Row._fields.index("slot")] = slots[:-1]
            position.slots, position.first_line, position.lines = int(slots[-1]), len(self.lines), len(lines)
            self.lines += lines

    def lines_of(self, readings: list[Any]) -> list[tuple[int, ...]]:
        """In the order of `Line`'s fields. Those of a stack are together, so that the unused ones can be skipped."""
        masks = defaultdict[tuple[int, int], defaultdict[int, int]](lambda: defaultdict(int))
        least: dict[tuple[int, int], int] = {}
        for number, reading in enumerate(readings):
            for length_at, offset, stride, size, places in stretches(reading):
                for line, mask, place in self.covering(offset, stride, size, places):
                    masks[length_at, line][number] |= mask
                    least[length_at, line] = min(least.get((length_at, line), place + 1), place + 1)
        keys, lines = sorted(masks), list[tuple[int, ...]]()
        ends = {length_at: place + 1 for place, (length_at, _) in enumerate(keys)}
        for place in reversed(range(len(keys) - 1)):  # a skipped line takes the rest of its stack with it
            if keys[place][0] == keys[place + 1][0]:
                least[keys[place]] = min(least[keys[place]], least[keys[place + 1]])
        for length_at, line in keys:
            start, offset = len(self.parts), min(line * LINE, self.last_offset)
            self.parts += [(mask << line * LINE - offset, number) for number, mask in masks[length_at, line].items()]
            test = (0, ALWAYS) if length_at == NO_PLACE else (length_at, least[length_at, line])
            lines.append((offset, *test, ends[length_at], start, len(self.parts)))
        return lines

    def covering(self, offset: int, stride: int, size: int, places: range) -> Iterator[tuple[int, int, int]]:
        """Lines, each with a bit for its bytes among these items, and the first item in it."""
        stride, (line, start) = stride or size, divmod(offset + places.start * stride, LINE)
        repeated = ((1 << stride * len(places)) - 1) // ((1 << stride) - 1)
        bits = repeated * ((1 << size) - 1) << start
        while bits:
            if mask := bits & (1 << LINE) - 1:
                yield line, mask, max((line * LINE - offset) // stride, places.start)
            line, bits = line + 1, bits >> LINE

    def arrays(self) -> tuple[Any, Any]:
        unsigned = np.dtype({"names": list(Part._hints_), "formats": [np.uint64, np.int32]}, align=True)
        return np.array(self.lines or [(0,) * len(Line._hints_)], np.int32), np.array(self.parts or [(0, 0)], unsigned)
