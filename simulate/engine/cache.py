"""The compile cache. A damaged file, or a folder that cannot be written, costs a compile and nothing else."""

import hashlib
import os
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from simulate.engine.exports import processor
from simulate.engine.sources import ENGINE_HASH, digest
from simulate.files import put_files

CHECKSUM_SIZE = 32
MOST_FILES = 300


def cache_folder() -> Path:
    if chosen := os.environ.get("SIMULATE_CACHE_DIR"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "tabletop-balance"


def file_name(unit: str, sources: str) -> str:
    toolchain = [sys.version, sys.platform, version("numba"), version("llvmlite"), *processor()]
    return f"{unit}-{digest([ENGINE_HASH, sources, *toolchain])}.o"


def read(name: str) -> bytes | None:
    try:
        stored = (cache_folder() / name).read_bytes()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home folder
        return None
    code = stored[CHECKSUM_SIZE:]
    return code if hashlib.sha256(code).digest() == stored[:CHECKSUM_SIZE] else None


def write(name: str, code: bytes) -> None:
    with suppress(OSError, RuntimeError):
        folder = cache_folder()
        folder.mkdir(parents=True, exist_ok=True)
        put_files(folder, {name: hashlib.sha256(code).digest() + code})
        ours = folder.glob(f"*-{'[0-9a-f]' * len(ENGINE_HASH)}.o")
        for old in sorted(ours, key=lambda file: file.stat().st_mtime)[:-MOST_FILES]:
            old.unlink()
