"""Reading a result folder, a chunk at a time or whole."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simulate.engine.contest import Contest
from simulate.engine.game import CountedEffect
from simulate.errors import InputError, unknown
from simulate.store import checksums
from simulate.store.chunks import Chunk
from simulate.store.folders import chunk_file_name, chunks_in
from simulate.store.manifest import FIRED_KEY, Manifest, read_manifest


def refuse_other_runs(folder: Path, manifest: Manifest) -> None:
    """A file that cannot be read at all is named when its rows are wanted."""
    for table in manifest["tables"]:
        for path in (folder / table / chunk_file_name(games) for games in chunks_in(folder / table)):
            with suppress(OSError, ValueError), path.open("rb") as file:
                footer = checksums.read_footer(file)
                if checksums.KEY.encode() in footer and not checksums.is_of_run(footer, manifest.get("run_id")):
                    raise InputError(f"{path} belongs to another run; move it away, and --resume plays its games again")


def read_file(
    folder: Path, manifest: Manifest, table: str, games: range, columns: Sequence[str] | None = None
) -> pa.Table:
    path, players, run_id = folder / table / chunk_file_name(games), manifest["players"], manifest.get("run_id")
    try:
        with path.open("rb") as raw:
            footer = checksums.read_footer(raw)
        if run_id is not None and checksums.run_mark(run_id, table).encode() not in footer:
            raise ValueError("it is not this table's")
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            rows, span = file.read(columns, use_threads=False), file.metadata.row_group(0).column(0).statistics
    except (OSError, ValueError, IndexError, pa.ArrowException):
        raise InputError(f"{path} is {'damaged' if path.exists() else 'missing'}") from None
    wanted = {"games": len(games), "seats": len(games) * players}.get(table, rows.num_rows)
    if rows.num_rows != wanted or (span and span.has_min_max and not (span.min in games and span.max in games)):
        raise InputError(f"{path} is damaged: it holds other games than its name says")
    return rows


def refuse_overlaps(place: Path, chunks: Sequence[range]) -> None:
    for before, chunk in pairwise(chunks):
        if chunk.start < before.stop:
            raise InputError(f"{place}: {chunk_file_name(before)} and {chunk_file_name(chunk)} hold some games twice")


class StoredRun:
    def __init__(self, folder: Path) -> None:
        self.folder, self.manifest = folder, read_manifest(folder)
        self.chunks = chunks_in(folder / "games")
        refuse_other_runs(folder, self.manifest)
        refuse_overlaps(folder / "games", self.chunks)
        self.is_complete = bool(self.manifest["progress"].get("complete"))
        if self.is_complete:
            ends = [0, *(chunk.stop for chunk in self.chunks)]
            starts = [*(chunk.start for chunk in self.chunks), self.manifest["progress"]["games"]]
            for end, start in zip(ends, starts, strict=True):
                if end != start:
                    cause = "is missing" if end < start else "is not of this run"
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
        return read_file(self.folder, self.manifest, table, chunk, columns)

    def chunk(self, games: range, columns: Mapping[str, Sequence[str]] | None = None) -> Chunk:
        """A table is read when it is first used: whole, unless `columns` lists some for it."""

        def read(table: str) -> pa.Table:
            return self.read_chunk(table, games, (columns or {}).get(table))

        return Chunk(games, self.manifest["players"], Contest.of(self.manifest), read)

    def stretch(self, games: range) -> Chunk:
        """Any stored games in a row, whichever files hold them."""

        def read(table: str) -> pa.Table:
            held = [chunk for chunk in self.chunks if chunk.start < games.stop and games.start < chunk.stop]
            rows = pa.concat_tables(self.read_chunk(table, chunk) for chunk in held)
            first, last = np.searchsorted(rows["game"].to_numpy(), [games.start, games.stop])
            return rows.slice(first, last - first)

        return Chunk(games, self.manifest["players"], Contest.of(self.manifest), read)

    @property
    def unbroken(self) -> int:
        """How many games there are before the first that is missing."""
        ends = [0, *(chunk.stop for chunk in self.chunks)]
        return next((end for end, chunk in zip(ends, self.chunks, strict=False) if end != chunk.start), ends[-1])

    def firings(self) -> list[tuple[CountedEffect, int]]:
        """None for a run that did not count them."""
        effects = [CountedEffect(*map(entry.get, CountedEffect._fields)) for entry in self.manifest.get("effects", [])]
        totals = np.zeros(len(effects), np.int64)
        for path in (self.folder / "games" / chunk_file_name(games) for games in self.chunks if effects):
            try:
                with path.open("rb") as raw:
                    checksums.read_footer(raw)
                totals += np.reshape(json.loads(pq.read_metadata(path).metadata[FIRED_KEY.encode()]), len(effects))
            except (OSError, ValueError, KeyError, TypeError, pa.ArrowException):
                raise InputError(f"{path} is damaged") from None
        return list(zip(effects, totals.tolist(), strict=True))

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
