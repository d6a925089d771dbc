"""The Herb Witches: the bowl's points, the pennies, and the twelve witches (Q7, Q33, Q38, Q128-Q140)."""

from simulate.engine.primitives import bit_count, highest_bit, kernel
from simulate.engine.streams import below
from simulate.framework.kernel.asking import agrees
from simulate.games.quacks.effects.catalogue import Positive, part, witch
from simulate.games.quacks.effects.reward_text import FROM_AN_EFFECT, reward_list
from simulate.games.quacks.kernel.bag import draw_from_bag, return_all
from simulate.games.quacks.kernel.chips import COLOURS, GRADED_CHIPS, Chip, Colour, chips_in, is_white, value_of
from simulate.games.quacks.kernel.components import GUEST, WITCH_SLOT, Reward
from simulate.games.quacks.kernel.evaluation import scoring_space
from simulate.games.quacks.kernel.gains import gain_chip, gain_points, grant
from simulate.games.quacks.kernel.offers import (
    add_trade,
    make_trade,
    new_offer,
    offer_trades,
    open_offers,
    pick_offer,
    start_offers,
    tradable_in_pot,
)
from simulate.games.quacks.kernel.placing import can_place, empty_flask, place_from
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.pot import from_end, offer_return, places_of
from simulate.games.quacks.kernel.shopping import is_last_round
from simulate.games.quacks.kernel.state import ALL_PENNIES, Game, Seat
from simulate.games.quacks.kernel.triggers import acting, put_in_play
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Metal, Moment, Source


