"""Hashes of source files: they key the compile cache and tell a replay whether the code has changed."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def is_built_in(function: Any) -> bool:
    return str(function.__module__).startswith("simulate.")


def is_built_in_file(path: str) -> bool:
    return Path(path).is_relative_to(Path(__file__).parent.parent)


def digest(parts: Iterable[str | bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:20]


def folder_hash(folder: Path) -> str:
    """Take it when the folder is imported: a later edit is not in the code that this process runs."""
    files = sorted(folder.rglob("*.py"))
    return digest(part for file in files for part in (file.relative_to(folder).as_posix(), file.read_bytes()))


ENGINE_HASH = folder_hash(Path(__file__).parent)
