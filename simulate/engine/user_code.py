"""Run a user's Python file afresh, so that the next run always uses the latest edit."""

import sys
import traceback
from pathlib import Path
from types import ModuleType

from simulate.engine.sources import digest
from simulate.errors import InputError

NEIGHBOURS: dict[Path, list[Path]] = {}  # by file that has been run, those beside it that it imported


def run_file(path: Path) -> tuple[ModuleType, str]:
    """The module, and a hash of its source and of the files beside it that it imported."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    if source.startswith((b"\xff\xfe", b"\xfe\xff")):
        source = source.decode("utf-16", "replace").encode()
    # Not its bare stem, which might shadow a real module.
    module = ModuleType(f"<{path.name}>")
    module.__file__ = str(path)
    folder, before = path.resolve().parent, set(sys.modules)
    wrote_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.insert(0, str(folder))
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(describe(error, path)) from None
    finally:
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        sys.dont_write_bytecode = wrote_bytecode
        neighbours = forget_neighbours(folder, set(sys.modules) - before - {module.__name__})
    NEIGHBOURS[path.resolve()] = neighbours
    return module, digest([source, *(file.read_bytes() for file in neighbours)])


def forget_neighbours(folder: Path, imported: set[str]) -> list[Path]:
    files = []
    for name in sorted(imported):
        file = Path(getattr(sys.modules[name], "__file__", None) or "/")
        top = name.partition(".")[0]
        if top != "simulate" and (file == folder / f"{top}.py" or file.is_relative_to(folder / top)):
            files.append(file)
            del sys.modules[name]
    return files


def describe(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError):
        line = f", line {error.lineno}" if error.lineno else ""
        return f"{error.filename or path}{line}: {error.msg}"
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if cause.startswith(f"{path.name}, line "):
        return cause
    return f"{path}, line {lines[-1]}: {cause}" if lines else f"{path}: {cause}"
