"""Finds a game by name, file or entry point. One of ours is imported only when it is asked for."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path

from simulate.errors import InputError, unknown
from simulate.framework.definition import GameDefinition
from simulate.framework.entry_points import installed, load_entry
from simulate.kit import Game
from simulate.kit.loading import definition_of, game_in_file

GAMES = ("quacks", "antidote", "catquest", "drunkquest")  # folders of `simulate.games`


def game_names() -> list[str]:
    return list(dict.fromkeys([*GAMES, *installed("games")]))


def is_game(name: str) -> bool:
    return name.lower().endswith(".py") or name.lower() in GAMES or name.lower() in installed("games")


def find_game(name: str) -> GameDefinition:
    """One of ours, a file, or one that an installed package registers."""
    if name.lower() in GAMES:
        game: GameDefinition = import_module(f"simulate.games.{name.lower()}.definition").GAME
        return game
    if name.lower().endswith(".py"):
        return game_in_file(Path(name).expanduser())
    if name.lower() not in installed("games"):
        hint = f' For your file, write "{name}.py".' if Path(f"{name}.py").is_file() else ""
        raise InputError(unknown("game", name, game_names()) + hint)
    return installed_game(installed("games")[name.lower()])


@cache
def installed_game(entry: EntryPoint) -> GameDefinition:
    game = load_entry(entry, Game)
    if game.name != entry.name.lower():
        raise InputError(f'the entry point {entry.name} must have the name of its game, "{game.name}"')
    return definition_of(game)
