"""Words that act on players."""

from simulate.engine.primitives import kernel, members
from simulate.engine.tabletop import left_of, right_of
from simulate.framework.kernel.asking import new_options, pick
from simulate.framework.kernel.card_counters import change_counters
from simulate.framework.kernel.discards import take_from_discards, take_top_discard
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.effects.catalogue import (
    CARD,
    EVENTS,
    LEVEL,
    MONSTER,
    ONE_PLAYER,
    PLAYERS,
    TRIGGERS,
    Traits,
    verb,
)
from simulate.games.drunkquest.kernel.components import MOST_SEATS, NO_CARD, Effect
from simulate.games.drunkquest.kernel.drinking import take_drinks
from simulate.games.drunkquest.kernel.hands import (
    blind_pick,
    discard_some,
    draw_treasures,
    pick_from_hand,
    receive,
    take_from_hand,
    throw_away,
)
from simulate.games.drunkquest.kernel.levels import change_level
from simulate.games.drunkquest.kernel.state import Game, Modifiers, Player
from simulate.games.drunkquest.kernel.triggers import (
    add_up_passives,
    after_level_up,
    lay_permanent,
    present_cause,
    settle_limit,
    source_of,
)
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Kind, Moment, Slot, Target
from simulate.rules.cell_kinds import Count
from simulate.rules.effect_clauses import Usage

FEW, CARDS, PICK = Count(1, 9), Count(1, 30), ("pick",)
ONE_RIVAL = tuple(target for target in ONE_PLAYER if target != "self")
RIVALS = tuple(target for target in PLAYERS if target not in ("self", "all"))


