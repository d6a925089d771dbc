"""All that a designer's own effect word or quantity imports. See docs/reference/effects-in-python.md."""

from simulate.engine.primitives import kernel, members
from simulate.engine.state import NOBODY
from simulate.framework.kernel.card_counters import change_counters, counters_on
from simulate.framework.kernel.narrating import tell
from simulate.framework.kernel.own_dice import roll
from simulate.framework.own_words import OwnWords
from simulate.games.drunkquest.effects import verb
from simulate.games.drunkquest.effects.catalogue import EVENTS, PLAYERS, TARGETS, TRIGGERS, Traits
from simulate.games.drunkquest.effects.on_players import give_cards
from simulate.games.drunkquest.kernel import hands
from simulate.games.drunkquest.kernel.components import NO_CARD
from simulate.games.drunkquest.kernel.drinking import take_drinks
from simulate.games.drunkquest.kernel.hands import (
    blind_pick,
    discard_some,
    draw_treasures,
    take_from_hand,
    throw_away,
)
from simulate.games.drunkquest.kernel.levels import change_level
from simulate.games.drunkquest.kernel.monsters import totals_changed
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.triggers import after_level_up
from simulate.games.drunkquest.kernel.vocabulary import EventKind, Kind, Slot, Source, Stage
from simulate.rules.effect_clauses import Usage

_own = OwnWords(verb, Usage(EVENTS, PLAYERS), Traits, (*TRIGGERS, *TARGETS))
effect, quantity = _own.effect, _own.quantity


@kernel
def drink(game: Game, player: Player, drinks: int) -> None:
    if drinks > 0:
        take_drinks(game, player, drinks, Source.CARDS, player.index)


@kernel
def gain_levels(game: Game, player: Player, levels: int) -> None:
    after_level_up(game, player, change_level(game, player, levels, False))


@kernel
def add_to_monster(game: Game, drinks: int, treasures: int = 0, levels: int = 0) -> None:
    fight = game.table.fight
    if fight.stage != Stage.NO_MONSTER:
        fight.drinks, fight.treasures, fight.levels = (
            fight.drinks + drinks,
            fight.treasures + treasures,
            fight.levels + levels,
        )
        totals_changed(game)


@kernel
def take_at_random(game: Game, player: Player) -> int:
    """A card out of its hand, or NO_CARD. Pass it to `receive` or `throw_away`."""
    card = blind_pick(game, player) if player.hand_size else NO_CARD
    if card != NO_CARD:
        take_from_hand(game, player, card)
    return card


@kernel
def receive(game: Game, player: Player, card: int) -> None:
    tell(game, player, EventKind.RECEIVE, card)
    hands.receive(game, player, card)


__all__ = [
    "NOBODY",
    "NO_CARD",
    "Game",
    "Kind",
    "Player",
    "Slot",
    "Stage",
    "add_to_monster",
    "change_counters",
    "counters_on",
    "discard_some",
    "draw_treasures",
    "drink",
    "effect",
    "gain_levels",
    "give_cards",
    "members",
    "quantity",
    "receive",
    "roll",
    "take_at_random",
    "take_from_hand",
    "throw_away",
]
