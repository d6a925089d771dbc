"""How cards' effects are carried out in any game of a user's.

Among targets, a seat that comes before the card's player counts 8 higher, so that effects go round clockwise.
"""

from typing import Any

from simulate.engine.choices import choose
from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import kernel, members, rarely
from simulate.engine.state import MOST_SEATS, NOBODY
from simulate.engine.tabletop import has, left_of, right_of
from simulate.framework.kernel.game_rules import EffectRules
from simulate.kit.kernel.components import PASSIVE, TURN_START, Effect, EffectGame, Player, Target
from simulate.kit.kernel.seats import rivals_to_pick

DEEPEST = 4  # effects that set off effects stop here, or two cards could answer each other for ever


@kernel
def player_at(game: EffectGame, index: int) -> Player:
    return game.players[index % MOST_SEATS]


@kernel
def seat_of(player: Player) -> int:
    return player.index


@kernel
def everybody(game: EffectGame) -> int:
    return (1 << len(game.engine.seat_states)) - 1 & ~game.table.out


@kernel
def from_user(user: Player, seats: int) -> int:
    earlier = seats & (1 << user.index) - 1
    return seats ^ earlier | earlier << MOST_SEATS


@kernel
def rivals(game: EffectGame, user: Player) -> int:
    return rivals_to_pick(game.table, len(game.engine.seat_states), user.index)


@rarely
def subject(game: EffectGame, user: Player, word: int, part: Effect) -> int:
    if word == Target.SELF:
        return user.index
    if word != Target.CHOSEN:
        others = everybody(game) & ~(1 << user.index)
        seat = left_of(user.index, others) if word == Target.LEFT else right_of(user.index, others)
        return seat if others else NOBODY
    if game.chosen == NOBODY and rivals(game, user):
        game.chosen = choose(game.engine, user.index, game.rules.entries.pick_player, rivals(game, user), part.card)
    return game.chosen


@kernel
def reach(game: EffectGame, user: Player, part: Effect) -> int:
    if part.target in (Target.OTHERS, Target.ALL):
        return from_user(user, everybody(game) & ~((part.target == Target.OTHERS) << user.index))
    seat = subject(game, user, part.target, part)
    is_gone = seat == NOBODY or (seat != user.index and has(game.table.out, seat))
    return 0 if is_gone else from_user(user, 1 << seat)


@kernel
def candidates(game: EffectGame, user: Player, part: Effect) -> int:
    is_unpicked = part.target == Target.CHOSEN and game.chosen == NOBODY
    return from_user(user, rivals(game, user)) if is_unpicked else reach(game, user, part)


@kernel
def always(game: EffectGame, user: Player, part: Effect) -> bool:
    return True


@kernel
def is_spared(game: EffectGame, user: Player, target: Player, part: Effect) -> bool:
    """Passives are added up for one seat and one modifier at a time."""
    return part.moment == PASSIVE and not (target.index == game.summed_for and has(part.modifiers, game.summed))


@kernel
def hit(game: EffectGame, user: Player, target: Player, amount: int, part: Effect) -> None:
    if part.moment == PASSIVE:
        game.total += amount
    else:
        invoke(part.address, game.owner, user.index, target.index, amount, part.card)


@kernel
def measure(game: EffectGame, address: int, owner: Player, card: int, user: Player) -> int:
    return invoke(address, game.owner, owner.index, card)


@kernel
def own_worth(target: int, worth: float, is_cooperative: bool) -> float:
    """To the card's player, from the worth to its target."""
    return worth if target == Target.SELF or is_cooperative else 0.0 if target == Target.ALL else -worth


@kernel
def worth_to_user(game: EffectGame, user: Player, part: Effect, worth: float) -> float:
    return own_worth(part.target, worth, game.rules.is_cooperative)


@kernel
def lasting_changed(game: EffectGame, target: Player, part: Effect, has_ended: bool) -> None:
    pass


@kernel
def fire(game: EffectGame, seat: int, card: int, moment: int) -> None:
    if game.depth == DEEPEST:
        return
    user, chosen = game.players[seat], game.chosen
    game.depth, game.chosen = game.depth + 1, NOBODY
    for effect in game.rules.cards[card].effects:
        if effect.moment != moment or (moment == PASSIVE and not has(effect.modifiers, game.summed)):
            continue
        if effect.parts:
            invoke(effect.address, game, user, user, 0, effect)
            continue
        has_fired = False
        for place in members(reach(game, user, effect)):
            if not is_spared(game, user, player_at(game, place), effect):
                hit(game, user, player_at(game, place), effect.amount, effect)
                has_fired = True
        game.fired[effect.number] += has_fired
    game.depth, game.chosen = game.depth - 1, chosen


@kernel
def add_passives(game: EffectGame, owner: int, card: int, seat: int, modifier: int) -> int:
    """What one card adds for this seat. A count in it may ask for another sum."""
    summed_for, summed, total = game.summed_for, game.summed, game.total
    game.summed_for, game.summed, game.total = seat, modifier, 0
    fire(game, owner, card, PASSIVE)
    found = game.total
    game.summed_for, game.summed, game.total = summed_for, summed, total
    return found


@kernel
def anybody(view: Any) -> int:
    """Any fixed rule would tell against one seat."""
    seat: int = view.random_option()
    return seat


EFFECT_RULES = EffectRules(
    player_at=player_at,
    seat_of=seat_of,
    subject=subject,
    can_act=always,
    is_lucky=always,
    everybody=everybody,
    candidates=candidates,
    reach=reach,
    is_spared=is_spared,
    hit=hit,
    worth_to_user=worth_to_user,
    lasting_changed=lasting_changed,
    turn_start=TURN_START,
    measure=measure,
)
