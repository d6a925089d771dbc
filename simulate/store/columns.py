"""A chunk's cells as Arrow tables, mostly without copying."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simulate.engine.contest import TEAM
from simulate.engine.run.worker import Cells
from simulate.engine.tables import Column, Table
from simulate.errors import GameError


def array(values: NDArray[Any], valid: NDArray[np.bool_] | None = None) -> pa.Array:
    """`pa.array` would import pandas, which a run has no other use for."""
    is_flag = values.dtype == np.bool_
    buffers = [None if valid is None else bits(valid), bits(values) if is_flag else pa.py_buffer(values)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def bits(flags: NDArray[np.bool_]) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def strings(texts: list[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def convert(column: Column, cells: NDArray[np.int32]) -> pa.Array:
    if column.divisor:
        return array(cells / column.divisor)
    if column.labels is None:
        return array(cells != 0 if column.is_flag else cells, cells >= 0 if column.may_be_missing else None)
    places = np.full(max(column.labels, default=0) + 2, -1, np.int32)
    places[list(column.labels)] = range(len(column.labels))
    indices = places[np.clip(cells, -1, len(places) - 1)]  # the last place is for every code without a label
    valid = None if indices.min(initial=0) >= 0 else indices >= 0
    return pa.DictionaryArray.from_arrays(array(indices, valid), strings(list(column.labels.values())), safe=False)


def require_in_range(column: Column, cells: NDArray[np.int32], games: NDArray[np.int32], first_game: int) -> None:
    """The gate's bounds rest on it."""
    if column.between and (outside := (cells < column.between.least) | (cells > column.between.most)).any():
        row, declared = outside.argmax(), f"{column.between.least} to {column.between.most}"
        game = first_game + int(games[row])
        error = GameError(f"in game {game}, {column.name} is {cells[row]}, outside its declared range of {declared}")
        error.game = game
        raise error


def to_arrow(name: str, table: Table, first_game: int, cells: Cells) -> pa.Table:
    columns = {"game": array(np.add(cells[0], first_game, dtype=np.int64))}
    for column, values in zip(table.columns, cells[1:], strict=True):
        require_in_range(column, values, cells[0], first_game)
        columns[column.name] = convert(column, values)
        if (name, column.name) == ("seats", "won"):
            won = values.reshape(-1, table.most_rows_per_game)
            teams = cells[1 + table.place_of(TEAM)].reshape(won.shape) if table.has_teams else None
            columns["win_share"] = array(win_shares(won, teams))
    nullable = {column.name for column in table.columns if column.labels is not None or column.may_be_missing}
    fields = [pa.field(key, values.type, key in nullable) for key, values in columns.items()]
    return pa.Table.from_arrays(list(columns.values()), schema=pa.schema(fields))


def win_shares(won: NDArray[np.int32], teams: NDArray[np.int32] | None) -> NDArray[np.float64]:
    """Joint winners split the win. Each member of a team has the team's whole share."""
    if teams is None:
        winners = sum(won[:, seat] for seat in range(won.shape[1]))
    else:
        winners = np.bitwise_count(np.bitwise_or.reduce(won << teams, axis=1))
    shares: NDArray[np.float64] = (won / np.maximum(winners, 1)[:, None]).ravel()
    return shares
