"""The games. Each is one line here, and is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from simulate.errors import InputError, unknown

if TYPE_CHECKING:
    from simulate.games.definition import GameDefinition

GAMES = {
    "quacks": "simulate.games.quacks.definition",
    "antidote": "simulate.games.antidote.definition",
    "catquest": "simulate.games.catquest.definition",
    "drunkquest": "simulate.games.drunkquest.definition",
}


def find_game(name: str) -> "GameDefinition":
    if name.lower() not in GAMES:
        raise InputError(unknown("game", name, GAMES))
    game: GameDefinition = import_module(GAMES[name.lower()]).GAME
    return game


def is_game(name: str) -> bool:
    return name.lower() in GAMES or name.lower().endswith(".py")
