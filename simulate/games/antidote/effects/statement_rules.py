"""How counts, conditions, choices and lasting effects work in Quest for the Antidote."""

from simulate.engine.primitives import kernel, lowest_bit
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.framework.kernel.game_rules import EffectRules
from simulate.games.antidote.kernel.components import Effect
from simulate.games.antidote.kernel.hands import recompute_stats
from simulate.games.antidote.kernel.state import Cause, Game, Pawn
from simulate.games.antidote.kernel.triggers import affect, by_position, can_act, rivals_of, targets_of
from simulate.games.antidote.kernel.vocabulary import Moment, Target, Variant


@kernel
def present_cause(game: Game) -> Cause:
    return game.causes[game.depth - 1]


@kernel
def player_at(game: Game, index: int) -> Pawn:
    return game.table.pawns[index]


@kernel
def seat_of(pawn: Pawn) -> int:
    return pawn.index


@kernel
def subject(game: Game, user: Pawn, word: int, part: Effect) -> int:
    if word in (Target.SELF, Target.RIVAL):
        return user.index if word == Target.SELF else present_cause(game).rival
    seats = by_position(game, user, word)
    return lowest_bit(seats) if seats else NOBODY


@kernel
def can_act_now(game: Game, user: Pawn, part: Effect) -> bool:
    return can_act(game, part, present_cause(game).moment)


@kernel
def is_lucky(game: Game, user: Pawn, part: Effect) -> bool:
    return True


@kernel
def everybody(game: Game) -> int:
    return game.table.living


@kernel
def candidates(game: Game, user: Pawn, part: Effect) -> int:
    is_unaimed = part.target == Target.RIVAL and present_cause(game).rival == NOBODY
    return rivals_of(game, user) if is_unaimed else reach(game, user, part)


@kernel
def reach(game: Game, user: Pawn, part: Effect) -> int:
    """A card that is cancelled asks its victim nothing."""
    cause = present_cause(game)
    return targets_of(game, user, part, cause.rival) & game.table.living & ~cause.spared


@kernel
def is_spared(game: Game, user: Pawn, target: Pawn, part: Effect) -> bool:
    return not target.alive or has(present_cause(game).spared, target.index)


@kernel
def hit(game: Game, user: Pawn, target: Pawn, amount: int, part: Effect) -> None:
    affect(game, user, target, amount, part)


@kernel
def worth_to_user(game: Game, user: Pawn, part: Effect, worth: float) -> float:
    if game.rules.variant == Variant.COOPERATIVE or part.target == Target.DECK:
        return worth
    if part.target in (Target.ALL, Target.SPACE):
        return 0.0 if part.target == Target.ALL else -worth
    return worth if targets_of(game, user, part, present_cause(game).rival) == 1 << user.index else -worth


@kernel
def lasting_changed(game: Game, target: Pawn, part: Effect, has_ended: bool) -> None:
    for place in range(len(target.conditions) - 1, -1, -1):
        if has_ended and target.conditions[place].place == part.place:
            target.conditions.delete(place)
    recompute_stats(game, target)


EFFECT_RULES = EffectRules(
    player_at,
    seat_of,
    subject,
    can_act_now,
    is_lucky,
    everybody,
    candidates,
    reach,
    is_spared,
    hit,
    worth_to_user,
    lasting_changed,
    Moment.TURN_START,
)
