"""Which Python files may run. A result folder can come from anybody, so the files that it names run only if this user
has played the very same code before, or names them again."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from platformdirs import user_state_path

from simulate.errors import InputError
from simulate.files import put_files

_named: ContextVar[Collection[Path] | None] = ContextVar("named", default=None)  # None: the user named them all
_played: dict[str, Path] = {}  # in this process, for a user with no home to keep the list in


class Untrusted(InputError):
    def __init__(self, file: Path) -> None:
        super().__init__(f"{file} is code that you have not played as it now stands")
        self.file = file


@contextmanager
def trusting_only(named: Collection[Path]) -> Iterator[None]:
    """These files and what they import, and code that has been played before."""
    token = _named.set({file.resolve() for file in named})
    try:
        yield
    finally:
        _named.reset(token)


def trusting_no_further() -> AbstractContextManager[None]:
    """For code that a data file names: a user who named the data has not vouched for it."""
    return trusting_only(_named.get() or ())


def list_folder() -> Path:
    """Not the compile cache, which may be deleted or shared."""
    return user_state_path("tabletop-balance", appauthor=False) / "played"


def key_of(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()


def last_played_at(key: str) -> Path | None:
    """By `key_of`, or by the hash that a manifest has for a file."""
    with suppress(OSError, RuntimeError, ValueError):
        return _played.get(key) or Path((list_folder() / key).read_text(encoding="utf-8"))
    return None


def require_trusted(file: Path, source: bytes, entry: Path) -> None:
    """`entry` is the file that was asked for: this one, or one that imports it."""
    named = _named.get()
    if named is not None and entry.resolve() not in named and not last_played_at(key_of(source)):
        raise Untrusted(file)


def note_played(key: str, file: Path) -> None:
    known = last_played_at(key)
    if known != file and not (known and _named.get() is not None):  # a stored run's copy is not where the file lives
        _played[key] = file
        with suppress(OSError, RuntimeError):
            list_folder().mkdir(parents=True, exist_ok=True)
            put_files(list_folder(), {key: str(file)})
