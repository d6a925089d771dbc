"""Hashes of source files: they key the compile cache, and tell a resumed run or a replay that the code has changed.

Each follows the imports of a few modules, so that no file is left out by being moved.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any

from simulate.python_source import read_source

PACKAGE = Path(__file__).parent.parent
IMPORT = re.compile(
    r"^ *(?:from ((?:simulate|\.)[\w.]*) import (\([^)]*\)|[\w, ]*)|import (simulate[\w.]*))", re.MULTILINE
)
MODULE_NAME = re.compile(r"\b[a-z_][a-z0-9_]*\b")  # not the class Game, for which Windows would find game.py
# What only puts games into words and pictures.
WORDING = re.compile(
    r"simulate\.(report|analysis|kit\.(story|screen|record_words))\b|"
    r".*\.reporting\.(story|screen|narration|report_views|board_picture|phrases|sentences)$"
)
# What a kernel, an effect or a bot can reach, but only through the public names of its game.
NOT_COMPILED = re.compile(r".*\.reporting\b|simulate\.games\.\w+\.definition$")


def is_built_in(function: Any) -> bool:
    return str(function.__module__).startswith("simulate.")


def is_built_in_file(path: str) -> bool:
    return Path(path).is_relative_to(PACKAGE)


def digest(parts: Iterable[str | bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:20]


def folder_hash(folder: Path) -> str:
    files = sorted(folder.rglob("*.py"), key=lambda file: file.parts)  # Windows' own order ignores case
    return digest(part for file in files for part in (file.relative_to(folder).as_posix(), read_source(file)))


@cache
def read_module(module: str) -> tuple[str, frozenset[str]] | None:
    """Its hash, and the names that it imports. It is read once: a later edit is not in the code that this process
    runs, so each hash is first asked for when its modules are imported."""
    if module.partition(".")[0] != "simulate":
        return None
    folder, parts = PACKAGE, module.split(".")[1:]
    if parts[:1] == ["strategies"] and (spec := find_spec("simulate.strategies")):  # a checkout has them elsewhere
        folder, parts = Path(str(spec.origin)).parent, parts[1:]
    for file in (folder.joinpath(*parts, "__init__.py"), Path(f"{folder.joinpath(*parts)}.py")):
        if file.is_file():
            source, names = read_source(file), set[str]()
            home = module if file.stem == "__init__" else module.rpartition(".")[0]
            for origin, members, plain in IMPORT.findall(source.decode()):
                names.add(name := resolve_name(origin or plain, home))
                names |= {f"{name}.{member}" for member in MODULE_NAME.findall(members) if is_package(name)}
            return digest([source]), frozenset(names)
    return None


@cache
def is_package(module: str) -> bool:
    return module.startswith("simulate.strategies") or PACKAGE.joinpath(*module.split(".")[1:]).is_dir()


def modules_behind(modules: Iterable[str], leaving_out: re.Pattern[str]) -> dict[str, str]:
    """These and all of ours that they import, with their hashes."""
    found, waiting = dict[str, str](), list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found and not leaving_out.match(module) and (read := read_module(module)):
            found[module] = read[0]
            waiting += read[1]
    return dict(sorted(found.items()))


def compiled_hash(*modules: str) -> str:
    """Of all that can go into these modules' machine code."""
    return digest(part for pair in modules_behind(modules, NOT_COMPILED).items() for part in pair)


def play_hash(*modules: str) -> str:
    """Of all that can change the rows which these modules give."""
    return digest(part for pair in modules_behind(modules, WORDING).items() for part in pair)


COMPILER_HASH = compiled_hash("simulate.engine.jit.units")
