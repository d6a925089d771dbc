"""The Alchemists' fortune cards that do more than offer rewards (Q108-Q127)."""

from simulate.engine.primitives import highest_bit, members
from simulate.engine.streams import below
from simulate.framework.kernel.asking import ask
from simulate.games.quacks.effects.catalogue import card
from simulate.games.quacks.effects.reward_text import FROM_AN_EFFECT, ONE_REWARD, reward_list
from simulate.games.quacks.effects.witches import seat_witch
from simulate.games.quacks.kernel.bag import put_in_bag, return_to_supply, revealed_value, take_from_bag
from simulate.games.quacks.kernel.chips import GRADED, GRADED_CHIPS, Chip, chip_of, colour_of, is_white, value_of
from simulate.games.quacks.kernel.components import GUEST, MOST_REWARDS, NO_EFFECT, WITCH_SLOT
from simulate.games.quacks.kernel.gains import gain_chip, gain_essence, gain_points, gain_rubies, grant
from simulate.games.quacks.kernel.offers import (
    new_offer,
    offer_rewards,
    open_offers,
    pick_offer,
    start_offers,
    take_offer_from_bag,
)
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.pot import from_end, offer_return, places_of
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import acting
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Source


@card("ruby_fever", Moment.REVEAL)
def rubies_for_a_revealed_chip(game: Game, looks: int) -> None:
    """Everyone reveals `looks` chips, and takes their values in rubies."""
    for seat in game.seats:
        gain_rubies(game, seat, revealed_value(game, seat, looks))


@card("small_donation", Moment.RATS, rewards=ONE_REWARD)
def reward_for_rats(game: Game, rats: int) -> None:
    """Players with at least `rats` rat spaces take the `rewards`."""
    for index in game.table.order:
        if game.seats[index].rats >= rats:
            grant(game, game.seats[index], acting(game).rewards[0])


@card("neighbor_in_need", Moment.REVEAL, rewards=reward_list((*FROM_AN_EFFECT, "gives_up"), 1, MOST_REWARDS))
def pick_the_neighbours_gift(game: Game) -> None:
    """Each player decides which of the `rewards` the left neighbour gets."""
    for seat in game.seats:
        offer_rewards(game, seat, MOST_REWARDS)
    for seat in game.seats:
        left = game.seats[seat.left]
        left.measure = ask(game, seat, Ask.PICK_GIFT, open_offers(game, left) or 1)
    for index in game.table.order:
        seat = game.seats[index]
        tell(game, seat, EventKind.GIFT, seat.right)
        take_offer_from_bag(game, seat, seat.offers[seat.measure])


@card("good_to_better", Moment.BREWED)
def swap_a_big_chip(game: Game, seat: Seat) -> None:
    """A coloured 2- or 4-chip of the pot may be swapped for good for another of that value, on the same space."""
    pot, chips = seat.pot, 0
    for chip in pot.chips:
        chips |= (value_of(chip) > 1) << chip & GRADED_CHIPS
    start_offers(seat)
    for chip in members(chips):
        for colour in GRADED:
            if colour != colour_of(chip):
                offer = new_offer(seat)
                offer.gives_up.append(chip)
                offer.chips.append(1 << chip_of(colour, value_of(chip)))
    swap = pick_offer(game, seat, True)
    if swap.gives_up:
        old, new = swap.gives_up[0], highest_bit(swap.chips[0])
        put_in_bag(game, seat, new)
        pot.chips.items[pot.chips.find(old)] = take_from_bag(seat, new)
        pot.counts[colour_of(old)] -= 1
        pot.counts[colour_of(new)] += 1
        return_to_supply(game, seat, old)
        tell(game, seat, EventKind.SWAP, new)


@card("sale", Moment.BOUGHT)
def copy_the_cheaper_chip(game: Game, seat: Seat) -> None:
    """Buying two chips brings a free copy of the cheaper one."""
    if len(seat.basket) == 2:
        first, second, prices = seat.basket[0], seat.basket[1], game.table.prices
        cheaper = (prices[first] <= prices[second]) << first | (prices[second] <= prices[first]) << second
        gain_chip(game, seat, cheaper, Source.CARDS)


@card("white_blessing", Moment.BREWED)
def points_for_a_last_white(game: Game, seat: Seat, points: int) -> None:
    """A white last chip scores `points` per point of its value."""
    last = from_end(seat.pot, 0)
    gain_points(game, seat, (points * value_of(last) if is_white(last) else 0))


@card("rats_blessing", Moment.OPEN)
def coins_for_rats(game: Game, seat: Seat, coins: int) -> None:
    """Shopping coins rise by `coins` per rat space."""
    seat.pot.bonus_coins = coins * seat.rats
    tell(game, seat, EventKind.BONUS_COINS, seat.pot.bonus_coins)


@card("good_neighborhood", Moment.STEP, interacts=True)
def return_the_big_white(game: Game, seat: Seat, rubies: int) -> None:
    """While unexploded, a player may send a white 3-chip back to the bag; the left neighbour then gets `rubies`."""
    places = places_of(seat.pot, 1 << Chip.WHITE_3)
    # With nothing else to draw, drawing it and sending it back could go on for ever.
    may = places != 0 and not seat.pot.exploded and seat.bag.count(Chip.WHITE_3) < len(seat.bag)
    if may and offer_return(game, seat, places, True):
        gain_rubies(game, game.seats[seat.left], rubies)


@card("blessing_in_disguise", Moment.DISTIL)
def essence_for_an_explosion(game: Game, seat: Seat, essence: int) -> None:
    """Exploded players get `essence` more."""
    gain_essence(game, seat, essence if seat.pot.exploded else 0)


@card("essential_essence", Moment.BEFORE_DIE, rewards=reward_list(FROM_AN_EFFECT, 1, MOST_REWARDS))
def reward_the_highest_essence(game: Game, seat: Seat) -> None:
    """Everyone on the highest essence picks one of the `rewards`."""
    for other in game.seats:
        if other.essence > seat.essence:
            return
    offer_rewards(game, seat, MOST_REWARDS)
    grant(game, seat, pick_offer(game, seat, False))


@card("visit_from_a_witch", Moment.REVEAL)
def welcome_a_witch(game: Game) -> None:
    """One of the unused witches serves this round. Each player may call her once, free."""
    choices, witches = game.rules.guest_choices, game.table.witches
    guest = witches[0]
    while choices and guest in (witches[0], witches[1], witches[2]):
        guest = choices[below(game.engine.luck, len(choices))]
    if choices:
        game.summary.guest_witch = guest
        seat_witch(game, GUEST, guest)
        for seat in game.seats:
            seat.slots |= 1 << WITCH_SLOT + GUEST


@card("visit_from_a_witch", Moment.ROUND_END)
def see_her_off(game: Game, seat: Seat) -> None:
    seat.slots &= ~(1 << WITCH_SLOT + GUEST)
    game.table.witches[GUEST] = NO_EFFECT


@card("alls_well", Moment.DISTIL)
def essence_for_the_last_chip(game: Game, seat: Seat, essence: int) -> None:
    """Essence rises by `essence` per point of the last chip's value."""
    gain_essence(game, seat, essence * value_of(from_end(seat.pot, 0)))


@card("joyful_reunion", Moment.ROUND_END, rewards=reward_list((*FROM_AN_EFFECT, "pennies"), 1, 1))
def reward_at_the_end(game: Game, seat: Seat) -> None:
    """When the round ends, each player takes the `rewards`."""
    grant(game, seat, acting(game).rewards[0])
