"""Noting what happens, for a replay. A game's `reporting/story.py` has the words for each kind of event."""

from typing import Any

from simulate.engine.primitives import story_only
from simulate.engine.rows import note


@story_only
def tell(game: Any, player: Any, kind: int, first: int = 0, second: int = 0, third: int = 0) -> None:
    """Of a player: any record whose `index` is its seat."""
    announce(game, player.index, kind, first, second, third)


@story_only
def announce(game: Any, seat: int, kind: int, first: int = 0, second: int = 0, third: int = 0) -> None:
    note(game.engine, kind, seat, first, second, third)
