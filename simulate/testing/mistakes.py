"""What a test is told when its scene cannot be played as written."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

from simulate.errors import unknown

__tracebackhide__ = True  # pytest then points at the line of the test

E = TypeVar("E", bound=IntEnum)


class SceneError(AssertionError):
    """The test asks for something that the game does not have, or did not do."""


def place_of(what: str, word: str, known: Sequence[str]) -> int:
    if word not in known:
        raise SceneError(unknown(what, str(word), filter(None, known)))
    return known.index(word)


def member(what: str, word: str, members: Sequence[E]) -> E:
    return members[place_of(what, word.lower(), [each.name.lower() for each in members])]
