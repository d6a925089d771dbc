"""The code behind a check file's games, as hashes. Comments, docstrings and layout leave the user's unchanged."""

import ast
import sys
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from simulate import __version__
from simulate.engine.bots.data_files import TABLES, is_users
from simulate.engine.bots.user_code import ELSEWHERE, NEIGHBOURS
from simulate.engine.run.match import Plan
from simulate.engine.sources import digest
from simulate.framework.reporting.items import Item
from simulate.planning.items import words_in_cells
from simulate.planning.plans import code_files, configured
from simulate.python_source import read_source
from simulate.rules.differences import ABSENT, Change

Code = Mapping[str, Mapping[str, str]]  # by file and definition
Definitions = dict[str, list[ast.stmt]]

WHOLE, LAYOUT, IMPORT = "", "its order", "the import of"  # in place of a definition's name
DIGITS = 10
OF_EFFECTS = {"effect", "quantity"}  # the decorators of words that cells may use


class CodeChange(NamedTuple):
    file: str
    name: str
    first: str
    second: str

    def as_change(self) -> Change:
        is_code = self.file.lower().endswith(".py") and TABLES.format("") not in self.file
        what = f"the code in {self.file}" if is_code else f"the file {self.file}"
        return Change(what + f" ({self.name})" * bool(self.name), self.first, self.second)


def is_prose(node: object) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def shape_of(node: Any) -> Any:
    """Unlike `ast.dump`, it stays the same when a later Python adds a field."""
    if isinstance(node, list):
        return [shape_of(each) for each in node if not is_prose(each)]
    if not isinstance(node, ast.AST):
        return node
    return type(node).__name__, [(k, shape_of(v)) for k, v in ast.iter_fields(node) if v is not None and v != []]


def definitions_in(file: Path) -> Definitions:
    found: Definitions = {}
    for node in (node for node in ast.parse(read_source(file)).body if not is_prose(node)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                alone = copy(node)
                alone.names = [alias]
                found.setdefault(f"{IMPORT} {alias.asname or alias.name}", []).append(alone)
        else:
            name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else getattr(node, "name", WHOLE)
            found.setdefault(name, []).append(node)
    return found


def with_imports(entries: Iterable[Path]) -> list[Path]:
    """And all the user's own files that they import, wherever those lie."""
    found = list(dict.fromkeys(file.resolve() for file in entries))
    for file in found:
        nodes = ast.walk(ast.parse(read_source(file))) if file.suffix.lower() == ".py" else ()
        modules = (sys.modules.get(name) for node in nodes for name in imported_by(node))
        on_the_path = (Path(path).resolve() for each in modules if (path := getattr(each, "__file__", None)))
        own = [*NEIGHBOURS.get(file, ()), *ELSEWHERE.get(file, ())]
        own += [path for path in on_the_path if is_users(path, file.parent)]
        found += [path for path in dict.fromkeys(map(Path.resolve, own)) if path not in found]
    return found


def imported_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        names = [node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)]
    else:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    return [name for name in names if name.partition(".")[0] != "simulate"]


def users_code(plan: Plan, facts: Mapping[str, Any]) -> Code:
    """With trained bots, and the data files that the code reads. Files of one name share an entry."""
    found: dict[str, dict[str, str]] = {name: {WHOLE: each[:DIGITS]} for name, each in facts["data_files"].items()}
    for file in with_imports(code_files(plan)):
        own = found.setdefault(file.name, {})
        definitions = definitions_in(file) if file.suffix.lower() == ".py" else {}
        parts: dict[str, str | bytes] = {name: ascii(shape_of(nodes)) for name, nodes in definitions.items()}
        parts |= {LAYOUT: ascii(list(parts))} if definitions else {WHOLE: read_source(file)}
        own |= {name: digest([own.get(name, ""), part])[:DIGITS] for name, part in parts.items()}
    return found


def our_code(plan: Plan, facts: Mapping[str, Any]) -> dict[str, str]:
    """All of simulate that can change these games."""
    hashes, bots = facts["source_hashes"], [bot["source_hash"] for bot in facts["line_up"] if "built_in" in bot]
    game = configured(plan).source_hash if "game_file" in facts else hashes["game"]
    own_bots = {} if "game_file" in facts or not bots else {"bots": digest(sorted(set(bots)))}
    return {"version": __version__, "engine": hashes["engine"], "game": game, **own_bots}


def is_upgrade(before: Mapping[str, Any], now: Mapping[str, Any]) -> bool:
    first, second = before.get("simulate", {}), now["simulate"]
    bots_matter = [bot["label"] for bot in before["line_up"]] == [bot["label"] for bot in now["line_up"]]
    return any(first.get(key) != second.get(key) for key in ("engine", "game", *["bots"] * bots_matter))


def code_changes(before: Code, now: Code) -> list[CodeChange]:
    """What only follows from another change is left out."""
    found = [
        CodeChange(file, name, before.get(file, {}).get(name, ABSENT), now.get(file, {}).get(name, ABSENT))
        for file in {**before, **now}
        for name in {**before.get(file, {}), **now.get(file, {})}
    ]
    found = [each for each in found if each.first != each.second]
    return [each for each in found if each.name != LAYOUT and TABLES.format("") not in each.file] or found


def is_word(nodes: Sequence[ast.stmt]) -> bool:
    decorators = (each for node in nodes if isinstance(node, ast.FunctionDef) for each in node.decorator_list)
    called = (each.func if isinstance(each, ast.Call) else each for each in decorators)
    return any(ast.unparse(each).rpartition(".")[2] in OF_EFFECTS for each in called)


def cards_reached(changes: Sequence[CodeChange], plan: Plan, items: Sequence[Item]) -> tuple[set[str], bool]:
    """The cards whose effects' code has changed, and whether the game's own code has. Any effect may rest on code that
    is not plainly one effect's."""
    rules = configured(plan)
    files = [file for file in with_imports([*rules.code, *(rules.definition.file or ())[:1]]) if file.suffix == ".py"]
    defined = [pair for file in files for pair in definitions_in(file).items()]
    words, cells = {name for name, nodes in defined if is_word(nodes)}, words_in_cells(rules.facts(), items)
    uses = {item.name: {*item.functions, *(words & cells[item.name])} for item in items}
    called = {
        each.id for _, nodes in defined for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)
    }
    effects = words.union(*uses.values()) - called
    of_bots = {file.name for file in with_imports(code_files(plan))} - {file.name for file in files}
    changed = {
        change.name
        for change in changes
        if change.file.removeprefix(TABLES.format("")) not in of_bots
        and not (change.name.startswith(IMPORT) and ABSENT in (change.first, change.second))
    }
    is_wide = not changed <= effects
    is_game = is_wide and bool(rules.definition.file)
    return {name for name, own in uses.items() if own & changed or (own and is_wide and not is_game)}, is_game
