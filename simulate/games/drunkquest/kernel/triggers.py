"""Carrying out effects, and setting off those of monsters, Permanents and Realms."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import clear, inlined, kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import clockwise, has, left_of, right_of, roll_die
from simulate.framework.kernel.asking import agrees, ask
from simulate.framework.kernel.cards import FIRST_PART, NO_ENDINGS, Lasts, moments_awaited
from simulate.framework.kernel.counters import checked_sum
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.components import (
    DIE,
    MOST_CARDS,
    MOST_DRINKS,
    NO_CARD,
    OVERHEARD,
    UNLIMITED,
    Effect,
)
from simulate.games.drunkquest.kernel.hands import discard_some
from simulate.games.drunkquest.kernel.levels import go_out, is_decided
from simulate.games.drunkquest.kernel.state import Cause, Game, Player, holder_of
from simulate.games.drunkquest.kernel.timing import pass_time
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Kind, Limit, Moment, Slot, Source, Stage, Target

DEEPEST = 4  # effects that set off effects stop here, or two cards could answer each other for ever

MIDWAY = (Moment.ON_FIGHT, Moment.ON_DRINK, Moment.ON_LEVEL_UP, Moment.ON_RIVAL_LEVEL_UP)  # others may yet win too
OTHER_TARGETS = ~sum(1 << target for target in (Target.SELF, Target.MONSTER, Target.ANSWERED_CARD))

add_drinks = checked_sum("drinks")


@inlined
def roll(game: Game, player: Player) -> int:
    face = roll_die(game.engine.seat_states.items[player.index].dice, DIE)
    tell(game, player, EventKind.ROLL, face)
    return face


@kernel
def new_cause(game: Game, user: Player, moment: int, actor: int) -> Cause:
    cause = game.causes[game.depth]
    cause.moment, cause.user, cause.actor, cause.cannot_move = moment, user.index, actor, False
    cause.chosen = cause.destination = cause.reflected_by = cause.answered = NOBODY
    cause.picked_by_level[0] = cause.picked_by_level[1] = NOBODY
    return cause


@inlined
def present_cause(game: Game) -> Cause:
    """For the effect that is acting."""
    return game.causes[game.depth - 1]


@kernel
def pick_player(game: Game, user: Player, among: int, card: int) -> int:
    game.table.helps = game.rules.cards[card].harm < 0
    return ask(game, user, Ask.PICK_PLAYER, among, card) if among else NOBODY


@kernel
def at_the_extreme(game: Game, sign: int) -> int:
    """The players with the highest level, or for -1 the lowest."""
    best, found = -UNLIMITED, 0
    for index in members(game.table.playing):
        level = sign * game.table.players[index].level
        found = (found if level <= best else 0) | (level >= best) << index
        best = max(best, level)
    return found


@inlined
def targets_of(game: Game, user: Player, effect: Effect, cause: Cause) -> int:
    """A bit per seat. A card or the monster counts as the user."""
    return (
        other_targets(game, user, effect, cause)
        if has(OTHER_TARGETS, effect.target)
        else 1 << user.index & game.table.playing
    )


@rarely
def other_targets(game: Game, user: Player, effect: Effect, cause: Cause) -> int:
    """The card's player picks among tied leaders."""
    target, table, seat = effect.target, game.table, user.index
    if target in (Target.OTHERS, Target.ALL):
        return table.playing & ~((target == Target.OTHERS) << seat)
    if target == Target.CHOSEN:
        if cause.chosen == NOBODY:
            cause.chosen = pick_player(game, user, table.playing, effect.card)
        seat = cause.chosen
    elif target in (Target.LEADER, Target.LAST_PLACE):
        tied = at_the_extreme(game, 1 if target == Target.LEADER else -1)
        if effect.moment == Moment.PASSIVE:
            return tied
        seat = cause.picked_by_level[target - Target.LEADER]
        if effect.place < FIRST_PART or seat == NOBODY or not has(tied, seat):  # joined effects mean one player
            seat = cause.picked_by_level[target - Target.LEADER] = pick_player(game, user, tied, effect.card)
    elif target in (Target.HOLDER, Target.ACTOR):
        seat = table.fight.holder if target == Target.HOLDER else cause.actor
    elif target in (Target.LEFT, Target.RIGHT, Target.HOLDER_LEFT, Target.HOLDER_RIGHT):
        seat = neighbour(game, user, target)
    return 1 << seat & table.playing if seat != NOBODY else 0


@kernel
def neighbour(game: Game, user: Player, target: int) -> int:
    seat = user.index if target in (Target.LEFT, Target.RIGHT) else game.table.fight.holder
    if seat == NOBODY:
        return NOBODY
    is_left = target in (Target.LEFT, Target.HOLDER_LEFT)
    return left_of(seat, game.table.playing) if is_left else right_of(seat, game.table.playing)


@inlined
def can_act(game: Game, user: Player, effect: Effect, moment: int) -> bool:
    if effect.moment != moment or not has(effect.stages, game.table.fight.stage):
        return False
    return effect.limit == Limit.NONE or not has(game.used_up[user.index][effect.card], effect.place)


