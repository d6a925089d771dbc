"""The register of effect words. A word's function takes the game, the effect's cat, the cat hit and the effect."""

from dataclasses import dataclass

from simulate.engine.tables import words
from simulate.framework.effect_words import EffectWords, WordTraits
from simulate.games.catquest.kernel.components import Effect
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.vocabulary import Moment, Target
from simulate.rules.effect_clauses import Clause

TRIGGERS = tuple(word for moment, word in words(Moment).items() if moment not in (Moment.AIMING, Moment.BRACING))
DYING = "on_dying"
EVENTS = tuple(trigger for trigger in TRIGGERS[1:] if trigger != DYING)
TARGETS = tuple(words(Target).values())
LIVING = tuple(target for target in TARGETS if target != "dead_ally")


@dataclass(frozen=True)
class Traits(WordTraits):
    """Its worth is in HP."""

    changes_the_blow: bool = False


verb = EffectWords[Traits](Game, Cat, Effect)
quantity = verb.quantity


def traits_of(clause: Clause) -> Traits:
    traits: Traits = clause.usage.traits
    return traits
