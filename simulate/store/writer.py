"""Writing a result folder. A file appears whole or not at all, and one run at a time holds the folder."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from simulate.engine.tables import Table
from simulate.engine.worker import Cells
from simulate.errors import InputError, SimulateError
from simulate.store import seals
from simulate.store.columns import to_arrow
from simulate.store.folders import chunk_file_name
from simulate.store.manifest import FILE_NAME, Manifest, write_manifest

Files = Mapping[str, pa.Buffer | bytes]  # one chunk's parquet, by table


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Make the folder and lock it. The lock ends with the process, however that ends."""
    made = not folder.exists()
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if sys.platform != "win32":
                import fcntl

                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                with locking(folder):
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            raise InputError(f"{folder}: cannot write there: {error.strerror}") from None
        try:
            yield
        finally:
            with suppress(OSError):
                if made:
                    folder.rmdir()  # only if nothing was kept


@contextmanager
def locking(folder: Path) -> Iterator[None]:
    try:
        yield
    except BlockingIOError:
        raise InputError(f"another run is writing to {folder}") from None
    except OSError:  # some network file systems have no locks
        pass


class ResultWriter:
    """For a folder that is being held. `kept` games are there already."""

    def __init__(self, folder: Path, manifest: Manifest, kept: int = 0) -> None:
        self.folder, self.manifest, self.finished = folder, manifest, [kept]  # the size of each chunk written

    def aim_for(self, games: int) -> None:
        """The manifest comes first, so that whatever is found in the folder later can be resumed."""
        self.manifest["progress"] |= {"games": games, "finished": sum(self.finished), "complete": False}
        with self.writing():
            write_manifest(self.folder, self.manifest)
            for name in self.manifest["tables"]:
                (self.folder / name).mkdir(exist_ok=True)

    def write_chunk(self, games: range, files: Files) -> None:
        """`games` comes last: a chunk whose file is there is whole."""
        paths = [
            self.folder / name / chunk_file_name(games) for name in sorted(files, key=lambda name: name == "games")
        ]
        drafts = [path.with_name(f".{path.name}.tmp") for path in paths]
        with self.writing():
            try:
                for draft in drafts:
                    draft.write_bytes(files[draft.parent.name])
                for draft, path in zip(drafts, paths, strict=True):
                    draft.replace(path)
            except BaseException:
                for file in (*drafts, *paths):
                    file.unlink(missing_ok=True)
                raise
        self.finished.append(len(games))

    def close(self, has_ended: bool) -> None:
        """Record how far the run got. One that failed before its first chunk leaves nothing behind."""
        progress = self.manifest["progress"]
        progress["finished"] = sum(self.finished)
        progress["complete"] = has_ended
        with self.writing():
            if progress["finished"]:
                write_manifest(self.folder, self.manifest)
                return
            for name in self.manifest["tables"]:
                shutil.rmtree(self.folder / name, ignore_errors=True)
            (self.folder / FILE_NAME).unlink(missing_ok=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SimulateError(f"{self.folder}: cannot write the results: {error.strerror or error}") from None


def encode_chunk(tables: Mapping[str, Table], games: range, cells: Mapping[str, Cells]) -> dict[str, pa.Buffer]:
    return {name: as_parquet(to_arrow(name, tables[name], games.start, rows)) for name, rows in cells.items()}


def as_parquet(table: pa.Table) -> pa.Buffer:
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
        writer.add_key_value_metadata({seals.KEY: seals.BLANK})
    written = file.getvalue()
    seals.seal(memoryview(written).cast("B"))
    return written
