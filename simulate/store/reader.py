"""Reading a result folder, a chunk at a time or whole."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simulate.errors import InputError, unknown
from simulate.store.chunks import Chunk
from simulate.store.folders import chunk_file_name, chunks_in
from simulate.store.manifest import read_manifest
from simulate.store.seals import is_intact


def read_file(folder: Path, table: str, games: range, players: int, columns: Sequence[str] | None = None) -> pa.Table:
    path = folder / table / chunk_file_name(games)
    try:
        with path.open("rb") as raw:
            if not is_intact(raw):
                raise ValueError("the footer does not match its checksum")
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            rows, span = file.read(columns, use_threads=False), file.metadata.row_group(0).column(0).statistics
    except (OSError, ValueError, IndexError, pa.ArrowException):
        raise InputError(f"{path} is {'damaged' if path.exists() else 'missing'}") from None
    wanted = {"games": len(games), "seats": len(games) * players}.get(table, rows.num_rows)
    if rows.num_rows != wanted or (span and span.has_min_max and not (span.min in games and span.max in games)):
        raise InputError(f"{path} is damaged: it holds other games than its name says")
    return rows


class StoredRun:
    def __init__(self, folder: Path) -> None:
        self.folder, self.manifest = folder, read_manifest(folder)
        self.chunks = chunks_in(folder / "games")
        self.is_complete = bool(self.manifest["progress"].get("complete"))
        if self.is_complete:
            ends = [0, *(chunk.stop for chunk in self.chunks)]
            starts = [*(chunk.start for chunk in self.chunks), self.manifest["progress"]["games"]]
            for end, start in zip(ends, starts, strict=True):
                if end != start:
                    cause = "is missing" if end < start else "is there twice, or is not of this run"
                    first, last = min(end, start), max(end, start) - 1
                    raise InputError(f"{folder / 'games'}: the file for games {first} to {last} {cause}")
        elif not self.chunks:
            raise InputError(f"{folder}: the run has not finished any games")

    @property
    def games(self) -> int:
        return sum(map(len, self.chunks))

    def read_chunk(self, table: str, chunk: range, columns: Sequence[str] | None = None) -> pa.Table:
        if table not in self.manifest["tables"]:
            raise InputError(f"{self.folder}: {unknown('table', table, self.manifest['tables'])} Others need --detail.")
        return read_file(self.folder, table, chunk, self.manifest["players"], columns)

    def chunk(self, games: range, columns: Mapping[str, Sequence[str]] | None = None) -> Chunk:
        """A table is read when it is first used: whole, unless `columns` lists some for it."""

        def read(table: str) -> pa.Table:
            return self.read_chunk(table, games, (columns or {}).get(table))

        return Chunk(games, self.manifest["players"], bool(self.manifest.get("cooperative")), read)

    def stretch(self, games: range) -> Chunk:
        """Any stored games in a row, whichever files hold them."""

        def read(table: str) -> pa.Table:
            held = [chunk for chunk in self.chunks if chunk.start < games.stop and games.start < chunk.stop]
            rows = pa.concat_tables(self.read_chunk(table, chunk) for chunk in held)
            first, last = np.searchsorted(rows["game"].to_numpy(), [games.start, games.stop])
            return rows.slice(first, last - first)

        return Chunk(games, self.manifest["players"], bool(self.manifest.get("cooperative")), read)

    @property
    def unbroken(self) -> int:
        """How many games there are before the first that is missing."""
        ends = [0, *(chunk.stop for chunk in self.chunks)]
        return next((end for end, chunk in zip(ends, self.chunks, strict=False) if end != chunk.start), ends[-1])

    def read(self, table: str) -> pa.Table:
        return pa.concat_tables(self.read_chunk(table, chunk) for chunk in self.chunks)

    def read_game(self, table: str, game: int) -> pa.Table:
        chunk = next((chunk for chunk in self.chunks if game in chunk), None)
        if chunk is None:
            held = f"games 0 to {self.games - 1}" if self.is_complete else f"{self.games:,} games of an unfinished run"
            raise InputError(f"{self.folder} has no game {game}: it holds {held}")
        rows = self.read_chunk(table, chunk)
        per_game = rows.num_rows // len(chunk)
        return rows.slice((game - chunk.start) * per_game, per_game)
