"""A choice among rewards. Bots see them as `view.me.offers`, so one valuation serves every card and book."""

from simulate.engine.primitives import bit_count, clear, kernel, members, story_only
from simulate.framework.kernel.asking import ask
from simulate.games.quacks.kernel.bag import return_to_supply, take_from_bag
from simulate.games.quacks.kernel.chips import GRADED_CHIPS, chip_of, colour_of, value_of
from simulate.games.quacks.kernel.components import Reward
from simulate.games.quacks.kernel.gains import gain_chip, grant, is_void, tell_if_sold_out
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import acting
from simulate.games.quacks.kernel.vocabulary import Ask, Phase

DECLINE = 0


@kernel
def start_offers(seat: Seat) -> None:
    seat.offers.clear()
    new_offer(seat)


@kernel
def new_offer(seat: Seat) -> Reward:
    offer = seat.offers.add()
    clear(offer)
    return offer


@kernel
def offer_rewards(game: Game, seat: Seat, count: int) -> None:
    """Offer n is the acting effect's n-th reward, for the first `count` of them."""
    start_offers(seat)
    rewards = acting(game).rewards
    for index in range(min(count, len(rewards))):
        seat.offers.append(rewards[index])


@kernel
def offer_trades(seat: Seat, chips: int, old_value: int, new_value: int) -> None:
    """Add a trade for each of these chips that has the old value and comes in bigger sizes (OP13)."""
    for chip in members(chips & GRADED_CHIPS):
        if value_of(chip) == old_value:
            add_trade(new_offer(seat), chip, new_value)


@kernel
def add_trade(offer: Reward, chip: int, new_value: int) -> None:
    offer.gives_up.append(chip)
    offer.chips.append(1 << chip_of(colour_of(chip), new_value))


@kernel
def can_take(game: Game, seat: Seat, reward: Reward) -> bool:
    """It must be affordable, and more than a chip that is locked or sold out (Q81)."""
    if seat.rubies < -reward.rubies or seat.rats < -reward.rats or seat.droplet < -reward.droplets:
        return False
    if seat.essence < -reward.essence or bit_count(seat.pennies) < -reward.pennies or is_void(game, reward):
        return False
    if game.table.phase == Phase.CARD and reward.gives_up and reward.gives_up[0] not in seat.bag:
        return False
    chips = 0
    for choice in reward.chips:
        chips |= choice
    has_more = max(reward.points, reward.rubies, reward.droplets, reward.rolls, reward.rats, reward.refills) > 0
    return has_more or chips == 0 or chips & game.table.available != 0


@kernel
def open_offers(game: Game, seat: Seat) -> int:
    options = 0
    for index in range(DECLINE + 1, len(seat.offers)):
        options |= can_take(game, seat, seat.offers[index]) << index
    return options


@story_only
def tell_closed_offers(game: Game, seat: Seat, options: int) -> None:
    """An open offer's missing chip is told if that offer is taken."""
    closed = (offer for index, offer in enumerate(seat.offers) if not options >> index & 1)
    for chips in dict.fromkeys(chips for offer in closed for chips in offer.chips):
        tell_if_sold_out(game, seat, chips)


@kernel
def pick_offer(game: Game, seat: Seat, may_decline: bool) -> Reward:
    options = open_offers(game, seat)
    tell_closed_offers(game, seat, options)
    if may_decline or not options:
        options |= 1 << DECLINE
    return seat.offers[ask(game, seat, Ask.PICK_OFFER, options)]


@kernel
def grant_up_to_tier(game: Game, seat: Seat, tier: int) -> None:
    """One of the acting effect's first `tier` rewards, or none."""
    if tier > 0:
        offer_rewards(game, seat, tier)
        grant(game, seat, pick_offer(game, seat, True))


@kernel
def grant_if_wanted(game: Game, seat: Seat, reward: Reward) -> None:
    start_offers(seat)
    seat.offers.append(reward)
    grant(game, seat, pick_offer(game, seat, True))


@kernel
def tradable_in_pot(seat: Seat) -> int:
    """The set of the pot's chips that have not been traded away this round."""
    chips = 0
    for chip in seat.pot.chips:
        chips |= (seat.pot.chips.count(chip) > seat.leaving.count(chip)) << chip
    return chips


@kernel
def trade_from_pot(game: Game, seat: Seat) -> None:
    """Take one of the trades on offer, or none. The old chip counts until the round ends (OP13)."""
    make_trade(game, seat, pick_offer(game, seat, True))


@kernel
def make_trade(game: Game, seat: Seat, trade: Reward) -> None:
    for index in range(len(trade.gives_up)):
        if trade.chips[index] & game.table.available:
            seat.leaving.append(trade.gives_up[index])
        gain_chip(game, seat, trade.chips[index])


@kernel
def take_offer_from_bag(game: Game, seat: Seat, offer: Reward) -> None:
    """Before brewing, when any chip given up is in the bag."""
    for chip in offer.gives_up:
        return_to_supply(game, seat, take_from_bag(seat, chip))
    grant(game, seat, offer)
