"""The register of effect words. A word's function takes the game, the card's user, the player hit and the effect."""

from collections.abc import Callable
from dataclasses import dataclass

from simulate.engine.tables import words
from simulate.framework.effect_words import EffectWords, WordTraits, nothing
from simulate.games.drunkquest.kernel.components import Effect
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.vocabulary import Moment, Target
from simulate.rules.effect_clauses import Clause

TRIGGERS = tuple(words(Moment).values())[: Moment.MINUS]
EVENTS = tuple(trigger for trigger in TRIGGERS if trigger != "passive")
WHILE_IT_STANDS = ("play", "activate", "on_reveal", "on_action", "on_pass")  # before the holder has chosen
TARGETS = tuple(words(Target).values())
PLAYERS = TARGETS[1:-1]
ONE_PLAYER = tuple(target for target in PLAYERS if target not in ("others", "all"))
MONSTER = ("monster",)
CARD, LEVEL, USUAL_DRINKS = 2.0, 12.0, 6  # in drinks


@dataclass(frozen=True)
class Traits(WordTraits):
    """Its worth is in drinks."""

    needs_a_monster: bool = False
    spares_bosses: bool = False
    to_holder: Callable[[float], float] = nothing  # the worth of a change to the monster


verb = EffectWords[Traits](Game, Player, Effect)
quantity = verb.quantity


def traits_of(clause: Clause) -> Traits:
    traits: Traits = clause.usage.traits
    return traits
