"""Which Python files among the rules declare effects. They are read, not run, since others may be scripts."""

import ast
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from simulate.errors import InputError
from simulate.python_source import TOO_NESTED, read_source
from simulate.rules.layers import rule_files

ADVICE = "give a bot with -s, and declare an effect with one of the game's decorators"


def effect_files(paths: Sequence[Path], decorators: Collection[str]) -> list[Path]:
    """`decorators` are the full names of those that declare an effect. Files that start with _ are for importing."""
    found = []
    for path in paths:
        files = [file for file in rule_files(path, ".py") if not file.name.startswith("_")]
        declaring = [file for file in files if declares_effects(file, decorators)]
        if not declaring and not path.is_dir() and path.suffix.lower() == ".py":
            raise InputError(f"{path} is among the rules, but defines no effect: {ADVICE}")
        for file in files if decorators and not declaring else ():
            if Source(file, decorators, ()).asks_for_one:
                raise InputError(f"{file} is among the rules, but defines no effect: {ADVICE}")
        found += declaring
    return found


def declares_effects(file: Path, decorators: Collection[str]) -> bool:
    return bool(decorators) and Source(file, decorators, ()).declares_effects()


class Source:
    def __init__(self, file: Path, decorators: Collection[str], importers: Sequence[Path]) -> None:
        self.file, self.decorators, self.importers = file, decorators, importers
        source = read_source(file)
        try:
            self.tree = ast.parse(source, str(file))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if any(name.rpartition(".")[0].encode() in source for name in decorators):
                line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
                raise InputError(f"{file}{line}: {getattr(error, 'msg', str(error)) or TOO_NESTED}") from None
            self.tree = ast.Module([], [])
        self.helpers: list[Source] = []
        self.asks_for_one = False  # by its name, so that it was meant to be used
        self.names = set(self.imported_decorators())  # what this file calls them
        for node in self.tree.body:  # a wrapper or another name for one is as good, and a namesake is not
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                is_wrapper = any(map(self.calls_one, node.body))
                self.names = self.names | {node.name} if is_wrapper else self.names - {node.name}
            elif isinstance(node, ast.Assign) and self.stands_for_one(node.value):
                self.names |= set(map(ast.unparse, node.targets))

    def imported_decorators(self) -> Iterator[str]:
        for node in ast.walk(self.tree):
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                module = node.module or "" if isinstance(node, ast.ImportFrom) else alias.name
                whole = f"{module}.{alias.name}" if isinstance(node, ast.ImportFrom) else module
                for name in [*self.decorators, *self.helper_names(module)]:
                    if alias.name == "*" and name.rpartition(".")[0] == module:
                        yield name.rpartition(".")[2]
                    elif f"{name}.".startswith(f"{whole}."):
                        self.asks_for_one |= name == whole
                        yield (alias.asname or alias.name) + name.removeprefix(whole)

    def helper_names(self, module: str) -> list[str]:
        file = self.file.with_name(f"{module}.py")
        if not file.is_file() or file in (self.file, *self.importers):
            return []
        helper = Source(file, self.decorators, [*self.importers, self.file])
        if module.startswith("_"):
            self.helpers.append(helper)
        return [f"{module}.{name}" for name in helper.names]

    def stands_for_one(self, node: ast.expr) -> bool:
        """Itself, or with some arguments given, as by `functools.partial`."""
        return any(
            ast.unparse(each) in self.names for each in (node.args[:1] if isinstance(node, ast.Call) else [node])
        )

    def calls_one(self, node: ast.AST) -> bool:
        return any(isinstance(call, ast.Call) and ast.unparse(call.func) in self.names for call in ast.walk(node))

    def declares_effects(self) -> bool:
        """When it is run or imported, which a function's body is not."""
        run = (s.decorator_list if isinstance(s, ast.FunctionDef) else [s] for s in self.tree.body)
        is_declaring = any(self.calls_one(part) for parts in run for part in parts)
        bare = (each for s in self.tree.body if isinstance(s, ast.FunctionDef) for each in s.decorator_list)
        is_declaring |= any(ast.unparse(each) in self.names for each in bare)
        return is_declaring or any(helper.declares_effects() for helper in self.helpers)
