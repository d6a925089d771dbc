"""All that a designer's own effect word or quantity imports. See docs/reference/effects-in-python.md."""

from simulate.engine.primitives import kernel, members
from simulate.framework.kernel.card_counters import change_counters, counters_on
from simulate.framework.kernel.own_dice import roll
from simulate.framework.own_words import OwnWords
from simulate.games.catquest.effects import verb
from simulate.games.catquest.effects.catalogue import EVENTS, LIVING, TARGETS, TRIGGERS, Traits
from simulate.games.catquest.kernel.cats import team_of
from simulate.games.catquest.kernel.damage import restore, suffer
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.positions import neighbours, swap
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.statuses import inflict, relieve
from simulate.games.catquest.kernel.vocabulary import Source, Status
from simulate.rules.effect_clauses import Usage

_own = OwnWords(verb, Usage(EVENTS, LIVING), Traits, (*TRIGGERS, *TARGETS))
effect, quantity = _own.effect, _own.quantity


@kernel
def change_hp(game: Game, cat: Cat, hp: int, by: Cat) -> None:
    if cat.hp and hp > 0:
        restore(game, cat, hp)
    elif cat.hp and hp < 0 and not game.is_over:
        suffer(game, cat, -hp, Source.EFFECTS, by.number)


@kernel
def set_energy(game: Game, cat: Cat, energy: int) -> None:
    cat.energy = max(min(energy, game.rules.cards[cat.card].energy), 0)
    recompute_stats(game, cat)


@kernel
def give_status(game: Game, cat: Cat, status: int, by: Cat) -> None:
    if cat.hp:
        inflict(game, cat, status, 0, by)


@kernel
def end_status(game: Game, cat: Cat, status: int) -> None:
    relieve(game, cat, 1 << status)


__all__ = [
    "Cat",
    "Game",
    "Status",
    "change_counters",
    "change_hp",
    "counters_on",
    "effect",
    "end_status",
    "give_status",
    "members",
    "neighbours",
    "quantity",
    "roll",
    "set_energy",
    "swap",
    "team_of",
]
