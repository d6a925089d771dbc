"""The story, and the ways to a cat's records."""

from simulate.engine.primitives import inlined, story_only
from simulate.engine.rows import note
from simulate.games.catquest.components import CATS, ONE_TEAM, TEAM_SIZE
from simulate.games.catquest.state import Cat, Game, Gear
from simulate.games.catquest.vocabulary import Told


@story_only
def tell(game: Game, cat: Cat, told: Told, second: int = 0, third: int = 0) -> None:
    note(game.host, told, cat.seat, mention(cat), second, third)


@story_only
def announce(game: Game, seat: int, told: Told, first: int = 0, second: int = 0) -> None:
    note(game.host, told, seat, first, second, 0)


@inlined
def mention(cat: Cat) -> int:
    """A cat as the story needs it: which one, and its card at the time."""
    return cat.card * CATS + cat.number


@inlined
def gear_of(game: Game, cat: Cat) -> Gear:
    return game.hands[cat.seat].gear[cat.slot]


@inlined
def team_of(seat: int) -> int:
    """A bit for each of its cats."""
    return ONE_TEAM << TEAM_SIZE * seat