@part("overflow_bowl", Source.BOWL, Moment.SCORE)
def score_the_bowl(game: Game, seat: Seat, value_per_point: Positive) -> None:
    """With the points of step D, the bowl scores one per `value_per_point` of its chips' values."""
    if seat.bowl and seat.pot.takes_points:
        total = 0
        for chip in seat.bowl:
            total += value_of(chip)
        gain_points(game, seat, total // value_per_point)


@part("pennies", Source.PENNIES, Moment.ROUND_END)
def score_pennies(game: Game, seat: Seat, points: int) -> None:
    """Each penny still held at the end scores `points`."""
    if is_last_round(game):
        gain_points(game, seat, points * bit_count(seat.pennies))


@part("pennies", Source.PENNIES, Moment.SETUP)
def draw_witches(game: Game) -> None:
    for metal in range(GUEST):
        choices = game.rules.witch_choices[metal]
        game.summary.witch[metal] = choices[below(game.engine.luck, len(choices))]
        seat_witch(game, metal, game.summary.witch[metal])
    for seat in game.seats:
        seat.slots |= ALL_PENNIES << WITCH_SLOT


@kernel
def seat_witch(game: Game, place: int, effect: int) -> None:
    game.table.witches[place] = effect
    put_in_play(game, WITCH_SLOT + place, effect)
    tell(game, game.seats[0], EventKind.WITCH, effect)


@kernel
def preview(seat: Seat) -> Reward:
    """Fill this in with what the witch would bring, for the player to judge."""
    start_offers(seat)
    return new_offer(seat)


@kernel
def is_called(game: Game, seat: Seat) -> bool:
    """Offer the acting witch, for her penny (Q128)."""
    place = 0
    while game.table.witches[place] != game.table.cause:
        place += 1
    if not agrees(game, seat, Ask.CALL_WITCH, place):
        return False
    seat.slots ^= 1 << WITCH_SLOT + place
    if place == GUEST:
        seat.tally.called_guest = game.table.round
    else:
        seat.tally.called[place] = seat.tally.called[place] or game.table.round
    tell(game, seat, EventKind.CALL, place)
    return True


@witch(Metal.SILVER, "late_flask", Moment.EXPLODED)
def late_flask(game: Game, seat: Seat, chip: int) -> None:
    """Spend a full flask on the white that exploded the pot."""
    pot = seat.pot
    if seat.flask and not pot.is_final:
        offer = preview(seat)
        offer.spares, offer.spaces, offer.refills = not pot.spared, -value_of(chip), -1
        if is_called(game, seat):
            pot.exploded, pot.spared, pot.is_rescued = False, False, True
            empty_flask(game, seat)


@witch(Metal.SILVER, "six_chips", Moment.STEP)
def six_chips(game: Game, seat: Seat, chips: int) -> None:
    """Take `chips` chips from the bag, and place any of them."""
    if seat.bag and can_place(game, seat):
        preview(seat).picks = min(chips, len(seat.bag))
        if is_called(game, seat):
            for _ in range(min(chips, len(seat.bag))):
                seat.spread.append(draw_from_bag(game, seat))
                tell(game, seat, EventKind.LOOK, seat.spread[-1])
            place_from(game, seat, seat.spread, True)
            return_all(game, seat, seat.spread)


@witch(Metal.SILVER, "two_whites", Moment.STEP)
def two_whites(game: Game, seat: Seat, whites: Positive) -> None:
    """Any of the `whites` most recent whites go back to the bag."""
    pot = seat.pot
    if pot.counts[Colour.WHITE] and not pot.exploded:
        offer, recent, older = preview(seat), 0, places_of(pot, chips_in(Colour.WHITE))
        while older and recent < whites:
            offer.room += value_of(pot.chips[highest_bit(older)])
            older, recent = older ^ 1 << highest_bit(older), recent + 1
        if is_called(game, seat):
            for returned in range(recent):
                if not offer_return(game, seat, places_of(pot, chips_in(Colour.WHITE)) & ~older, returned > 0):
                    break


@witch(Metal.SILVER, "no_penalty", Moment.BEFORE_DIE)
def no_penalty(game: Game, seat: Seat) -> None:
    """An exploded pot takes both points and coins, and competes for the die."""
    pot = seat.pot
    if pot.exploded and not pot.rolls_anyway:
        preview(seat).spares = not pot.spared
        if is_called(game, seat):
            pot.spared = pot.rolls_anyway = True
            tell(game, seat, EventKind.SPARE)


@witch(Metal.COPPER, "upgrade", Moment.SHOP)
def upgrade(game: Game, seat: Seat) -> None:
    """Raise any one chip of the pot a size, or each of the last two."""
    tradable, last, before = tradable_in_pot(seat), from_end(seat.pot, 0), from_end(seat.pot, 1)
    start_offers(seat)
    offer_trades(seat, tradable, 1, 2)
    offer_trades(seat, tradable, 2, 4)
    both_there = last != before or seat.pot.chips.count(last) - seat.leaving.count(last) >= 2
    if can_grow(last, tradable) and can_grow(before, tradable) and both_there:
        offer = new_offer(seat)
        add_trade(offer, before, 2 * value_of(before))
        add_trade(offer, last, 2 * value_of(last))
    if open_offers(game, seat) and is_called(game, seat):
        make_trade(game, seat, pick_offer(game, seat, False))


def can_grow(chip: int, tradable: int) -> bool:
    return (GRADED_CHIPS & tradable) >> chip & 1 == 1 and value_of(chip) < 4


@witch(Metal.COPPER, "double_coins", Moment.SHOP)
def double_coins(game: Game, seat: Seat, times: Positive) -> None:
    """The round's coins count `times` times."""
    if offer_coins(game, seat, seat.coins * (times - 1)):
        seat.pot.extra_coin_counts = times - 1


def offer_coins(game: Game, seat: Seat, coins: int) -> bool:
    preview(seat).coins = coins
    if not (coins and is_called(game, seat)):
        return False
    seat.coins += coins
    tell(game, seat, EventKind.COINS, seat.coins)
    return True


@witch(Metal.COPPER, "free_copy", Moment.BOUGHT)
def free_copy(game: Game, seat: Seat) -> None:
    """Gain a second copy of one chip just bought."""
    chips = 0
    for chip in seat.basket:
        chips |= 1 << chip & game.table.available
    preview(seat).chips.append(chips)
    if chips and is_called(game, seat):
        gain_chip(game, seat, chips, Source.WITCHES)


@witch(Metal.COPPER, "ruby_coins", Moment.SHOP)
def ruby_coins(game: Game, seat: Seat, coins: int) -> None:
    """`coins` more coins per ruby held, even for a player who chose the points."""
    offer_coins(game, seat, coins * seat.rubies * (1 + seat.pot.extra_coin_counts))


@witch(Metal.GOLD, "colours", Moment.SCORE, rewards=reward_list(FROM_AN_EFFECT, COLOURS - 1, COLOURS - 1))
def colours(game: Game, seat: Seat) -> None:
    """With the points of step D: the `rewards` for one to eight different colours in the pot, white aside."""
    if seat.pot.takes_points and seat.pot.colours:
        preview(seat)
        seat.offers.items[1] = acting(game).rewards[seat.pot.colours - 1]
        if is_called(game, seat):
            grant(game, seat, seat.offers[1])


@witch(Metal.GOLD, "bag_count", Moment.SCORE)
def bag_count(game: Game, seat: Seat, points: int) -> None:
    """`points` per chip still in the bag that is a coloured 2-, 4- or 6-chip, a purple or a locoweed."""
    offer = preview(seat)
    for chip in seat.bag:
        if (not is_white(chip) and value_of(chip) > 1) or chip in (Chip.PURPLE_1, Chip.LOCOWEED):
            offer.points += points
    if offer.points and is_called(game, seat):
        gain_points(game, seat, offer.points)


@witch(Metal.GOLD, "ruby_haul", Moment.RUBY_SPACE)
def ruby_haul(game: Game, seat: Seat) -> None:
    """A scoring space with a ruby pays as many rubies as it shows points."""
    preview(seat).rubies = scoring_space(game, seat).points - seat.pot.rubies
    if is_called(game, seat):
        seat.pot.rubies = scoring_space(game, seat).points
        tell(game, seat, EventKind.RUBY_RATE, seat.pot.rubies)


@witch(Metal.GOLD, "discount", Moment.SPEND)
def discount(game: Game, seat: Seat, price: Positive) -> None:
    """This round every droplet move and refill costs `price` rubies."""
    if seat.rubies >= price:
        preview(seat).droplets = seat.rubies // price - seat.rubies // seat.droplet_price
        if is_called(game, seat):
            seat.droplet_price, seat.flask_price = min(seat.droplet_price, price), min(seat.flask_price, price)
            tell(game, seat, EventKind.DISCOUNT, price)
