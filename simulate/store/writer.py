"""Writing a result folder, which the caller holds."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from simulate.engine.run.worker import Played
from simulate.engine.tables import Table
from simulate.errors import SimulateError
from simulate.files import put_files, refuse_links
from simulate.store import checksums
from simulate.store.columns import to_arrow
from simulate.store.folders import chunk_file_name
from simulate.store.manifest import FILE_NAME, FIRED_KEY, Manifest, write_manifest

Files = Mapping[str, pa.Buffer | bytes]  # one chunk's parquet, by table


class ResultWriter:
    """`kept` games are there already, if the run is being taken up."""

    def __init__(self, folder: Path, manifest: Manifest, kept: int | None = None) -> None:
        self.folder, self.manifest, self.is_new = folder, manifest, kept is None
        self.finished, self.has_begun = [kept or 0], False  # the size of each chunk written
        for name in manifest["tables"]:
            refuse_links(folder, name)

    def aim_for(self, games: int) -> None:
        """The manifest comes first, so that whatever is found in the folder later can be resumed."""
        self.manifest["progress"] |= {"games": games, "finished": sum(self.finished), "complete": False}
        with self.writing():
            write_manifest(self.folder, self.manifest)
            self.has_begun = True
            for name in self.manifest["tables"]:
                (self.folder / name).mkdir(exist_ok=True)

    def write_chunk(self, games: range, files: Files) -> None:
        """`games` comes last: a chunk whose file is there is whole."""
        tables = sorted(files, key=lambda name: name == "games")
        with self.writing():
            put_files(self.folder, {f"{name}/{chunk_file_name(games)}": memoryview(files[name]) for name in tables})
        self.finished.append(len(games))

    def close(self, has_ended: bool) -> None:
        """Record how far the run got. A new one that failed before its first chunk leaves nothing behind."""
        progress = self.manifest["progress"]
        progress["finished"], progress["complete"] = sum(self.finished), has_ended
        if self.is_new and not progress["finished"]:
            with suppress(OSError):
                for name in self.manifest["tables"]:
                    if (self.folder / name).exists():
                        (self.folder / name).rmdir()
                (self.folder / FILE_NAME).unlink()
        elif self.has_begun:
            # The manifest that is there already says that the run is partial, and the first failure matters more.
            with nullcontext() if has_ended else suppress(SimulateError), self.writing():
                write_manifest(self.folder, self.manifest)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SimulateError(f"{self.folder}: cannot write the results: {error.strerror or error}") from None


def encode_chunk(run_id: str, tables: Mapping[str, Table], games: range, played: Played) -> dict[str, pa.Buffer]:
    """The counts of firings go with the games that they are of, so that they survive a kill and are resumed alike."""
    fired = {FIRED_KEY: json.dumps(played.fired)} if played.fired else {}
    return {
        name: as_parquet(
            to_arrow(name, tables[name], games.start, rows),
            {**(fired if name == "games" else {}), checksums.RUN_KEY: checksums.run_mark(run_id, name)},
        )
        for name, rows in played.cells.items()
    }


def as_parquet(table: pa.Table, footer: Mapping[str, str]) -> pa.Buffer:
    """Bit-packed deltas are as small as plain numbers under zstd, take half the time, and every reader knows them."""
    numbers, file = [field.name for field in table.schema if pa.types.is_integer(field.type)], pa.BufferOutputStream()
    with pq.ParquetWriter(
        file,
        table.schema,
        column_encoding=dict.fromkeys(numbers, "DELTA_BINARY_PACKED"),
        use_dictionary=[name for name in table.column_names if name not in numbers],
        compression="none",
        write_statistics=["game"],
        write_batch_size=16_384,
        write_page_checksum=True,
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({**footer, checksums.KEY: checksums.BLANK})
    written = file.getvalue()
    checksums.add_checksum(memoryview(written).cast("B"))
    return written
