"""Run a user's Python file afresh, so that the next run always uses the latest edit."""

import sys
import traceback
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from simulate.engine.bots.data_files import noting_data
from simulate.engine.bots.trust import Untrusted, key_of, note_played, require_trusted
from simulate.engine.sources import digest
from simulate.errors import InputError
from simulate.python_source import TOO_NESTED, read_source

NEIGHBOURS: dict[Path, list[Path]] = {}  # by file that has been run, those beside it that it imported
ELSEWHERE: dict[Path, list[Path]] = {}  # and those in folders that it put on sys.path


class FromSource(SourceFileLoader):
    """Never from __pycache__, which may hold other code than the source that was checked."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(read_source(Path(self.path)), self.path, "exec", dont_inherit=True)


class Neighbours(MetaPathFinder):
    """Lets a file import those beside it, and sees each before it runs."""

    def __init__(self, entry: Path) -> None:
        self.entry, self.folder = entry, entry.resolve().parent
        self.usual_path, self.names = list(sys.path), list[str]()
        self.elsewhere: list[tuple[Path, bytes]] = []  # from folders that the file itself put on sys.path
        self.sources: dict[str, tuple[Path, bytes]] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        is_taken = top == "simulate" or BuiltinImporter.find_spec(top) or FrozenImporter.find_spec(top)
        if is_taken or (path is not None and top not in self.names):
            return None
        added = [folder for folder in sys.path if folder not in self.usual_path]
        spec = PathFinder.find_spec(name, path or [*added, str(self.folder)])
        if spec is None or (spec.origin is None and path is None and PathFinder.find_spec(name)):
            return None  # a plain folder does not hide an installed package
        if spec.origin:
            file, source = Path(spec.origin).resolve(), read_source(Path(spec.origin))
            require_trusted(file, source, self.entry)
            if Path(spec.origin) == self.folder / f"{top}.py" or Path(spec.origin).is_relative_to(self.folder / top):
                self.sources[name] = Path(spec.origin), source
            else:
                self.elsewhere.append((file, source))
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = FromSource(name, spec.origin)
        self.names.append(name)
        return spec


def run_file(path: Path) -> tuple[ModuleType, str]:
    """The module, and a hash of its source and of the files beside it that it imported."""
    source, neighbours = read_source(path), Neighbours(path)
    require_trusted(path, source, path)
    # Not its bare stem, which might shadow a real module.
    module = ModuleType(f"<{path.name}>")
    module.__file__ = str(path)
    sys.meta_path.insert(0, neighbours)
    sys.modules[module.__name__] = module
    try:
        with noting_data(path, module):
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except Untrusted:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(describe(error, path)) from None
    finally:
        sys.meta_path.remove(neighbours)
        for name in neighbours.names:
            sys.modules.pop(name, None)
        for folder in [each for each in sys.path_importer_cache if Path(each).is_relative_to(neighbours.folder)]:
            del sys.path_importer_cache[folder]
    imported = [neighbours.sources[name] for name in sorted(neighbours.sources)]
    NEIGHBOURS[path.resolve()] = [file for file, _ in imported]
    ELSEWHERE[path.resolve()] = [file for file, _ in neighbours.elsewhere]
    source_hash = digest([source, *(text for _, text in imported)])
    for file, text in [(path.resolve(), source), *imported, *neighbours.elsewhere]:
        note_played(key_of(text), file)
    note_played(source_hash, path.resolve())
    return module, source_hash


def describe(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError):
        line = f", line {error.lineno}" if error.lineno else ""
        return f"{error.filename or path}{line}: {error.msg}"
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    if isinstance(error, RecursionError | MemoryError) and not lines:
        return f"{path}: {TOO_NESTED}"
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if cause.startswith(f"{path.name}, line "):
        return cause
    return f"{path}, line {lines[-1]}: {cause}" if lines else f"{path}: {cause}"
