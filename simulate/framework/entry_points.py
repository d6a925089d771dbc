"""Games and bots that other packages register."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from simulate.engine.sources import digest, folder_hash
from simulate.errors import InputError
from simulate.python_source import read_source


def installed(group: str) -> dict[str, EntryPoint]:
    return {entry.name.lower(): entry for entry in entry_points(group=f"simulate.{group}")}


def load_entry(entry: EntryPoint, kind: type) -> Any:
    try:
        found = entry.load()
    except Exception as error:
        raise InputError(f"the entry point {entry.name} = {entry.value} cannot be loaded: {error}") from None
    if not isinstance(found, kind):
        raise InputError(f"the entry point {entry.name} = {entry.value} is not a {kind.__name__}")
    return found


@cache
def entry_hash(entry: EntryPoint) -> str:
    """Of the package or module that holds it, so that a resumed run or a worker can tell that its code has changed."""
    top = import_module(entry.module.partition(".")[0])
    folders = [folder_hash(Path(folder)) for folder in getattr(top, "__path__", ())]
    return digest(folders or [read_source(Path(str(top.__file__)))])
