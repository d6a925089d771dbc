"""The files that a user's code reads as it loads, such as a sheet of cards: an edit to one changes the games."""

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from simulate.engine.bots.trust import list_folder
from simulate.engine.sources import PACKAGE, digest
from simulate.python_source import with_plain_line_ends

CODE = (".py", ".pyc")
TABLES = "behind the numbers in {}"  # stands for any file that a library opened unheard
SYSTEM_FOLDERS = ("/proc", "/sys", "/etc", "/usr/share")

_opened: ContextVar[list[Path] | None] = ContextVar("opened", default=None)
_hashes: dict[Path, dict[str, str]] = {}  # by Python file: each file that it read, as named from its folder


def file_run() -> object | None:
    """Stands for the present run of a user's file. None in a notebook or a script, which may declare a thing anew."""
    return _opened.get()


def note_open(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("open", "sqlite3.connect") and (opened := _opened.get()) is not None:
        is_read = event != "open" or not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_read and isinstance(arguments[0], str | bytes | os.PathLike):
            opened.append(Path(os.fsdecode(arguments[0])).absolute())


@cache
def listen() -> None:
    """Python cannot take a hook out again."""
    sys.addaudithook(note_open)


@contextmanager
def noting_data(code: Path, module: ModuleType) -> Iterator[None]:
    listen()
    opened, folder = list[Path](), code.resolve().parent
    token = _opened.set(opened)
    try:
        yield
    finally:
        _opened.reset(token)
    files = sorted({file.resolve() for file in opened if is_data(file.resolve(), folder)})
    hashes = _hashes[code.resolve()] = {}
    for file in files:
        name = file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name
        hashes[name] = digest([hashes.get(name, ""), with_plain_line_ends(file.read_bytes())])
    hashes[TABLES.format(code.name)] = table_hash(module)


def is_data(file: Path, folder: Path) -> bool:
    return file.suffix not in CODE and is_users(file, folder) and file.is_file() and os.access(file, os.R_OK)


def is_users(file: Path, folder: Path) -> bool:
    """Not what the libraries that it imports read for themselves, such as their caches in hidden folders."""
    libraries: list[str | Path] = [PACKAGE, *map(sysconfig.get_path, ("stdlib", "purelib", "platlib"))]
    with suppress(OSError, RuntimeError):  # a user may have no home
        libraries.append(list_folder())
    if any(file.is_relative_to(Path(each).resolve()) for each in libraries):
        return False
    is_hidden = any(part.startswith(".") and part not in folder.parts for part in file.parts)
    is_foreign = is_hidden or any(map(file.is_relative_to, SYSTEM_FOLDERS))
    return file.is_relative_to(folder) or not is_foreign


def data_of(code: Iterable[Path]) -> dict[str, str]:
    """The hash of each file that these read when they last ran."""
    found: dict[str, str] = {}
    for name, content in (pair for file in code for pair in _hashes.get(file.resolve(), {}).items()):
        found[name] = content if found.get(name, content) == content else digest([found[name], content])
    return found


def table_hash(module: ModuleType) -> str:
    """Of the globals that compiled code can hold. They may have come by a library that opens files unheard."""
    values = (value for name, value in vars(module).items() if not name.startswith("__"))
    tables = (value for value in values if isinstance(value, int | float | tuple | list | np.ndarray))
    return digest(table.tobytes() if isinstance(table, np.ndarray) else repr(numbers_in(table)) for table in tables)


def numbers_in(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return list(map(numbers_in, value))
    return value if isinstance(value, int | float | np.number) else None
