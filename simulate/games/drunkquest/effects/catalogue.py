"""The register of effect words. A word's function takes the game, the card's user, the player hit and the effect."""

from collections.abc import Callable
from dataclasses import dataclass

from simulate.engine.exports import Pointer
from simulate.engine.tables import words
from simulate.games.drunkquest.components import Effect
from simulate.games.drunkquest.state import Game, Player
from simulate.games.drunkquest.vocabulary import Moment, Target
from simulate.games.verbs import Verbs

TRIGGERS = tuple(words(Moment).values())[: Moment.MINUS]
EVENTS = tuple(trigger for trigger in TRIGGERS if trigger != "passive")
WHILE_IT_STANDS = ("play", "activate", "on_reveal", "on_action", "on_pass")  # before the holder has chosen
TARGETS = tuple(words(Target).values())
PLAYERS = TARGETS[1:-1]
ONE_PLAYER = tuple(target for target in PLAYERS if target not in ("others", "all"))
MONSTER = ("monster",)


def nothing(amount: float) -> float:
    return 0.0


@dataclass(frozen=True)
class Traits:
    worth: Callable[[float], float] = nothing  # to the player hit, by its amount, in drinks: a rough guide for bots
    needs_a_monster: bool = False
    spares_bosses: bool = False


verb = Verbs[Traits](Pointer(Game, True), Pointer(Player, True), Pointer(Player, True), Pointer(Effect, False))
