"""A choice among rewards. Bots see them as `view.me.offers`, so one valuation serves every card and book."""

from simulate.engine.primitives import clear, kernel, members
from simulate.games.quacks.bag import return_to_supply, take_from_bag
from simulate.games.quacks.chips import GRADED_CHIPS, chip_of, colour_of, value_of
from simulate.games.quacks.components import Reward
from simulate.games.quacks.dispatch import acting
from simulate.games.quacks.gains import grant
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.table_talk import ask
from simulate.games.quacks.vocabulary import Ask

DECLINE = 0
UNPAYABLE = 999


@kernel
def start_offers(seat: Seat) -> None:
    seat.offers.clear()
    clear(seat.offers.add())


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
            trade = seat.offers.add()
            clear(trade)
            trade.gives_up, trade.gives_up_count = chip, 1
            trade.chips.append(1 << chip_of(colour_of(chip), new_value))


@kernel
def can_take(game: Game, seat: Seat, reward: Reward) -> bool:
    """It must be affordable, and more than a chip that is locked or sold out (Q81)."""
    if seat.rubies < -reward.rubies or seat.rats < -reward.rats or seat.droplet < -reward.droplets:
        return False
    if seat.owned[reward.gives_up] < reward.gives_up_count:
        return False
    chips = 0
    for choice in reward.chips:
        chips |= choice
    has_more = max(reward.points, reward.rubies, reward.droplets, reward.rolls, reward.rats) > 0
    return has_more or chips == 0 or chips & game.table.available != 0


@kernel
def open_offers(game: Game, seat: Seat) -> int:
    options = 0
    for index in range(DECLINE + 1, len(seat.offers)):
        options |= can_take(game, seat, seat.offers[index]) << index
    return options


@kernel
def pick_offer(game: Game, seat: Seat, may_decline: bool) -> Reward:
    options = open_offers(game, seat)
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
    trade = pick_offer(game, seat, True)
    if trade.gives_up:
        seat.leaving.append(trade.gives_up)
        grant(game, seat, trade)


@kernel
def take_offer_from_bag(game: Game, seat: Seat, may_decline: bool) -> None:
    """Before brewing, when any chip given up is in the bag."""
    for offer in seat.offers:
        if offer.gives_up and offer.gives_up not in seat.bag:
            offer.gives_up_count = UNPAYABLE
    offer = pick_offer(game, seat, may_decline)
    if offer.gives_up:
        return_to_supply(game, seat, take_from_bag(seat, offer.gives_up))
    grant(game, seat, offer)
