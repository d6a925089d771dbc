"""Boards: spaces and the links between them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from string import ascii_lowercase
from typing import Self

import numpy as np

from simulate.errors import InputError, unknown
from simulate.framework.graphs import shorten
from simulate.kit.kernel.components import MOST_NEIGHBOURS, MOST_SPACES, NOWHERE, BoardData

Links = tuple[tuple[int, ...], ...]


class Board:
    def __init__(self, links: Mapping[str, Iterable[str]], one_way: bool = False) -> None:
        """Each space with those that it leads to. Spaces are numbered from 0, in this order."""
        if not (isinstance(links, Mapping) and 0 < len(links) <= MOST_SPACES):
            raise InputError(f"a board takes a dict of 1 to {MOST_SPACES:,} spaces, each with a list of its neighbours")
        self.names, self.columns = list(map(str, links)), len(links)
        self._numbers = {name: number for number, name in enumerate(self.names)}
        found = [set[int]() for _ in links]
        for start, others in enumerate(links.values()):
            for end in map(self.space, [others] if isinstance(others, str) else others):
                found[start].add(end)
                found[end] |= set() if one_way else {start}
        self.links: Links = tuple(tuple(sorted(ends - {start})) for start, ends in enumerate(found))
        if max(map(len, self.links)) > MOST_NEIGHBOURS:
            raise InputError(f"a space has at most {MOST_NEIGHBOURS} neighbours")

    def space(self, name: str) -> int:
        if str(name) not in self._numbers:
            raise InputError(unknown("space", str(name), self.names))
        return self._numbers[str(name)]

    def without(self, *names: str) -> Self:
        """These spaces keep their numbers, and lose their links."""
        cut = set(map(self.space, names))
        kept = ([] if start in cut else set(ends) - cut for start, ends in enumerate(self.links))
        board = type(self)(
            {name: [self.names[n] for n in ends] for name, ends in zip(self.names, kept, strict=True)}, True
        )
        board.columns = self.columns
        return board

    @property
    def data(self) -> BoardData:
        return packed(self.links, self.columns)


@lru_cache(maxsize=4)
def packed(links: Links, columns: int) -> BoardData:
    data, count = BoardData(), len(links)
    data.spaces, data._columns, data._rows = count, columns, count // columns
    steps = np.full((count, count), MOST_SPACES, np.int32)
    for start, ends in enumerate(links):
        steps[start, list(ends)], steps[start, start] = 1, 0
        for end in ends:
            data._neighbours[start].append(end)
    shorten(steps)
    cells = np.frombuffer(data._steps, np.int16).reshape(MOST_SPACES, -1)  # type: ignore[call-overload]
    cells[:count, :count] = np.where(steps < MOST_SPACES, steps, NOWHERE)
    return data


def grid(columns: int, rows: int, steps_by_row: tuple[Iterable[tuple[int, int]], ...]) -> Board:
    """Spaces are named as in a spreadsheet, from a1."""
    if not (isinstance(columns, int) and isinstance(rows, int) and columns > 0 and 0 < columns * rows <= MOST_SPACES):
        raise InputError(f"a grid has whole numbers of columns and rows, and 1 to {MOST_SPACES:,} spaces")
    letters = ["".join(word) for length in (1, 2, 3) for word in product(ascii_lowercase, repeat=length)]
    names = {(x, y): f"{letters[x]}{y + 1}" for y in range(rows) for x in range(columns)}
    near = ([(x + dx, y + dy) for dx, dy in steps_by_row[y % len(steps_by_row)]] for x, y in names)
    board = Board(
        {name: [names[p] for p in places if p in names] for name, places in zip(names.values(), near, strict=True)}
    )
    board.columns = columns
    return board


def square_grid(columns: int, rows: int, diagonals: bool = False) -> Board:
    return grid(columns, rows, ([(1, 0), (0, 1), *([(1, 1), (-1, 1)] if diagonals else [])],))


def hex_grid(columns: int, rows: int) -> Board:
    """Every second row lies half a space to the right."""
    return grid(columns, rows, ([(1, 0), (-1, 1), (0, 1)], [(1, 0), (0, 1), (1, 1)]))
