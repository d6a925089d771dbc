"""The games. Each of ours is one line here, and is imported only when it is asked for."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulate.errors import InputError, unknown

if TYPE_CHECKING:
    from simulate.games.definition import GameDefinition

GAMES = {
    "quacks": "simulate.games.quacks.definition",
    "antidote": "simulate.games.antidote.definition",
    "catquest": "simulate.games.catquest.definition",
    "drunkquest": "simulate.games.drunkquest.definition",
}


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
    from simulate.engine.sources import digest, folder_hash

    top = import_module(entry.module.partition(".")[0])
    folders = [folder_hash(Path(folder)) for folder in getattr(top, "__path__", ())]
    return digest(folders or [Path(str(top.__file__)).read_bytes()])


def game_names() -> list[str]:
    return list({**GAMES, **installed("games")})


def is_game(name: str) -> bool:
    return name.lower().endswith(".py") or name.lower() in GAMES or name.lower() in installed("games")


def find_game(name: str) -> "GameDefinition":
    """One of ours, a file, or one that an installed package registers."""
    if name.lower() in GAMES:
        game: GameDefinition = import_module(GAMES[name.lower()]).GAME
        return game
    from simulate.kit.rule_set import game_in_file  # it builds on this package

    if name.lower().endswith(".py"):
        return game_in_file(Path(name).expanduser())
    if name.lower() not in installed("games"):
        hint = f' For your file, write "{name}.py".' * Path(f"{name}.py").is_file()
        raise InputError(unknown("game", name, game_names()) + hint)
    return installed_game(installed("games")[name.lower()])


@cache
def installed_game(entry: EntryPoint) -> "GameDefinition":
    from simulate.kit import Game
    from simulate.kit.rule_set import definition_of

    game = load_entry(entry, Game)
    if game.name != entry.name.lower():
        raise InputError(f'the entry point {entry.name} must have the name of its game, "{game.name}"')
    return definition_of(game)
