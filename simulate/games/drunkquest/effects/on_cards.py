"""Words that act on the card that theirs answers, and the word that does nothing."""

from simulate.engine.primitives import kernel
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.effects.catalogue import CARD, EVENTS, Traits, verb
from simulate.games.drunkquest.kernel.state import Game, Play, Player
from simulate.games.drunkquest.kernel.triggers import present_cause
from simulate.games.drunkquest.kernel.vocabulary import EventKind
from simulate.rules.effect_clauses import Usage

IN_REPLY = Usage(("play",), ("answered_card",))


@kernel
def answered(game: Game) -> Play:
    """With nothing answered, as for an Instant played by itself, a spare record that nobody reads."""
    place, chain = present_cause(game).answered, game.table.chain
    return chain.items[place if place >= 0 else len(chain)]


@verb(IN_REPLY, Traits())
def cancel(game: Game) -> None:
    """The answered card does nothing. Its slot and its costs are still spent."""
    answered(game).is_cancelled = True


@verb(IN_REPLY, Traits(lambda _: CARD))
def take(game: Game, user: Player) -> None:
    """When the chain ends, the answered card goes to this player's hand and not to the discards."""
    answered(game).taken_by = 1 << user.index


@verb(IN_REPLY, Traits())
def copy(game: Game, user: Player) -> None:
    """After the answered card has resolved, this player does what it does, with targets of their own."""
    answered(game).copied_by |= 1 << user.index


@verb(IN_REPLY, Traits())
def reflect(game: Game, user: Player) -> None:
    """Turns the answered card on its own player, who takes the place of its chosen target and of this player. Drinks,
    Treasures and levels that it adds are taken off instead. Its other effects on the monster stand."""
    answered(game).reflected_by = user.index
    tell(game, user, EventKind.REFLECT)


@verb(IN_REPLY, Traits())
def undo_move(game: Game) -> None:
    """The answered card does not move the monster. Its other effects still happen."""
    answered(game).cannot_move = True


@verb(Usage(EVENTS, ("self",)), Traits())
def none(game: Game) -> None:
    """Does nothing in the game. Use it for a party stunt, or as one side of a choice."""
