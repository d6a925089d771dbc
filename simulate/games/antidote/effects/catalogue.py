"""The register of effect words. A word's function takes the game, the card's user, its target and the effect."""

from dataclasses import dataclass

from simulate.framework.effect_words import EffectWords, WordTraits
from simulate.games.antidote.kernel.components import Effect
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Moment
from simulate.rules.effect_clauses import Clause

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
    "on_collect",
    "on_miss",
    "on_duel_won",
)
EVENTS = tuple(trigger for trigger in TRIGGERS if trigger != "passive")
BY_POSITION = ("leader", "last_place", "left", "right")
PLAYERS = ("self", "rival", "all_rivals", "all", *BY_POSITION)
RIVALS = ("rival", "all_rivals", *BY_POSITION)
LASTS = ("duration",)


@dataclass(frozen=True)
class Traits(WordTraits):
    """Its worth is in breaths."""

    needs: int = 0  # what the target must be `Doing`
    lingers: tuple[Moment, ...] = ()  # when it acts otherwise, or if it is passive
    stops_a_win: bool = False
    is_steered: bool = False  # by the card's player, so that it harms a rival as much as it would help a friend


verb = EffectWords[Traits](Game, Pawn, Effect)
quantity = verb.quantity


def traits_of(clause: Clause) -> Traits:
    traits: Traits = clause.usage.traits
    return traits
