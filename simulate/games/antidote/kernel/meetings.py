"""Two pawns on one space: duels, bodies and gifts (A17-A19, A27, A28)."""

from simulate.engine.primitives import clear, inlined, kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has, roll_die
from simulate.framework.kernel.asking import agrees, ask, new_options, pick
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import BATTLE_DIE, INGREDIENTS
from simulate.games.antidote.kernel.hands import find_item
from simulate.games.antidote.kernel.inventory import known_needs, pass_ingredient, pass_prize, remove_ingredient
from simulate.games.antidote.kernel.losing_breaths import lose_breaths, pay_for
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.triggers import fire, rivals_of
from simulate.games.antidote.kernel.vocabulary import Ask, Cost, Doing, EventKind, Moment, Variant
from simulate.games.antidote.kernel.windows import open_window

LOOTED = 8  # added to a seat in `table.barred`


@inlined
def worth_meeting(game: Game, pawn: Pawn) -> int:
    """The others who have ever carried anything; or all, where gifts are made."""
    return (-1 if game.rules.variant == Variant.SWEET else game.carriers) & ~(1 << pawn.index)


@inlined
def company(game: Game, pawn: Pawn) -> int:
    return game.table.occupants[pawn.space] & worth_meeting(game, pawn)


@rarely
def meet(game: Game, pawn: Pawn) -> None:
    """At any point of its turn, at no cost in steps."""
    has_goods = game.rules.variant == Variant.SWEET
    for index in members(company(game, pawn)):
        has_goods |= has_a_prize(game, pawn, game.table.pawns[index])
    if not has_goods:
        return
    if game.rules.variant == Variant.SWEET:
        give_gifts(game, pawn)
    else:
        while pawn.alive and duels(game, pawn):
            pass
    for index in members(company(game, pawn) & ~game.table.living & ~(game.table.barred >> LOOTED)):
        if pawn.alive:
            loot_body(game, pawn, game.table.pawns[index])


@kernel
def ingredients_at_stake(game: Game, pawn: Pawn, other: Pawn) -> int:
    return other.held if other.alive and game.rules.variant == Variant.SOUR else other.held & known_needs(game, pawn)


@kernel
def items_at_stake(game: Game, other: Pawn) -> bool:
    return len(other.items) > 0 and (game.rules.variant == Variant.SOUR or not other.alive)


@kernel
def has_a_prize(game: Game, pawn: Pawn, other: Pawn) -> bool:
    return ingredients_at_stake(game, pawn, other) != 0 or items_at_stake(game, other)


@kernel
def pick_prize(game: Game, pawn: Pawn, other: Pawn) -> int:
    options = new_options(game, pawn)
    for ingredient in members(ingredients_at_stake(game, pawn, other)):
        options.add(ingredient)
    if items_at_stake(game, other):
        for item in other.items:
            options.add(INGREDIENTS + item.card)
    return pick(game, pawn, Ask.PICK_PRIZE, other.index)


@kernel
def duels(game: Game, pawn: Pawn) -> bool:
    """Whether it challenged anybody. It answers with a seat; its own means nobody."""
    options = 1 << pawn.index
    for index in members(company(game, pawn) & rivals_of(game, pawn) & ~game.table.barred):
        options |= has_a_prize(game, pawn, game.table.pawns[index]) << index
    index = ask(game, pawn, Ask.DUEL, options)
    if index != pawn.index:
        duel(game, pawn, game.table.pawns[index])
    return index != pawn.index


@kernel
def duel(game: Game, challenger: Pawn, defender: Pawn) -> None:
    prize = pick_prize(game, challenger, defender)
    tell(game, challenger, EventKind.DUEL, defender.index, prize)
    challenger.facing, defender.facing = defender.index, challenger.index
    game.table.barred |= 1 << defender.index
    open_window(game, Moment.DUEL_ROLL)
    if is_still_on(challenger, defender, prize) and roll_for_duel(game, challenger, defender):
        game.tallies[challenger.index].duels += 1
        if challenger.strike.total <= defender.strike.total:
            tell(game, challenger, EventKind.DUEL_LOST, challenger.strike.total, defender.strike.total)
            lose_breaths(game, challenger, game.rules.duel_penalty, Cost.DUEL)
            fire(game, defender, Moment.ON_DUEL_WON, challenger.index)
        else:
            game.tallies[challenger.index].duels_won += 1
            tell(game, challenger, EventKind.DUEL_WON, challenger.strike.total, defender.strike.total)
            if is_still_on(challenger, defender, prize):
                game.table.barred ^= game.rules.duel_repeat << defender.index
                take_winnings(game, challenger, defender, prize)
            fire(game, challenger, Moment.ON_DUEL_WON, defender.index)
    challenger.facing = defender.facing = NOBODY


