"""From a user's file to a game."""

import inspect
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from simulate.engine.bots.data_files import data_of
from simulate.engine.bots.lint import lint_function
from simulate.engine.bots.user_code import run_file
from simulate.errors import InputError
from simulate.framework.definition import GameDefinition
from simulate.kit.game import FUNCTIONS, Game
from simulate.kit.lint import mistake, refuse_no_return, refuse_other_luck
from simulate.kit.rule_set import rules_class

_by_source: dict[tuple[Path, str, str], GameDefinition] = {}


def definition_of(game: Game, file: tuple[Path, str] | None = None) -> GameDefinition:
    words = game.vocabulary.words
    asked: list[Callable[..., object]] = [*game.tie_breaks, *filter(None, [game.has_won])]
    effects = [export.function for export in (*words.word_exports.values(), *words.quantity_exports.values())]
    for function in (*game.functions.values(), *asked, *effects):
        refuse_other_luck(function)
    for name, function in game.functions.items():
        if name in ("score", "finished"):
            refuse_no_return(function)
    default = next((name for name in game.bots if name != "random"), "random")
    return GameDefinition(game.name.replace("_", " ").title(), game.about, rules_class(game), default, file=file)


def game_in_file(path: Path) -> GameDefinition:
    """An unchanged file with unchanged data gives the same game, so that one study compiles it once."""
    module, source_hash = run_file(path)
    key = path.resolve(), source_hash, str(data_of([path]))
    if key not in _by_source:
        games = [value for value in vars(module).values() if isinstance(value, Game)]
        if len(games) != 1:
            raise InputError(f"{path}: it must declare one game, as `game = kit.Game(...)`; see `simulate new game`")
        try:
            games[0].kernel  # noqa: B018
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        refuse_strays(module, games[0])
        _by_source[key] = definition_of(games[0], key[:2])
    return _by_source[key]


def refuse_strays(module: ModuleType, game: Game) -> None:
    """A step or a bot's decision without its decorator would never be called."""
    decided = [function for bot in game.bots.values() for function in bot.functions.values()]
    for name, function in vars(module).items():
        if inspect.isfunction(function) and function.__module__ == module.__name__:
            lint_function(function)
            if name in FUNCTIONS and name not in game.functions:
                raise mistake(function, f"put @game.defines above {name}")
            is_decision = name in (decision.name for decision in game.decisions)
            if is_decision and function.__code__.co_varnames[:1] == ("view",) and function not in decided:
                raise mistake(function, f"put @BOT.decides above {name}, with the name of its bot")
