"""The story, and who sits where."""

from simulate.engine.primitives import highest_bit, inlined, lowest_bit, story_only
from simulate.engine.rows import note
from simulate.games.drunkquest.state import Game, Player
from simulate.games.drunkquest.vocabulary import Told


@story_only
def tell(game: Game, player: Player, told: Told, first: int = 0, second: int = 0, third: int = 0) -> None:
    note(game.host, told, player.index, first, second, third)


@inlined
def left_of(game: Game, seat: int) -> int:
    """The next clockwise who is still in."""
    later = game.table.playing & -(2 << seat)
    return lowest_bit(later or game.table.playing) if game.table.playing else seat


@inlined
def right_of(game: Game, seat: int) -> int:
    earlier = game.table.playing & (1 << seat) - 1
    return highest_bit(earlier or game.table.playing) if game.table.playing else seat


@inlined
def holder_of(game: Game) -> Player:
    return game.table.players[game.table.fight.holder]
