"""The failures that users meet. Each carries one finished message and the command's exit status."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_NAMES_LISTED = 12


class SimulateError(Exception):
    """Anything that stops a command."""

    exit_status = 4


class InputError(SimulateError):
    """An argument or a file is wrong. Nothing was played or written."""

    exit_status = 2


class GameError(SimulateError):
    """A bot or a rule failed in the middle of a game."""

    game: int | None = None
    story = ""  # up to the failure, if the game was being replayed


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or all of them if they are few."""
    names = list(known)
    by_lower_case = {name.lower(): name for name in names}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.6)
    if nearest:
        return f'Did you mean "{by_lower_case[nearest[0]]}"?'
    if len(names) <= MOST_NAMES_LISTED:
        return f"Choose from: {', '.join(names)}." if names else "There are none to choose from."
    return f'The nearest is "{by_lower_case[get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0)[0]]}".'


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    return f'unknown {what} "{word}". {suggest(word, known)}'
