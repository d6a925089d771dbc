"""One command at a time writes to a folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from simulate.errors import InputError
from simulate.files import WORKING, clear_drafts, refuse_links

LOCK = f"{WORKING}lock"


@contextmanager
def locked(file: Path, guarded: Path) -> Iterator[None]:
    """The lock ends with the process, however that ends."""
    lock = FileLock(file, blocking=False)
    try:
        refuse_links(file.parent, file.name)
        lock.acquire()
    except Timeout:
        raise InputError(f"another run is writing to {guarded}") from None
    except OSError as error:
        raise InputError(f"{guarded}: cannot write there: {error.strerror}") from None
    try:
        yield
    finally:
        with suppress(OSError):  # on Windows it is still open, and the library removes it
            file.unlink()
        lock.release()


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Make the folder and lock it. Those that it made go again if nothing was kept in them."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file; name a new or empty folder")
        made = [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot write there: {error.strerror}") from None
    try:
        with locked(folder / LOCK, folder):
            clear_drafts(folder)
            yield
    finally:
        with suppress(OSError):
            for each in made:
                each.rmdir()
