"""The one way in which files are written: whole or not at all, never over somebody else's, never through a link."""

import errno
import filecmp
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from simulate.errors import InputError, SimulateError

WORKING = ".simulate-"  # starts the name of what is there only while a command runs
DRAFT = f"{WORKING}draft-"

HELD_ERRORS = (5, 32)  # Windows' "access denied" and "sharing violation"
HELD_TRIES, HELD_PAUSE = 100, 0.05

Content = str | bytes | memoryview | Path  # a path is a finished file in a draft, which is moved
Contents = Mapping[str, Content]  # by path within a folder
IsOurs = Callable[[Path], bool]  # of a file that is there: whether it may be replaced


def never(file: Path) -> bool:
    return False


def always(file: Path) -> bool:
    return True


def encoded(content: str | bytes | memoryview) -> bytes | memoryview:
    return content.encode(errors="replace") if isinstance(content, str) else content


def fill(file: Path, content: Content) -> None:
    if isinstance(content, Path):
        content.rename(file)
    else:
        file.write_bytes(encoded(content))


def holds(file: Path, content: Content) -> bool:
    if isinstance(content, Path):
        return filecmp.cmp(file, content, shallow=False)
    return file.read_bytes() == encoded(content)


def nearest_existing(folder: Path) -> Path:
    return next(each for each in (folder, *folder.absolute().parents) if each.exists())


def draft_prefix(names: Collection[str]) -> str:
    return f"{DRAFT}{zlib.crc32(repr(sorted(names)).encode(errors='replace')):08x}-"


def drafts_in(folder: Path, names: Collection[str] | None = None) -> list[Path]:
    """What a killed command left behind: any command, or one that was writing these names."""
    return list(folder.glob(f"{DRAFT if names is None else draft_prefix(names)}*"))


def clear_drafts(folder: Path, names: Collection[str] | None = None) -> None:
    for draft in drafts_in(folder, names):
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def draft_in(folder: Path, names: Collection[str]) -> Iterator[Path]:
    """A new hidden folder, so no link can lie in wait in it."""
    draft = folder / f"{draft_prefix(names)}{secrets.token_hex(6)}"
    draft.mkdir()
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def refuse_links(folder: Path, name: str) -> None:
    for part in (Path(name), *Path(name).parents[:-1]):
        if (folder / part).is_symlink():
            raise InputError(f"{folder / part} is a link, and nothing is written through one; remove it")


def refuse_to_overwrite(folder: Path, name: str, is_ours: IsOurs) -> None:
    refuse_links(folder, name)
    if (path := folder / name).exists() and not (path.is_file() and is_ours(path)):
        if is_ours is never:
            raise InputError(f"{path} already exists, and is never overwritten")
        raise InputError(f"{path} was not written by this command, or was edited since; move it, or write elsewhere")


def require_writable(folder: Path, names: Collection[str] = (), is_ours: IsOurs = never) -> None:
    """Before long work, so that its result is not lost. It tries, since permissions do not tell of a full disk."""
    try:
        for name in names:
            refuse_to_overwrite(folder, name, always if drafts_in(folder, names) else is_ours)
        with draft_in(nearest_existing(folder), ()) as draft:
            (draft / "trial").write_bytes(b"trial")
    except OSError as error:
        raise InputError(f"{folder.joinpath(*list(names)[:1])}: cannot write there: {error.strerror}") from None


def patiently(change: Callable[[Path], object], path: Path) -> None:
    """Windows cannot replace or delete a file that is open, if only in a virus scanner. Most readers soon let go."""
    for _ in range(HELD_TRIES):
        try:
            change(path)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in HELD_ERRORS:
                raise
        time.sleep(HELD_PAUSE)
    raise PermissionError(errno.EACCES, f"{path.name} is open in another program, or read-only; close it and try again")


def remove_file(path: Path) -> None:
    try:
        patiently(partial(Path.unlink, missing_ok=True), path)
    except OSError as error:
        raise SimulateError(f"{path}: cannot delete it: {error.strerror}") from None


def put_files(folder: Path, files: Contents) -> None:
    """All are written before the first takes its place, which they do in order. A new folder appears whole."""
    if not os.path.lexists(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with draft_in(folder.parent, [folder.name]) as draft:
            for name, content in files.items():
                (draft / "new" / name).parent.mkdir(parents=True, exist_ok=True)
                fill(draft / "new" / name, content)
            patiently((draft / "new").rename, folder)
        clear_drafts(folder.parent, [folder.name])
        return
    with draft_in(folder, files) as draft:
        for number, content in enumerate(files.values()):
            fill(draft / str(number), content)
        added: list[Path] = []
        try:
            for number, name in enumerate(files):
                added += [path for path in ((folder / name).parent, folder / name) if not path.exists()]
                (folder / name).parent.mkdir(exist_ok=True)
                patiently((draft / str(number)).replace, folder / name)
        except BaseException:
            for path in reversed(added):
                with suppress(OSError):
                    path.rmdir() if path.is_dir() else path.unlink()
            raise


def write_files(folder: Path, files: Contents, is_ours: IsOurs = never) -> None:
    """A command that was killed between two of them left its draft, and then the same command may finish the job."""
    try:
        was_killed = bool(drafts_in(folder, files))
        for name, content in files.items():
            is_same = was_killed and (folder / name).is_file() and holds(folder / name, content)
            refuse_to_overwrite(folder, name, always if is_same else is_ours)
        put_files(folder, files)
        clear_drafts(folder, files)
    except OSError as error:
        place = folder.joinpath(*files) if len(files) == 1 else folder
        is_misnamed = isinstance(error, PermissionError | NotADirectoryError | FileExistsError | FileNotFoundError)
        raise (InputError if is_misnamed else SimulateError)(f"{place}: cannot write there: {error.strerror}") from None


def write_large_files(folder: Path, writers: Mapping[str, Callable[[Path], None]]) -> None:
    """New files that need not fit in memory. Each writer is given a path in a draft."""
    require_writable(folder, writers)
    place, names = nearest_existing(folder), [f"{folder.name}/{name}" for name in writers]
    try:
        with draft_in(place, names) as draft:
            for name, write in writers.items():
                write(draft / name)
            write_files(folder, {name: draft / name for name in writers})
    except OSError as error:
        raise SimulateError(f"{folder / next(iter(writers))}: cannot write there: {error.strerror}") from None
    clear_drafts(place, names)
