"""All that a designer's own effect word or quantity imports. See docs/reference/effects-in-python.md."""

from simulate.engine.primitives import kernel, members
from simulate.engine.state import NOBODY
from simulate.engine.tables import words
from simulate.framework.kernel.card_counters import change_counters, counters_on
from simulate.framework.kernel.own_dice import roll
from simulate.framework.own_words import OwnWords
from simulate.games.antidote.effects import verb
from simulate.games.antidote.effects.catalogue import EVENTS, PLAYERS, TRIGGERS, Traits
from simulate.games.antidote.effects.gains_and_losses import gain_or_lose
from simulate.games.antidote.kernel.hands import add_meddling, remove_meddling
from simulate.games.antidote.kernel.inventory import gain_item, lose_item, pass_ingredient, remove_ingredient
from simulate.games.antidote.kernel.places import land, relocate
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Ground, Kind, Target
from simulate.rules.effect_clauses import Usage

_own = OwnWords(verb, Usage(EVENTS, PLAYERS), Traits, (*TRIGGERS, *words(Target).values()))
effect, quantity = _own.effect, _own.quantity


@kernel
def change_breaths(game: Game, pawn: Pawn, breaths: int) -> None:
    if pawn.alive:
        gain_or_lose(game, pawn, breaths)


@kernel
def move_to(game: Game, pawn: Pawn, space: int) -> None:
    if pawn.alive:
        relocate(game, pawn, space)
        land(game, pawn)


__all__ = [
    "NOBODY",
    "Game",
    "Ground",
    "Kind",
    "Pawn",
    "add_meddling",
    "change_breaths",
    "change_counters",
    "counters_on",
    "effect",
    "gain_item",
    "lose_item",
    "members",
    "move_to",
    "pass_ingredient",
    "quantity",
    "remove_ingredient",
    "remove_meddling",
    "roll",
]
