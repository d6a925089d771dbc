"""Putting a decision to a player: any record whose `index` is its seat."""

from typing import Any

from simulate.engine.choices import choose, choose_added, confirm, start_options
from simulate.engine.primitives import inlined
from simulate.engine.view import Options


@inlined
def ask(game: Any, player: Any, decision: int, options: int, subject: int = 0) -> int:
    """`options` has a bit for each legal answer."""
    return choose(game.engine, player.index, decision, options, subject)


@inlined
def agrees(game: Any, player: Any, decision: int, subject: int = 0) -> bool:
    return confirm(game.engine, player.index, decision, subject)


@inlined
def new_options(game: Any, player: Any) -> Options:
    """For answers that may reach 64, such as cards: `add` each, and then call `pick`."""
    return start_options(game.engine, player.index)


@inlined
def pick(game: Any, player: Any, decision: int, subject: int = 0) -> int:
    return choose_added(game.engine, player.index, decision, subject)
