"""Carrying out cards' effects, and setting off those that wait for a moment."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import inlined, kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import clockwise, has, left_of, right_of
from simulate.framework.kernel.asking import agrees, ask
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import OVERHEARD, PASSIVE, Effect
from simulate.games.antidote.kernel.hands import effect_of, recompute_stats, use_up
from simulate.games.antidote.kernel.routes import now_to_go
from simulate.games.antidote.kernel.state import DEEPEST, MOST_CONDITIONS, Game, Pawn, Table
from simulate.games.antidote.kernel.vocabulary import Ask, EventKind, Moment, Target, Variant


@inlined
def rivals_of(game: Game, pawn: Pawn) -> int:
    return game.table.living & ~(1 << pawn.index) if game.rules.variant != Variant.COOPERATIVE else 0


@kernel
def fits_monster(table: Table, effect: Effect, level: int) -> bool:
    """`level` is printed on the monster being fought, if there is one."""
    if effect.min_level == 0 and effect.target != Target.MONSTER:
        return True
    return table.fight.fighter != NOBODY and effect.min_level <= level <= effect.max_level


@kernel
def can_act(game: Game, effect: Effect, moment: int) -> bool:
    """An effect that will linger is not held to its levels yet."""
    if not has(effect.moments, moment):
        return False
    may_linger = effect.needs != 0 and effect.target != Target.MONSTER and not has(effect.lingers, moment % PASSIVE)
    if may_linger and (effect.duration > 0 or game.table.fight.fighter == NOBODY):
        return True
    return fits_monster(game.table, effect, game.rules.cards[game.table.fight.monster].level)


@kernel
def targets_of(game: Game, pawn: Pawn, effect: Effect, rival: int) -> int:
    """A bit per seat."""
    if effect.target == Target.RIVAL:
        return 1 << rival if rival != NOBODY else 0
    if effect.target == Target.ALL_RIVALS:
        return rivals_of(game, pawn)
    if effect.target == Target.MONSTER:
        return 1 << game.table.fight.fighter
    if effect.target >= Target.LEADER:
        return by_position(game, pawn, effect.target)
    return game.table.living if effect.target == Target.ALL else 1 << pawn.index


@rarely
def by_position(game: Game, pawn: Pawn, target: int) -> int:
    """A neighbour; or the nearest to winning or the furthest, and of equals the first after the card's player."""
    table, found, best = game.table, NOBODY, 0
    if target in (Target.LEFT, Target.RIGHT):
        seat = left_of(pawn.index, table.living) if target == Target.LEFT else right_of(pawn.index, table.living)
        return 1 << seat & ~(1 << pawn.index)
    sign = 1 if target == Target.LEADER else -1
    for places in range(1, len(table.pawns) + 1):
        other = table.pawns[clockwise(pawn.index, places, len(table.pawns))]
        steps = sign * now_to_go(game.rules, other)
        if other.alive and (found == NOBODY or steps < best):
            found, best = other.index, steps
    return 1 << found if found != NOBODY else 0


@kernel
def aim(game: Game, pawn: Pawn, card: int, moment: int, rival: int) -> int:
    """The rival that the situation names, or else one of the player's choice."""
    if rival == NOBODY and has(game.rules.cards[card].aims_at_rival, moment) and rivals_of(game, pawn):
        return ask(game, pawn, Ask.PICK_RIVAL, rivals_of(game, pawn), card)
    return rival


@rarely
def perform(game: Game, pawn: Pawn, card: int, moment: int, rival: int, spared: int) -> None:
    """A card's effects for this moment, in their written order. `spared` seats have cancelled it."""
    if game.depth < DEEPEST:
        begin_cause(game, moment, rival, spared)
        for effect in game.rules.cards[card].effects:
            if can_act(game, effect, moment):
                targets = targets_of(game, pawn, effect, rival) & ~(0 if effect.parts else spared)  # parts see to it
                game.fired[effect.number] += targets & game.table.living != 0
                for index in members(targets):
                    affect(game, pawn, game.table.pawns[index], effect.amount, effect)
        game.depth -= 1


@inlined
def begin_cause(game: Game, moment: int, rival: int, spared: int) -> None:
    cause = game.causes[game.depth]
    cause.moment, cause.rival, cause.spared = moment, rival, spared
    game.depth += 1


@rarely
def could_act(game: Game, pawn: Pawn, statement: Effect, moment: int, rival: int) -> bool:
    begin_cause(game, moment, rival, 0)
    found = invoke(game.rules.entries.could_act, game, pawn, statement) != 0
    game.depth -= 1
    return found


