"""Writing a result folder. A file appears whole or not at all."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from simulate.engine.tables import Table
from simulate.engine.worker import Cells
from simulate.errors import InputError, SimulateError
from simulate.store.columns import to_arrow
from simulate.store.folders import chunk_file_name, require_empty
from simulate.store.manifest import FILE_NAME, Manifest, write_manifest


class ResultWriter:
    def __init__(self, folder: Path, manifest: Manifest, tables: Mapping[str, Table]) -> None:
        self.folder, self.manifest, self.tables = folder, manifest, tables
        self.finished: list[int] = []  # the size of each chunk written
        require_empty(folder)
        self.made_folder = not folder.exists()
        try:
            for name in manifest["tables"]:
                (folder / name).mkdir(parents=True)  # fails if another run has just taken the folder
            write_manifest(folder, manifest)
        except OSError as error:
            raise InputError(f"{folder}: cannot write there: {error.strerror}") from None

    def write_chunk(self, games: range, cells: Mapping[str, Cells]) -> None:
        """`games` comes last: a chunk whose file is there is whole."""
        for name in sorted(cells, key=lambda name: name == "games"):
            path = self.folder / name / chunk_file_name(games)
            draft = path.with_name(f".{path.name}.tmp")
            with self.writing():
                write_parquet(to_arrow(name, self.tables[name], games.start, cells[name]), draft)
                draft.replace(path)
        self.finished.append(len(games))

    def note_progress(self) -> None:
        self.manifest["progress"]["finished"] = sum(self.finished)
        with self.writing():
            write_manifest(self.folder, self.manifest)

    def close(self) -> None:
        """Record how far the run got. One that failed before its first chunk leaves nothing behind."""
        progress = self.manifest["progress"]
        progress["finished"] = sum(self.finished)
        progress["complete"] = progress["finished"] == progress["games"]
        with self.writing():
            if self.finished:
                write_manifest(self.folder, self.manifest)
                return
            for name in self.manifest["tables"]:
                shutil.rmtree(self.folder / name)
            (self.folder / FILE_NAME).unlink()
            if self.made_folder:
                self.folder.rmdir()

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SimulateError(f"{self.folder}: cannot write the results: {error.strerror or error}") from None


def write_parquet(table: pa.Table, path: Path) -> None:
    """Bit-packed deltas are as small as plain numbers under zstd, take half the time, and every reader knows them."""
    numbers = [field.name for field in table.schema if pa.types.is_integer(field.type)]
    with pa.OSFile(str(path), "wb") as file:
        pq.write_table(
            table,
            file,
            column_encoding=dict.fromkeys(numbers, "DELTA_BINARY_PACKED"),
            use_dictionary=[name for name in table.column_names if name not in numbers],
            compression="none",
            write_statistics=["game"],
            write_batch_size=16_384,
        )
