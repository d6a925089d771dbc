"""The story, and who sits where."""

from simulate.engine.primitives import inlined, story_only
from simulate.engine.rows import note
from simulate.games.drunkquest.state import Game, Player
from simulate.games.drunkquest.vocabulary import Told


@story_only
def tell(game: Game, player: Player, told: Told, first: int = 0, second: int = 0, third: int = 0) -> None:
    note(game.host, told, player.index, first, second, third)


@inlined
def holder_of(game: Game) -> Player:
    return game.table.players[game.table.fight.holder]
