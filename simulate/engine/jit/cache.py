"""The compile cache. A damaged file, or a folder that cannot be written, costs a compile and nothing else."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from simulate.engine.jit.exports import processor
from simulate.engine.jit.toolchain import versions
from simulate.engine.sources import COMPILER_HASH, digest
from simulate.files import put_files

CHECKSUM_SIZE = 32
MOST_FILES = 600


def cache_folder() -> Path:
    if chosen := os.environ.get("SIMULATE_CACHE_DIR"):
        return Path(chosen)
    return user_cache_path("tabletop-balance", appauthor=False)


def file_name(unit: str, sources: str) -> str:
    toolchain = [sys.version, sys.platform, *versions().values(), *processor()]
    return f"{unit}-{digest([COMPILER_HASH, sources, *toolchain])}.o"


def read(name: str) -> bytes | None:
    try:
        stored = (cache_folder() / name).read_bytes()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home folder
        return None
    with suppress(OSError):
        (cache_folder() / name).touch()  # those that have gone unused for longest make room
    code = stored[CHECKSUM_SIZE:]
    return code if hashlib.sha256(code).digest() == stored[:CHECKSUM_SIZE] else None


def write(name: str, code: bytes) -> None:
    with suppress(OSError, RuntimeError):
        folder = cache_folder()
        folder.mkdir(parents=True, exist_ok=True)
        put_files(folder, {name: hashlib.sha256(code).digest() + code})
        ours = folder.glob(f"*-{'[0-9a-f]' * len(COMPILER_HASH)}.o")
        for old in sorted(ours, key=lambda file: file.stat().st_mtime)[:-MOST_FILES]:
            old.unlink()
