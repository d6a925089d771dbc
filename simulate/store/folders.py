"""Where results go, and what their files are called."""

import re
import shutil
import tempfile
import weakref
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from simulate.engine.run.runner import LARGEST_CHUNK
from simulate.errors import InputError
from simulate.files import WORKING

DEFAULT_PARENT = Path("runs")
CHUNK_FILE = re.compile(r"([0-9]{13})-([0-9]{13})\.parquet")


class TemporaryFolder:
    """A temporary folder that lasts as long as this object."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="simulate-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)


def contents(folder: Path) -> list[Path]:
    """Without the lock, and what killed commands left behind."""
    return [path for path in folder.iterdir() if not path.name.startswith(WORKING)] if folder.exists() else []


def require_empty(folder: Path) -> None:
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file; name a new or empty folder")
        if contents(folder):
            advice = ", or give --resume to go on with its run" if (folder / "manifest.json").exists() else ""
            raise InputError(
                f"{folder} already holds something, and is never overwritten; name a new or empty folder{advice}"
            )
    except OSError as error:
        raise InputError(f"{folder}: cannot write there: {error.strerror}") from None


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


def games_in(file: Path) -> range | None:
    """As its name says, if it is a chunk's."""
    found = CHUNK_FILE.fullmatch(file.name)
    games = range(int(found[1]), int(found[2]) + 1) if found and not file.is_dir() else range(0)
    return games if 0 < len(games) <= LARGEST_CHUNK else None


def chunks_in(table_folder: Path) -> list[range]:
    return list(filter(None, map(games_in, sorted(table_folder.glob("*.parquet")))))


def strays_in(folder: Path, tables: Iterable[str], chunks: Collection[range] | None = None) -> Iterator[str]:
    """A sentence for each file or folder, such as a copy, that pandas would take for rows of the run. `chunks` are
    those of a run that has ended."""
    for path in sorted(path for name in tables for path in (folder / name).glob("[!._]*")):
        if not (games := games_in(path)) or (chunks is not None and games not in chunks):
            yield f"{path} is no chunk of this run. It is left out here, but pandas.read_parquet would read it."
