"""How counts, conditions, choices and lasting effects work in DrunkQuest."""

from simulate.engine.primitives import kernel, lowest_bit
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.framework.kernel.game_rules import EffectRules
from simulate.games.drunkquest.kernel.chains import aimed_at, unspared
from simulate.games.drunkquest.kernel.components import Effect
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.triggers import (
    add_up_passives,
    at_the_extreme,
    hit,
    neighbour,
    pick_player,
    present_cause,
    roll,
)
from simulate.games.drunkquest.kernel.vocabulary import Moment, Stage, Target


@kernel
def player_at(game: Game, index: int) -> Player:
    return game.table.players[index]


@kernel
def seat_of(player: Player) -> int:
    return player.index


@kernel
def subject(game: Game, user: Player, word: int, part: Effect) -> int:
    """Of equal leaders, the one that the card's player picks; or for a passive, the first."""
    cause, table = present_cause(game), game.table
    if word == Target.CHOSEN and cause.chosen == NOBODY:
        cause.chosen = pick_player(game, user, table.playing, part.card)
    if word in (Target.LEADER, Target.LAST_PLACE):
        tied, side = at_the_extreme(game, 1 if word == Target.LEADER else -1), word - Target.LEADER
        if cause.moment == Moment.PASSIVE:
            return lowest_bit(tied) if tied else NOBODY
        if cause.picked_by_level[side] == NOBODY or not has(tied, cause.picked_by_level[side]):
            cause.picked_by_level[side] = pick_player(game, user, tied, part.card)
        return cause.picked_by_level[side]
    if word in (Target.LEFT, Target.RIGHT, Target.HOLDER_LEFT, Target.HOLDER_RIGHT):
        return neighbour(game, user, word)
    if word in (Target.CHOSEN, Target.ACTOR):
        return cause.chosen if word == Target.CHOSEN else cause.actor
    return table.fight.holder if word == Target.HOLDER else user.index


@kernel
def can_act(game: Game, user: Player, part: Effect) -> bool:
    return has(part.stages, game.table.fight.stage)


@kernel
def is_lucky(game: Game, user: Player, part: Effect) -> bool:
    return part.roll_at_least == 0 or roll(game, user) >= part.roll_at_least


@kernel
def everybody(game: Game) -> int:
    return game.table.playing


@kernel
def candidates(game: Game, user: Player, part: Effect) -> int:
    if part.target in (Target.LEADER, Target.LAST_PLACE):
        return at_the_extreme(game, 1 if part.target == Target.LEADER else -1)
    is_unpicked = part.target == Target.CHOSEN and present_cause(game).chosen == NOBODY
    return game.table.playing if is_unpicked else reach(game, user, part)


@kernel
def reach(game: Game, user: Player, part: Effect) -> int:
    return aimed_at(game, user, part, present_cause(game))


@kernel
def is_spared(game: Game, user: Player, target: Player, part: Effect) -> bool:
    cause = present_cause(game)
    is_played = cause.moment in (Moment.PLAY, Moment.MINUS, Moment.PLUS)
    return not target.is_in or (is_played and unspared(game, user, part, cause, 1 << target.index) == 0)


@kernel
def strike(game: Game, user: Player, target: Player, amount: int, part: Effect) -> None:
    hit(game, user, target, amount, part)


@kernel
def worth_to_user(game: Game, user: Player, part: Effect, worth: float) -> float:
    if part.target in (Target.MONSTER, Target.HOLDER):
        is_own = game.table.fight.holder == user.index or game.table.fight.stage == Stage.BOSS
    elif part.target == Target.CHOSEN and present_cause(game).chosen == NOBODY:
        return abs(worth)
    elif part.target in (Target.OTHERS, Target.ALL):
        return -worth if part.target == Target.OTHERS else 0.0
    else:
        is_own = candidates(game, user, part) == 1 << user.index
    return worth if is_own else -worth


@kernel
def lasting_changed(game: Game, target: Player, part: Effect, has_ended: bool) -> None:
    add_up_passives(game)


EFFECT_RULES = EffectRules(
    player_at,
    seat_of,
    subject,
    can_act,
    is_lucky,
    everybody,
    candidates,
    reach,
    is_spared,
    strike,
    worth_to_user,
    lasting_changed,
    Moment.TURN_START,
)