@kernel
def use_up(game: Game, user: Player, effect: Effect) -> None:
    if effect.limit != Limit.NONE:
        if game.used_up[user.index][effect.card] == 0:
            game.limited.append(user.index * MOST_CARDS + effect.card)
        game.used_up[user.index][effect.card] |= 1 << effect.place


@kernel
def renew_limits(game: Game, up_to: int) -> None:
    """`up_to` is PER_CIRCLE or PER_GAME."""
    for index in range(len(game.limited) - 1, -1, -1):
        used, card = game.used_up[game.limited[index] // MOST_CARDS], game.limited[index] % MOST_CARDS
        for effect in game.rules.cards[card].effects:
            used[card] &= ~((effect.limit <= up_to) << effect.place)
        if used[card] == 0:
            game.limited.pluck(index)


@inlined
def act(game: Game, user: Player, effect: Effect, seats: int) -> None:
    if effect.roll_at_least == 0 or roll(game, user) >= effect.roll_at_least:
        game.fired[effect.number] += seats != 0
        for index in members(seats):
            hit(game, user, game.table.players[index], effect.amount, effect)
        wait_for_drinkers(game)


@inlined
def hit(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    if target.is_in and has(effect.stages, game.table.fight.stage) and not game.is_over:
        invoke(effect.address, game, user, target, amount, effect)


@inlined
def wait_for_drinkers(game: Game) -> None:
    cause = present_cause(game)
    pass_time(game, cause.longest_drink * game.rules.drink_seconds)
    cause.longest_drink = 0


@inlined
def is_pointless(game: Game, user: Player, effect: Effect) -> bool:
    """Its conditions plainly fail."""
    return effect.parts > 0 and not invoke(game.rules.entries.could_act, game, user, effect)


@inlined
def fire(game: Game, player: Player, moment: int, actor: int) -> None:
    """Its own Permanents and Realm."""
    if has(player.listens, moment):
        fire_laid(game, player, moment, actor)


@rarely
def pass_moment(game: Game, player: Player, moment: int, actor: int, mode: int = 0) -> None:
    """For the effects that last on it."""
    if game.depth < DEEPEST:
        new_cause(game, player, moment, actor)
        game.depth += 1
        invoke(game.rules.entries.pass_moment, game, player, moment + mode)
        wait_for_drinkers(game)
        game.depth -= 1
        if moment == Moment.TURN_START or (game.depth == 0 and moment not in MIDWAY):
            is_decided(game)


@rarely
def fire_laid(game: Game, player: Player, moment: int, actor: int) -> None:
    if game.table.lasting:  # what lasts until a run still counts for its roll
        pass_moment(game, player, moment, actor, NO_ENDINGS if moment == Moment.ON_RUN else 0)
    for slot in range(Slot.REALM + 1):
        if has(game.rules.cards[player.laid[slot]].moments, moment):
            set_off(game, player, player.laid[slot], moment, actor)
    for places in range(1, len(game.table.players) if has(game.rules.overheard, moment) else 0):
        other = game.table.players[clockwise(player.index, places, len(game.table.players))]
        for slot in range(Slot.REALM + 1):
            set_off(game, other, other.laid[slot], moment + OVERHEARD, player.index)


@inlined
def after_level_up(game: Game, player: Player, before: int) -> None:
    if game.rules.heeds_levels and before < player.level < game.rules.win_level:
        fire_for_a_level(game, player)


@rarely
def fire_for_a_level(game: Game, player: Player) -> None:
    for places in range(len(game.table.players)):
        other = game.table.players[clockwise(player.index, places, len(game.table.players))]
        fire(game, other, Moment.ON_RIVAL_LEVEL_UP if places else Moment.ON_LEVEL_UP, player.index)


@inlined
def fire_monsters(game: Game, moment: int, actor: int) -> None:
    if has(game.table.fight.listens, moment):
        fire_each_monster(game, moment, actor)


@rarely
def fire_each_monster(game: Game, moment: int, actor: int) -> None:
    fight = game.table.fight
    for place in range(len(fight.monsters)):
        if place < len(fight.monsters) and not fight.is_muted:
            set_off(game, holder_of(game), fight.monsters[place], moment, actor)


@rarely
def set_off(game: Game, user: Player, card: int, moment: int, actor: int) -> None:
    """A monster's or a Realm's effect just happens. A Permanent's is optional, and so is any with a cost (D14)."""
    if game.depth >= DEEPEST:
        return
    cause = new_cause(game, user, moment, actor)
    game.depth += 1
    for effect in game.rules.cards[card].effects:
        if can_act(game, user, effect, moment) and not game.is_over and is_taken_up(game, user, effect):
            tell(game, user, EventKind.BENEFIT, card)
            use_up(game, user, effect)
            if effect.cost_cards:
                discard_some(game, user, effect.cost_cards)
            if effect.cost_drinks:
                swallow(game, user, effect.cost_drinks, source_of(game, card))
                pass_time(game, game.rules.drink_seconds * effect.cost_drinks)
            if user.is_in or game.rules.cards[card].kind == Kind.MONSTER:
                act(game, user, effect, targets_of(game, user, effect, cause))
            if game.depth == 1 and moment % OVERHEARD not in MIDWAY:
                is_decided(game)
    game.depth -= 1


@kernel
def is_taken_up(game: Game, user: Player, effect: Effect) -> bool:
    kind = game.rules.cards[effect.card].kind
    if not user.is_in and (kind != Kind.MONSTER or effect.cost_drinks + effect.cost_cards > 0):
        return False
    if effect.cost_cards > user.hand_size or is_pointless(game, user, effect):
        return False
    if effect.moment == Moment.ACTIVATE:
        return True
    if effect.cost_drinks or effect.cost_cards:
        return agrees(game, user, Ask.PAY_FOR_BENEFIT, effect.card)
    return kind != Kind.PERMANENT or agrees(game, user, Ask.USE_BENEFIT, effect.card)


@inlined
def source_of(game: Game, card: int) -> int:
    return Source.CARDS if game.rules.cards[card].kind <= Kind.PERMANENT else Source.ABILITIES


@kernel
def swallow(game: Game, player: Player, drinks: int, source: int) -> None:
    """Drinks that nothing can reduce any more."""
    player.drinks = add_drinks(player.drinks, drinks)
    game.tallies[player.index].drinks_from[source] += drinks
    tell(game, player, EventKind.DRINK, drinks, player.drinks)
    if player.drinks > game.hands[player.index].capacity and player.is_in:
        go_out(game, player)
        game.has_stale_passives = True


@rarely
def add_up_passives(game: Game) -> None:
    """After any change to the Permanents or to the monsters."""
    table, cards = game.table, game.rules.cards
    for player in table.players:
        clear(player.lasting)
    game.has_stale_passives = game.rules.has_varying_passives
    game.has_passives = has(table.fight.listens, Moment.PASSIVE)
    game.depth, game.passive_drinks = game.depth + 1, 0
    for index in members(table.playing):
        player = table.players[index]
        listens, relief, passive = moments_awaited(table.lasting, index) | game.rules.overheard, 0, 0
        for slot in range(len(player.laid)):
            laid = cards.items[player.laid[slot]]
            listens, relief = listens | laid.moments, relief + laid.relief
            passive |= has(laid.moments, Moment.PASSIVE) << slot
        player.listens, player.relief = listens, relief
        for slot in members(passive):
            add_passives_of(game, player, player.laid[slot])
    for card in table.fight.monsters:
        if game.has_passives:
            add_passives_of(game, holder_of(game), card)
    for entry in table.lasting:
        if game.rules.wordings[entry.part].lasts == Lasts.IN_FORCE:
            present_cause(game).moment = Moment.PASSIVE
            hit(game, table.players[entry.by], table.players[entry.on], entry.amount, game.rules.parts[entry.part])
    game.depth -= 1
    for player in table.players:
        settle_limit(game, player)
    if game.passive_drinks != table.fight.passive_drinks and not table.fight.is_paid_for:
        settle_passive_drinks(game)


@kernel
def settle_passive_drinks(game: Game) -> None:
    """Only the change is applied, so that what cards have done to the total stands."""
    fight = game.table.fight
    before, base = fight.drinks, fight.drinks - fight.passive_drinks
    lowest = 0 if game.rules.floors_each_card or fight.is_closed else -MOST_DRINKS
    fight.drinks = max(min(base + game.passive_drinks, MOST_DRINKS), lowest)
    fight.passive_drinks = fight.drinks - base if game.passive_drinks else 0
    if fight.drinks != before:
        tell(game, holder_of(game), EventKind.TOTALS, fight.drinks, fight.treasures, fight.levels)


@kernel
def add_passives_of(game: Game, user: Player, card: int) -> None:
    cause = present_cause(game)
    cause.moment, cause.actor, cause.chosen, cause.reflected_by = Moment.PASSIVE, NOBODY, NOBODY, NOBODY
    for effect in game.rules.cards[card].effects:
        if can_act(game, user, effect, Moment.PASSIVE):
            act(game, user, effect, targets_of(game, user, effect, cause))


@kernel
def settle_limit(game: Game, player: Player) -> None:
    player.hand_limit = max(game.rules.hand_limit + player.lasting.hand_limit + player.passing.hand_limit, 0)
    game.crowded |= (player.hand_size > player.hand_limit) << player.index


@inlined
def has_monster(game: Game) -> bool:
    return game.table.fight.stage != Stage.NO_MONSTER


@kernel
def lay_permanent(game: Game, player: Player, card: int) -> None:
    """It discards the old one of its type."""
    slot = game.rules.cards[card].slot
    if player.laid[slot] != NO_CARD:
        game.table.discards.append(player.laid[slot])
    tell(game, player, EventKind.LAY, card, player.laid[slot])
    player.laid[slot] = card
    add_up_passives(game)