@kernel
def is_still_on(challenger: Pawn, defender: Pawn, prize: int) -> bool:
    """A card may have parted the two, or taken the prize away."""
    is_there = has(defender.held, prize) if prize < INGREDIENTS else find_item(defender, prize - INGREDIENTS) >= 0
    return is_there and challenger.alive and defender.alive and challenger.space == defender.space


@kernel
def roll_for_duel(game: Game, challenger: Pawn, defender: Pawn) -> bool:
    """The challenger pays first. An expiry cancels the duel."""
    for pawn in (challenger, defender):
        clear(pawn.strike)
        pawn.doing |= Doing.PAYING | Doing.STRIKING
    challenger.strike.is_free, defender.strike.is_free = not game.rules.challenger_pays, not game.rules.defender_pays
    for pawn in (challenger, defender):
        if challenger.alive and defender.alive:
            fire(game, pawn, Moment.DUEL_COST, pawn.facing)
            pay_for(game, pawn, pawn.strike, Cost.DUEL)
    if challenger.alive and defender.alive:
        for pawn in (challenger, defender):
            pawn.strike.face = roll_die(game.engine.seat_states[pawn.index].dice, BATTLE_DIE)
            pawn.doing = pawn.doing & ~Doing.PAYING | Doing.ROLLED
            tell(game, pawn, EventKind.STRIKE, pawn.strike.face, pawn.breaths)
        for pawn in (challenger, defender):
            fire(game, pawn, Moment.DUEL_ROLL, pawn.facing)
    for pawn in (challenger, defender):
        pawn.doing &= ~(Doing.PAYING | Doing.STRIKING | Doing.ROLLED)
    return challenger.alive and defender.alive


@kernel
def take_winnings(game: Game, winner: Pawn, loser: Pawn, prize: int) -> None:
    """Nobody holds two of an ingredient, so a second is always destroyed (A28)."""
    may_destroy = prize < INGREDIENTS and game.rules.variant == Variant.SOUR
    if may_destroy and (has(winner.held, prize) or agrees(game, winner, Ask.DESTROY, prize)):
        remove_ingredient(game, loser, prize)
        tell(game, winner, EventKind.DESTROY, prize)
    elif prize >= INGREDIENTS or has(ingredients_at_stake(game, winner, loser), prize):
        pass_prize(game, loser, winner, prize)


@kernel
def loot_body(game: Game, pawn: Pawn, body: Pawn) -> None:
    if has_a_prize(game, pawn, body) and agrees(game, pawn, Ask.LOOT_BODY, body.index):
        game.table.barred |= 1 << LOOTED + body.index
        game.tallies[pawn.index].bodies_looted += 1
        tell(game, pawn, EventKind.LOOT_BODY, body.index)
        pass_prize(game, body, pawn, pick_prize(game, pawn, body))
        while game.rules.loots_all and pawn.alive and has_a_prize(game, pawn, body):
            pass_prize(game, body, pawn, pick_prize(game, pawn, body))


@kernel
def give_gifts(game: Game, pawn: Pawn) -> None:
    """To each in turn, until it answers INGREDIENTS, which is nothing."""
    for index in members(company(game, pawn) & game.table.living):
        other = game.table.pawns[index]
        while pawn.held & ~other.held:
            gift = ask(game, pawn, Ask.GIVE, pawn.held & ~other.held | 1 << INGREDIENTS, index)
            if gift == INGREDIENTS:
                break
            tell(game, pawn, EventKind.GIVE, index)
            pass_ingredient(game, pawn, other, gift)
