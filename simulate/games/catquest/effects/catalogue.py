"""The register of effect words. A word's function takes the game, the effect's cat, the cat hit and the effect."""

from collections.abc import Callable
from dataclasses import dataclass

from simulate.engine.exports import Pointer
from simulate.engine.tables import words
from simulate.games.catquest.components import Effect
from simulate.games.catquest.state import Cat, Game
from simulate.games.catquest.vocabulary import Moment, Target
from simulate.games.verbs import Verbs

TRIGGERS = tuple(word for moment, word in words(Moment).items() if moment not in (Moment.AIMING, Moment.BRACING))
EVENTS = TRIGGERS[1:]
TARGETS = tuple(words(Target).values())
LIVING = tuple(target for target in TARGETS if target != "dead_ally")


@dataclass(frozen=True)
class Traits:
    worth: Callable[[float], float]  # to its target, by its amount, in HP: a rough guide for bots
    changes_the_blow: bool = False


verb = Verbs[Traits](Pointer(Game, True), Pointer(Cat, True), Pointer(Cat, True), Pointer(Effect, False))