@verb(Usage(EVENTS, PLAYERS, Count(1, 99)), Traits(lambda drinks: -drinks))
def drink(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The target takes that many drinks."""
    drunk = take_drinks(game, target, amount, source_of(game, effect.card), user.index)
    present_cause(game).longest_drink = max(present_cause(game).longest_drink, drunk)


@kernel
def modifiers_of(game: Game, player: Player, effect: Effect) -> Modifiers:
    """A passive's last while its card is in play; any other's until this Circle's fight is over."""
    if effect.moment == Moment.PASSIVE:
        return player.lasting
    tell(game, player, EventKind.MODIFIER, effect.card)
    return player.passing


@verb(Usage(TRIGGERS, PLAYERS, Count(1, 99)), Traits(lambda drinks: drinks))
def reduce_drinks(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """Takes the amount off what the target is about to drink, or otherwise off its share of this fight. If `passive`,
    it comes off the target's share of every fight."""
    if target.is_drinking and effect.moment != Moment.PASSIVE:
        target.about_to_drink = max(target.about_to_drink - amount, 0)
        tell(game, target, EventKind.SPARED, target.about_to_drink)
    else:
        modifiers_of(game, target, effect).relief += amount


@verb(Usage(EVENTS, PLAYERS, CARDS, 1), Traits(lambda cards: CARD * cards))
def draw(game: Game, user: Player, target: Player, amount: int) -> None:
    """The target draws that many Treasures."""
    draw_treasures(game, target, amount)


@verb(Usage(EVENTS, PLAYERS, CARDS, 1, PICK), Traits(lambda cards: -CARD * cards), takes="cards")
def discard(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The target discards that many cards of its choice, or at random with `pick=random`."""
    if effect.has_pick:
        for _ in range(min(amount, target.hand_size)):
            card = blind_pick(game, target)
            take_from_hand(game, target, card)
            throw_away(game, target, card)
    else:
        discard_some(game, target, amount)


@verb(Usage(EVENTS, RIVALS, FEW, 1), Traits(lambda cards: -2 * CARD * cards), takes="cards")
def steal_card(game: Game, user: Player, target: Player, amount: int) -> None:
    """The card's player takes cards from the target's hand, at random."""
    for _ in range(min(amount, target.hand_size) if target.index != user.index and user.is_in else 0):
        card = blind_pick(game, target)
        take_from_hand(game, target, card)
        tell(game, user, EventKind.STEAL, card, target.index)
        receive(game, user, card)


@verb(Usage(EVENTS, PLAYERS, FEW, 1, PICK), Traits(lambda cards: 1.5 * CARD * cards))
def take_discard(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The target takes cards of its choice from the discard pile, but no copy of this card. With `pick=top`, it takes
    those discarded last."""
    for _ in range(amount):
        if effect.has_pick:
            card = take_top_discard(game, target.index, game.table.discards, effect.card)
        else:
            card = take_from_discards(game, target.index, game.table.discards, Ask.TAKE_DISCARD, effect.card)
        if card != NO_CARD:
            receive(game, target, card)


@kernel
def give_cards(game: Game, giver: Player, taker: Player, count: int) -> None:
    for _ in range(min(count, giver.hand_size) if giver.index != taker.index and giver.is_in and taker.is_in else 0):
        card = pick_from_hand(game, giver, Ask.DISCARD, 0, False)
        tell(game, giver, EventKind.GIVE, card, taker.index)
        receive(game, taker, card)


@verb(Usage(EVENTS, RIVALS, FEW, 1), Traits(lambda cards: CARD * cards))
def give_card(game: Game, user: Player, target: Player, amount: int) -> None:
    """The card's player gives the target cards of the giver's choice."""
    give_cards(game, user, target, amount)


@verb(Usage(EVENTS, RIVALS, FEW, 1), Traits(lambda cards: -1.5 * CARD * cards), takes="cards")
def demand_card(game: Game, user: Player, target: Player, amount: int) -> None:
    """The target gives the card's player cards of the giver's choice."""
    give_cards(game, target, user, amount)


@verb(Usage(EVENTS, ("self",), FEW, 1, needs=("to",)), Traits(lambda _: 0.5))
def pass_cards(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """Every player picks that many cards, and then all hand them to a neighbour at once."""
    aside, playing = game.to_deal, game.table.playing
    aside.clear()
    for seat in members(playing):
        giver = game.table.players[seat]
        for _ in range(min(amount, giver.hand_size)):
            aside.append(pick_from_hand(game, giver, Ask.DISCARD, 0, False) * MOST_SEATS + seat)
    for entry in aside:
        card, seat = entry // MOST_SEATS, entry % MOST_SEATS
        taker = right_of(seat, playing) if effect.goes_right else left_of(seat, playing)
        tell(game, game.table.players[seat], EventKind.GIVE, card, taker)
        receive(game, game.table.players[taker], card)


@verb(Usage(EVENTS, ONE_RIVAL), Traits())
def swap_heroes(game: Game, user: Player, target: Player) -> None:
    """The target swaps Heroes with the card's player. The result columns keep the Hero that was dealt."""
    user.hero, target.hero = target.hero, user.hero
    tell(game, user, EventKind.SWAP_HEROES, target.index)


@verb(Usage(EVENTS, PLAYERS), Traits(lambda _: 1.0))
def ready_hero(game: Game, user: Player, target: Player) -> None:
    """The target may use its Hero again in this Circle."""
    target.hero_is_used = False


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda turns: -LEVEL / 2 * turns))
def skip_turn(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The target misses that many of its coming turns, and so reveals no monster in them."""
    target.turns_to_skip = min(target.turns_to_skip + amount, 99)
    tell(game, target, EventKind.MODIFIER, effect.card)


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda turns: LEVEL / 2 * turns))
def extra_turn(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The target takes that many extra turns, straight after its present or next turn."""
    target.extra_turns = min(target.extra_turns + amount, 99)
    tell(game, target, EventKind.MODIFIER, effect.card)


@verb(Usage(EVENTS, ONE_RIVAL), Traits(lambda _: -CARD))
def swap_hands(game: Game, user: Player, target: Player) -> None:
    """The target swaps hands with the card's player."""
    if target.index != user.index and user.is_in:
        aside = game.to_deal
        aside.clear()
        for giver in (user, target):
            while giver.hand_size:
                aside.append(game.hands[giver.index].cards[0] * (1 if giver.index == user.index else -1))
                take_from_hand(game, giver, abs(aside[-1]))
        for card in aside:
            receive(game, target if card > 0 else user, abs(card))
        tell(game, user, EventKind.SWAP_HANDS, target.index)


@kernel
def take_a_permanent(game: Game, user: Player, target: Player) -> int:
    options = new_options(game, user)
    for slot in range(Slot.REALM):
        if target.laid[slot] != NO_CARD:
            options.add(target.laid[slot])
    if options.words == 0:
        return NO_CARD
    card = pick(game, user, Ask.PICK_PERMANENT, target.index)
    target.laid[game.rules.cards[card].slot] = NO_CARD
    add_up_passives(game)
    return card


@verb(Usage(EVENTS, PLAYERS, options=PICK), Traits(lambda _: -2 * CARD), takes="permanents")
def destroy_permanent(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """One of the target's Permanents is discarded. The card's player picks it, or with `pick=owner` the target does."""
    card = take_a_permanent(game, target if effect.has_pick else user, target)
    if card != NO_CARD:
        throw_away(game, target, card)


@verb(Usage(EVENTS, ("self",)), Traits())
def discard_this(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The Permanent that has this effect goes to the discard pile."""
    slot = game.rules.cards[effect.card].slot
    if user.laid[slot] == effect.card:
        user.laid[slot] = NO_CARD
        throw_away(game, user, effect.card)
        add_up_passives(game)


@verb(Usage(EVENTS, RIVALS), Traits(lambda _: -3 * CARD), takes="permanents")
def steal_permanent(game: Game, user: Player, target: Player) -> None:
    """The card's player takes one of the target's Permanents, of their choice, and lays it at once."""
    card = take_a_permanent(game, user, target) if target.index != user.index and user.is_in else NO_CARD
    if card != NO_CARD:
        tell(game, user, EventKind.STEAL, card, target.index)
        lay_permanent(game, user, card)


@verb(Usage(EVENTS, PLAYERS, Count(-9, 9)), Traits(lambda levels: LEVEL * levels), takes="spare_levels")
def level(game: Game, user: Player, target: Player, amount: int) -> None:
    """The target gains that many levels, or loses them if negative, as far as `win_by` and `min_level` allow."""
    after_level_up(game, target, change_level(game, target, amount, False))


@verb(Usage(("on_failed_run",), ("self",)), Traits(lambda _: LEVEL / 4))
def keep_level(game: Game) -> None:
    """This failed run costs no level."""
    game.keeps_level = True


@verb(Usage(TRIGGERS, PLAYERS, Count(-5, 5), options=("what",)), Traits(lambda bonus: bonus / 2))
def roll_bonus(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """Adds the amount to the target's die: for running with `what=run`, for its Hero with `what=hero`, and otherwise
    for both."""
    modifiers = modifiers_of(game, target, effect)
    if effect.what >> Kind.RUN & 1:
        modifiers.run_bonus += amount
    if effect.what >> Kind.HERO & 1:
        modifiers.hero_bonus += amount


@verb(Usage(TRIGGERS, PLAYERS, options=("what",)), Traits(lambda _: 0.7))
def reroll(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The target may roll its die again, once: for running with `what=run`, for its Hero with `what=hero`, and
    otherwise for both."""
    modifiers_of(game, target, effect).rerolls |= effect.what


@verb(Usage(TRIGGERS, PLAYERS, Count(-20, 20)), Traits(lambda cards: cards / 3))
def hand_limit(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """Adds the amount to the target's hand limit."""
    modifiers_of(game, target, effect).hand_limit += amount
    if effect.moment != Moment.PASSIVE:
        settle_limit(game, target)


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda slots: -CARD * slots))
def skip_slot(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The target loses that many of its next slots, in this Circle or later ones."""
    target.slots_to_skip = min(target.slots_to_skip + amount, 99)
    tell(game, target, EventKind.MODIFIER, effect.card)


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda slots: CARD * slots))
def extra_slot(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The target takes that many extra slots, straight after its present or next slot."""
    target.extra_slots = min(target.extra_slots + amount, 99)
    tell(game, target, EventKind.MODIFIER, effect.card)


@verb(Usage(TRIGGERS, PLAYERS), Traits(lambda _: 1.0))
def immune(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """The cards that others play have no effect on the target as a player, but their Permanents still do. With
    `on_targeted`, the target is immune only to that one card."""
    if present_cause(game).moment == Moment.ON_TARGETED:
        game.is_spared = True
    else:
        modifiers_of(game, target, effect).is_immune = True


@verb(Usage(TRIGGERS, (*MONSTER, *PLAYERS), needs=("what",)), Traits(lambda _: -1.0))
def forbid(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """Forbids the target what `what` names: running, help, the Hero or a kind of card. With the target `monster`, it is
    forbidden to everybody."""
    for index in members(game.table.playing if effect.target == Target.MONSTER else 1 << target.index):
        modifiers_of(game, game.table.players[index], effect).forbidden |= effect.what


@verb(Usage(EVENTS, PLAYERS, Count(-9999, 9999), 1, usual_target="self"), Traits(), takes="counters")
def add_counters(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """Adds to the target's counters on this card. A negative amount takes some off."""
    change_counters(game, target, effect.card, amount)