@kernel
def affect(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """A change to rolls or fights acts at once if its target is at it. Otherwise, or with a duration, it lingers."""
    if not (target.alive or effect.parts):
        return
    acts_now = target.doing & effect.needs == effect.needs
    if effect.needs and effect.min_level:
        acts_now &= fits_monster(game.table, effect, game.rules.cards[game.table.fight.monster].level)
    if effect.needs and (effect.duration or not acts_now):
        acts_now &= linger(game, user, target, amount, effect, acts_now)
    if acts_now:
        act(game, user, target, amount, effect)


@kernel
def act(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    game.table.target, game.table.helps_target = target.index, effect.worth > 0
    invoke(effect.address, game, user, target, amount, effect)


@kernel
def linger(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect, acts_now: bool) -> bool:
    """Whether it is a new condition: the same one again only starts its time afresh."""
    conditions, turns = target.conditions, max(effect.duration, 1)
    for condition in conditions:
        if condition.card == effect.card and condition.place == effect.place:
            condition.turns, condition.amount = turns, amount
            return False
    if len(conditions) == MOST_CONDITIONS:
        conditions.delete(0)
    condition = conditions.add()
    condition.card, condition.place, condition.by, condition.turns = effect.card, effect.place, user.index, turns
    condition.amount = amount
    condition.is_new = target.index == game.table.mover and target.move.face > 0 and not acts_now
    tell(game, target, EventKind.CONDITION, effect.card, turns)
    recompute_stats(game, target)
    return True


@inlined
def fire(game: Game, pawn: Pawn, moment: int, rival: int = NOBODY) -> None:
    if has(pawn.listens, moment):
        set_off_all(game, pawn, moment, rival)


@rarely
def set_off_all(game: Game, pawn: Pawn, moment: int, rival: int) -> None:
    """What is on it, its items, and then those of its rivals that heed it."""
    set_off_conditions(game, pawn, moment)
    set_off_items(game, pawn, moment, rival)
    for places in range(1, len(game.table.pawns) if has(game.rules.overheard, moment) else 0):
        other = game.table.pawns[clockwise(pawn.index, places, len(game.table.pawns))]
        if has(rivals_of(game, pawn), other.index):
            set_off_items(game, other, moment + OVERHEARD, pawn.index)


@kernel
def set_off_conditions(game: Game, pawn: Pawn, moment: int) -> None:
    for condition in pawn.conditions:
        effect = effect_of(game, condition)
        level = game.rules.cards[game.table.fight.monster].level
        if has(effect.lingers, moment) and fits_monster(game.table, effect, level):
            condition.is_new = False
            act(game, game.table.pawns[condition.by], pawn, condition.amount, effect)
    if game.table.lasting:
        pass_moment(game, pawn, moment)


@rarely
def pass_moment(game: Game, pawn: Pawn, moment: int) -> None:
    """For the effects that last."""
    if game.depth < DEEPEST:
        begin_cause(game, moment, NOBODY, 0)
        invoke(game.rules.entries.pass_moment, game, pawn, moment)
        game.depth -= 1


@rarely
def set_off_items(game: Game, pawn: Pawn, moment: int, rival: int) -> None:
    """An effect may add or remove items, so each is marked first and looked for again."""
    mark = min(moment, PASSIVE)  # one for all that is overheard
    for item in pawn.items:
        item.due |= 1 << mark
    place = 0
    while place < len(pawn.items) and pawn.alive:
        item = pawn.items[place]
        place += 1
        if has(item.due, mark):
            item.due ^= 1 << mark
            moments = game.rules.cards[item.card].moments
            if has(moments | moments >> PASSIVE, moment):
                set_off_item(game, pawn, place - 1, moment, rival)
                place = 0


@kernel
def set_off_item(game: Game, pawn: Pawn, place: int, moment: int, rival: int) -> None:
    """A lasting card acts by itself. One with uses to lose acts if its holder says so."""
    card, is_lasting = pawn.items[place].card, pawn.items[place].uses == 0
    if moment < PASSIVE and has(game.rules.cards[card].moments, moment + PASSIVE):
        perform(game, pawn, card, moment + PASSIVE, NOBODY, 0)
    applies = False
    for effect in game.rules.cards[card].effects:
        if can_act(game, effect, moment) and (effect.target != Target.RIVAL or rivals_of(game, pawn) != 0):
            applies |= effect.parts == 0 or could_act(
                game, pawn, effect, moment, rival if moment >= OVERHEARD else NOBODY
            )
    game.table.moment = moment % PASSIVE
    if applies and (is_lasting or moment == Moment.ON_GAIN or agrees(game, pawn, Ask.USE_CARD, card)):
        use_up(game, pawn, place)
        perform(game, pawn, card, moment, aim(game, pawn, card, moment, rival), 0)
