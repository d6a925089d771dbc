"""The code behind a check file's games, as hashes. Comments, docstrings and layout leave the user's unchanged."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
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

WHOLE, LAYOUT = "", "imports and order"  # in place of a definition's name
DIGITS = 10
OF_EFFECTS = {"effect", "quantity", "book", "card", "appraises"}  # decorators


class CodeChange(NamedTuple):
    file: str
    name: str
    first: str
    second: str

    def as_change(self) -> Change:
        what = f"the file {self.file}" if not self.file.lower().endswith(".py") else f"the code in {self.file}"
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
        name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else getattr(node, "name", WHOLE)
        found.setdefault(LAYOUT if isinstance(node, ast.Import | ast.ImportFrom) else name, []).append(node)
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
        parts |= {LAYOUT: ascii([parts.get(LAYOUT), *parts])} if definitions else {WHOLE: read_source(file)}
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


def effect_names(nodes: Sequence[ast.stmt]) -> Iterator[str]:
    """How cards refer to it, if it is an effect: by the function's name, or by a label that its decorator gives."""
    for node in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        for decorator in node.decorator_list:
            called, given = (decorator.func, decorator.args) if isinstance(decorator, ast.Call) else (decorator, [])
            if ast.unparse(called).rpartition(".")[2] in OF_EFFECTS:
                yield from (node.name, *(f".{each.value!s}" for each in given if isinstance(each, ast.Constant)))


def cards_reached(changes: Sequence[CodeChange], plan: Plan, items: Sequence[Item]) -> tuple[set[str], bool]:
    """The cards whose effects' code has changed, and whether the game's own code has."""
    rules, names, is_game = configured(plan), set[str](), False
    effect_files, game_files = (with_imports(files) for files in (rules.code, (rules.definition.file or ())[:1]))
    for change in (each for each in changes if each.second != ABSENT and each.name != LAYOUT):
        for file in (file for file in (*effect_files, *game_files) if file.name == change.file):
            own = set(effect_names(definitions_in(file).get(change.name, ()))) if file.suffix == ".py" else set()
            if not own and change.first != ABSENT:  # any effect may use it
                is_game |= file in game_files
                every = (nodes for each in rules.code for nodes in definitions_in(each).values())
                own = {name for nodes in every if file in effect_files for name in effect_names(nodes)}
            names |= own
    words = words_in_cells(rules.facts(), items) if names else {}
    labels = tuple(name for name in names if name.startswith("."))
    return {
        i.name for i in items if names and i.keys and (names & words[i.name] or i.keys[0].endswith(labels))
    }, is_game
