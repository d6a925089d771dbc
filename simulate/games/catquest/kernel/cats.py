"""Naming a cat in the story, and reaching its gear and its team."""

from simulate.engine.primitives import inlined, story_only
from simulate.framework.kernel.narrating import announce
from simulate.games.catquest.kernel.components import CATS, ONE_TEAM, TEAM_SIZE
from simulate.games.catquest.kernel.state import Cat, Game, Gear
from simulate.games.catquest.kernel.vocabulary import EventKind


@story_only
def tell(game: Game, cat: Cat, kind: EventKind, second: int = 0, third: int = 0) -> None:
    announce(game, cat.seat, kind, mention(cat), second, third)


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
