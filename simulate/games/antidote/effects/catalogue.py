"""The register of effect words. A word's function takes the game, the card's user, its target and the effect."""

from collections.abc import Callable
from dataclasses import dataclass

from simulate.engine.exports import Pointer
from simulate.games.antidote.components import Effect
from simulate.games.antidote.state import Game, Pawn
from simulate.games.antidote.vocabulary import Moment
from simulate.games.verbs import Verbs

TRIGGERS = (
    "play",
    "passive",
    "on_gain",
    "turn_start",
    "move_roll",
    "reveal",
    "battle_roll",
    "duel_roll",
    "on_defeat",
    "on_meddled",
    "on_expire",
)
EVENTS = tuple(trigger for trigger in TRIGGERS if trigger != "passive")
PLAYERS = ("self", "rival", "all_rivals", "all")
RIVALS = ("rival", "all_rivals")
LASTS = ("duration",)


@dataclass(frozen=True)
class Traits:
    worth: Callable[[int], float]  # to its target, by its amount, in breaths: a rough guide for bots
    needs: int = 0  # what the target must be `Doing`
    lingers: tuple[Moment, ...] = ()  # when it acts otherwise, or if it is passive
    stops_a_win: bool = False
    is_steered: bool = False  # by the card's player, so that it harms a rival as much as it would help a friend


verb = Verbs[Traits](Pointer(Game, True), Pointer(Pawn, True), Pointer(Pawn, True), Pointer(Effect, False))
