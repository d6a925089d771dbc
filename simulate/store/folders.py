"""Where results go, and what their files are called."""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from simulate.errors import InputError

DEFAULT_PARENT = Path("runs")
CHUNK_FILE = re.compile(r"(\d+)-(\d+)\.parquet")


class Scratch:
    """A temporary folder that lasts as long as this object."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="simulate-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)


def require_empty(folder: Path) -> None:
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file; name a new or empty folder")
        if folder.exists() and any(folder.iterdir()):
            advice = ", or give --resume to go on with its run" * (folder / "manifest.json").exists()
            raise InputError(
                f"{folder} already holds something, and is never overwritten; name a new or empty folder{advice}"
            )
    except OSError as error:
        raise InputError(f"{folder}: cannot write there: {error.strerror}") from None


def require_new_file(path: Path) -> None:
    """Before long work, so that its result is not lost."""
    if path.exists():
        raise InputError(f"{path} already exists, and is never overwritten")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"{path}: cannot write there: {folder} is {'read-only' if folder.is_dir() else 'a file'}")


def write_files(folder: Path, files: Mapping[str, str], replace: bool = False) -> None:
    """With `replace`, an earlier file gives way only once the new one is whole."""
    path = folder
    try:
        for name, text in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.tmp") if replace else path
            with draft.open("w" if replace else "x", encoding="utf-8", errors="replace", newline="") as file:
                file.write(text)
            draft.replace(path)
    except OSError as error:
        if isinstance(error, FileExistsError) and path.is_file():
            raise InputError(f"{path} already exists, and is never overwritten") from None
        raise InputError(f"{path}: cannot write there: {error.strerror}") from None


@contextmanager
def next_free_folder(game: str) -> Iterator[Path]:
    """It is made at once, so that two runs which start together get one each; and removed if it stays empty."""
    had_parent = DEFAULT_PARENT.exists()
    for folder in (DEFAULT_PARENT / f"{game}-{number:03}" for number in count(1)):
        try:
            folder.mkdir(parents=True)
            break
        except OSError as error:
            if not folder.exists():
                raise InputError(f"{folder}: cannot write there: {error.strerror}. Name a folder with --out.") from None
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()
            if not had_parent:
                DEFAULT_PARENT.rmdir()


def chunk_file_name(games: range) -> str:
    """The first and last game, padded so that files sort in the order of their games."""
    return f"{games[0]:013}-{games[-1]:013}.parquet"


def chunks_in(table_folder: Path) -> list[range]:
    matches = (CHUNK_FILE.fullmatch(file.name) for file in sorted(table_folder.glob("*.parquet")))
    return [range(int(found[1]), int(found[2]) + 1) for found in matches if found]


def strangers_in(folder: Path, tables: Iterable[str]) -> Iterator[str]:
    """A sentence for each file, such as a copy, that pandas would take for rows of the run."""
    for file in sorted(file for name in tables for file in (folder / name).glob("*.parquet")):
        if not (CHUNK_FILE.fullmatch(file.name) or file.name.startswith((".", "_"))):
            yield f"{file} is no chunk of this run. It is left out here, but pandas.read_parquet would read it."
