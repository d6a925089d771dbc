"""What passes between the kernel and the players: questions, and the story."""

from simulate.engine.choices import choose, choose_added, confirm, start_options
from simulate.engine.primitives import inlined, kernel, story_only
from simulate.engine.rows import note
from simulate.engine.view import Options
from simulate.games.antidote.state import Game, Pawn
from simulate.games.antidote.vocabulary import Told


@inlined
def ask(game: Game, pawn: Pawn, decision: int, options: int, subject: int = 0) -> int:
    return choose(game.host, pawn.index, decision, options, subject)


@kernel
def agrees(game: Game, pawn: Pawn, decision: int, subject: int = 0) -> bool:
    return confirm(game.host, pawn.index, decision, subject)


@inlined
def new_options(game: Game, pawn: Pawn) -> Options:
    return start_options(game.host, pawn.index)


@kernel
def pick(game: Game, pawn: Pawn, decision: int, subject: int = 0) -> int:
    """Among the `new_options`."""
    return choose_added(game.host, pawn.index, decision, subject)


@story_only
def tell(game: Game, pawn: Pawn, told: Told, first: int = 0, second: int = 0, third: int = 0) -> None:
    note(game.host, told, pawn.index, first, second, third)
