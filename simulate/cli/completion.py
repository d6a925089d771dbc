"""What the shell offers when Tab is pressed: games, their bots, variants and settings, and otherwise files."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import click
from click.shell_completion import CompletionItem

import simulate

Names = Callable[[str], Iterable[str]]  # from the game that has been typed
FILES = ("game", "folder", "second", "sheet", "file", "files", "rules", "out", "against", "start", "trust", "report")


def games(_: str) -> list[str]:
    return [game["name"] for game in simulate.list_games()]


def bots(game: str) -> list[str]:
    return [bot["name"] for bot in simulate.list_strategies(game)["strategies"]]


def variants(game: str) -> list[str]:
    return [variant for each in simulate.list_games() if each["name"] == game for variant in each["variants"]]


def settings(game: str) -> list[str]:
    return [setting["key"] for setting in simulate.list_rules(game)]


def genres(_: str) -> list[str]:
    from simulate.runs.browsing import GENRES

    return list(GENRES)


ANY_GAME: dict[str, Names] = {"game": games, "init": games, "like": genres}
OF_A_GAME: dict[str, Names] = {
    **dict.fromkeys(("strategies", "advisor", "from_"), bots),
    **dict.fromkeys(("set", "vary"), settings),
    "variant": variants,
}


def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """Only installed games are looked into: a key press must not run anybody's file."""
    name, words, found = parameter.name or "", [*context.args, *map(str, context.params.values())], list[str]()
    game = next((game for game in games("") if game in words), "") if name in OF_A_GAME else ""
    if name in ANY_GAME or game:
        with suppress(simulate.SimulateError):
            found = [each for each in (ANY_GAME | OF_A_GAME)[name](game) if each.startswith(typed)]
    return list(map(CompletionItem, found)) or [CompletionItem(typed, type="file")]


def complete_arguments(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.name in (*FILES, *ANY_GAME, *OF_A_GAME):
            parameter._custom_shell_complete = complete
    for inner in getattr(command, "commands", {}).values():
        complete_arguments(inner)
