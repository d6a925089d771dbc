"""A stretch of games as arrays, whether just played or read from a folder. Columns are converted on first use."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simulate.engine.contest import Contest
from simulate.engine.run.worker import Cells
from simulate.engine.tables import Table
from simulate.store.columns import to_arrow

Values = NDArray[Any]
T = TypeVar("T")


class CachedTable:
    """A table, and what has been worked out from it. It must not point back at its chunk: in a cycle, the arrays of
    many chunks would pile up before the garbage collector came by."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table
        self.columns: list[str] = table.column_names
        self.values: dict[str, Values] = {}
        self.derived: dict[Hashable, Any] = {}


class Rows:
    """One table's."""

    def __init__(self, chunk: "Chunk", cached: CachedTable) -> None:
        self.chunk, self.table, self.columns = chunk, cached.table, cached.columns
        self._values, self._derived = cached.values, cached.derived

    def derived(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Worked out once for the chunk."""
        if key not in self._derived:
            self._derived[key] = work_out()
        found: T = self._derived[key]
        return found

    def __len__(self) -> int:
        return int(self.table.num_rows)

    def __contains__(self, column: str) -> bool:
        return column in self.columns

    def __getitem__(self, column: str) -> Values:
        """Numbers, with NaN for a missing one; or places in `labels(column)`, with -1 for a missing one."""
        if column not in self._values:
            array = self.table[column].combine_chunks()
            if pa.types.is_dictionary(array.type):
                array = array.indices.fill_null(-1)
            self._values[column] = array.to_numpy(zero_copy_only=False)
        return self._values[column]

    def labels(self, column: str) -> list[str] | None:
        if not pa.types.is_dictionary(self.table.schema.field(column).type):
            return None
        return list(self.table[column].combine_chunks().dictionary.to_pylist())

    def is_flag(self, column: str) -> bool:
        return bool(pa.types.is_boolean(self.table.schema.field(column).type))

    def labelled(self, column: str, label: str) -> NDArray[np.bool_]:
        labels = self.labels(column) or []
        return np.equal(self[column], labels.index(label) if label in labels else -2)

    @property
    def game(self) -> Values:
        """Each row's game, counted from the chunk's first."""
        return self.derived("game", lambda: self["game"] - self.chunk.games.start)

    @property
    def seat_row(self) -> Values:
        """Each row's place in the `seats` table."""
        return self.derived("seat_row", lambda: np.asarray(self.game * self.chunk.players + self["seat"]))

    def of_seat(self, column: str) -> Values:
        return self.chunk["seats"][column].take(self.seat_row)

    def of_game(self, column: str) -> Values:
        return self.chunk["games"][column].take(self.game)

    def per_seat(self, weights: Values) -> Values:
        """Summed for each row of `seats`."""
        return np.bincount(self.seat_row, weights, len(self.chunk["seats"]))


class Chunk:
    def __init__(self, games: range, players: int, contest: Contest, read: Callable[[str], pa.Table]) -> None:
        self.games, self.players, self.contest, self._read = games, players, contest, read
        self._tables: dict[str, CachedTable] = {}

    def __getitem__(self, table: str) -> Rows:
        if table not in self._tables:
            self._tables[table] = CachedTable(self._read(table))
        return Rows(self, self._tables[table])

    def by_seat(self, values: Values) -> Values:
        """A column of `seats` with a row per game."""
        return values.reshape(len(self.games), self.players)

    @property
    def wins(self) -> Values:
        """For each row of `seats`. A team's members all have its whole win."""
        return self["seats"]["won"].astype(float) if self.contest.is_cooperative else self["seats"]["win_share"]

    @property
    def payoffs(self) -> Values:
        """For each row of `seats`, what the game is played for."""
        return self["seats"]["score"].astype(float) if self.contest.is_for_score else self.wins


def chunk_of(
    games: range, players: int, contest: Contest, tables: Mapping[str, Table], parts: Sequence[Mapping[str, Cells]]
) -> Chunk:
    """From the cells of successive parts, whose first column already counts from the first of `games`."""

    def read(name: str) -> pa.Table:
        empty = np.empty((len(tables[name].columns) + 1, 0), np.int32)
        return to_arrow(name, tables[name], games.start, np.hstack([empty, *(part[name] for part in parts)]))

    return Chunk(games, players, contest, read)
