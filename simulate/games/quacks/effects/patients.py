"""What patients do while brewing (Q147-Q154). What their essence spaces pay is data."""

from simulate.engine.primitives import kernel, members
from simulate.games.quacks.effects.catalogue import Positive, patient, patient_named
from simulate.games.quacks.effects.reward_text import FROM_AN_EFFECT, reward_list
from simulate.games.quacks.kernel.bag import draw_from_bag, return_all
from simulate.games.quacks.kernel.bot_helpers import code_of
from simulate.games.quacks.kernel.chips import Chip, Colour, chips_in, colour_of, is_white, value_of
from simulate.games.quacks.kernel.components import Reward
from simulate.games.quacks.kernel.gains import grant
from simulate.games.quacks.kernel.offers import new_offer, pick_offer, start_offers
from simulate.games.quacks.kernel.placing import place_from
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.pot import is_on_ruby, move_last_chip, offer_return, places_of, take_back
from simulate.games.quacks.kernel.state import Game, Pot, Seat
from simulate.games.quacks.kernel.triggers import acting
from simulate.games.quacks.kernel.vocabulary import EventKind, Moment, Patient

WAITING_REDS = code_of("red.2")

patient_named(Patient.EAR_WORM).about = "Draws more chips at once, which cannot explode the pot."
patient_named(Patient.CHICKEN_EYES).about = "Takes its reward at once."
patient_named(Patient.VAMPIRISM).about = "Buys one chip at once."


@kernel
def spend_essence(game: Game, seat: Seat, essence: int) -> None:
    seat.essence -= essence
    seat.tally.essence_spent += essence
    tell(game, seat, EventKind.SPEND_ESSENCE, essence)


@kernel
def buy_an_offer(game: Game, seat: Seat) -> Reward:
    offer = pick_offer(game, seat, True)
    spend_essence(game, seat, -offer.essence)
    return offer


@kernel
def space_before_last(pot: Pot) -> int:
    return pot.spaces[len(pot.chips) - 2] if len(pot.chips) > 1 else pot.start


@patient(Patient.NERVOUSNESS, Moment.OPEN)
def take_a_hand(game: Game, seat: Seat) -> None:
    """Before the next round's first draw it picks chips from the bag, to place the coloured ones at will."""
    reds_wait = game.rules.effects[game.table.books[Colour.RED]].code == WAITING_REDS
    for _ in range(min(seat.picks, len(seat.bag))):
        chip = draw_from_bag(game, seat)
        if is_white(chip):
            seat.spread.append(chip)
            tell(game, seat, EventKind.LOOK, chip)
        elif reds_wait and colour_of(chip) == Colour.RED:
            seat.waiting.append(chip)
            tell(game, seat, EventKind.SET_ASIDE, chip)
        else:
            seat.hand.append(chip)
            tell(game, seat, EventKind.HOLD, chip)
    seat.picks = 0
    return_all(game, seat, seat.spread)


@patient(Patient.NERVOUSNESS, Moment.STEP)
def place_from_the_hand(game: Game, seat: Seat) -> None:
    place_from(game, seat, seat.hand, True)


@patient(Patient.NERVOUSNESS, Moment.STOPPED)
def return_the_hand(game: Game, seat: Seat) -> None:
    return_all(game, seat, seat.hand)


@patient(Patient.CARROT_NOSE, Moment.PLACED, on=[Colour.ORANGE])
def leap_to_a_ruby(game: Game, seat: Seat, price: Positive) -> None:
    """For `price` essence, an orange just drawn goes to the next ruby space instead."""
    if seat.essence >= price and not seat.pot.is_safe:
        target = space_before_last(seat.pot) + 1
        while target <= game.rules.last_space and not game.rules.track[target].ruby:
            target += 1
        if target <= game.rules.last_space and target != seat.pot.position:
            start_offers(seat)
            offer = new_offer(seat)
            offer.essence, offer.spaces = -price, target - seat.pot.position
            if buy_an_offer(game, seat).spaces:
                move_last_chip(game, seat, offer.spaces)


@patient(Patient.WING_EARS, Moment.PLACED, on=[Colour.WHITE])
def double_or_return_a_white(game: Game, seat: Seat, chip: int, to_double: Positive, to_return: Positive) -> None:
    """A white that does not explode the pot moves double for `to_double` essence, or goes back for `to_return`."""
    pot = seat.pot
    if seat.essence >= min(to_double, to_return) and not pot.exploded and not pot.is_safe:
        move = pot.position - space_before_last(pot)
        start_offers(seat)
        doubled, returned = new_offer(seat), new_offer(seat)
        doubled.essence, doubled.spaces = -to_double, move
        returned.essence, returned.spaces, returned.room = -to_return, -move, value_of(chip)
        offer = buy_an_offer(game, seat)
        if offer.room:
            take_back(game, seat)
        elif offer.spaces:
            move_last_chip(game, seat, move)


def hump_tier(chip: int) -> int:
    if chip == Chip.LOCOWEED or value_of(chip) >= 4:
        return 3
    return 2 if chip == Chip.PURPLE_1 else 1 if chip == Chip.BLACK_1 else value_of(chip) - 1


@patient(Patient.WITCHS_HUMP, Moment.PLACED, rewards=reward_list(FROM_AN_EFFECT, 4, 4), interacts=True)
def reward_on_a_ruby(game: Game, seat: Seat, chip: int, price: Positive) -> None:
    """For `price` essence, a chip on a ruby space earns one of the `rewards`: for a plain 1-chip; a black or 2-chip; a
    purple or 3-chip; a locoweed or anything bigger."""
    if seat.essence >= price and is_on_ruby(game, seat.pot) and not seat.pot.is_safe:
        start_offers(seat)
        seat.offers.append(acting(game).rewards[hump_tier(chip)])
        seat.offers[1].essence = -price
        grant(game, seat, buy_an_offer(game, seat))


@patient(Patient.FORGETFULNESS, Moment.STEP)
def forget_chips(game: Game, seat: Seat, price: Positive) -> None:
    """A coloured chip other than locoweed goes from the pot back to the bag, for `price` essence per point of value."""
    while seat.essence >= price and not seat.pot.exploded:
        affordable = 0
        for chip in members(game.rules.chips_in_box & ~chips_in(Colour.LOCOWEED)):
            affordable |= (price * value_of(chip) <= seat.essence) << chip
        chip = offer_return(game, seat, places_of(seat.pot, affordable), True)
        if chip == Chip.NONE:
            return
        spend_essence(game, seat, price * value_of(chip))
