"""Book sets 1 to 4, and the base game's orange and black (Q40-Q72)."""

from simulate.framework.kernel.asking import agrees, ask
from simulate.games.quacks.effects.catalogue import Positive, book, book_named, pays_nothing
from simulate.games.quacks.effects.reward_text import FROM_AN_EFFECT, FROM_AN_OFFER, TIERS, reward_list
from simulate.games.quacks.kernel.bag import look_in_bag, return_to_supply, take_from_bag
from simulate.games.quacks.kernel.chips import Chip, Colour, colour_of, is_white, value_of
from simulate.games.quacks.kernel.components import MOST_REWARDS
from simulate.games.quacks.kernel.gains import gain_points, gain_rubies, grant
from simulate.games.quacks.kernel.offers import (
    grant_if_wanted,
    grant_up_to_tier,
    offer_rewards,
    offer_trades,
    pick_offer,
    start_offers,
    tradable_in_pot,
    trade_from_pot,
)
from simulate.games.quacks.kernel.players import accepts, tell, times_accepted
from simulate.games.quacks.kernel.pot import (
    add_move,
    among_last_two,
    count_faces,
    explodes,
    face_at,
    from_end,
    has_room,
    is_full,
    is_on_ruby,
    lay_without_effect,
    lift,
    move_last_chip,
    return_to_bag,
    usual_limit,
)
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import acting
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Waiting

book_named(Colour.ORANGE, "base").about = "No effect."


@book(Colour.GREEN, 1, Moment.EVALUATE)
def rubies_for_last_greens(game: Game, seat: Seat, rubies: int) -> None:
    """`rubies` for each green among the last two chips."""
    gain_rubies(game, seat, rubies * times_accepted(game, seat, Chip.GREEN_1, among_last_two(seat.pot, Colour.GREEN)))


@book(Colour.GREEN, 2, Moment.EVALUATE, rewards=reward_list(FROM_AN_OFFER, 3, 3))
def chips_for_last_greens(game: Game, seat: Seat) -> None:
    """Each green among the last two chips earns one of the `rewards`: for a 1-, a 2- and a 4-chip."""
    for place in range(len(seat.pot.chips) - 2, len(seat.pot.chips)):
        chip = face_at(seat.pot, place)
        if colour_of(chip) == Colour.GREEN:
            grant_if_wanted(game, seat, acting(game).rewards[value_of(chip) // 2])


@book(Colour.GREEN, 3, Moment.EVALUATE)
def greens_push_the_last_chip(game: Game, seat: Seat, white_total: int) -> None:
    """If the whites add up to exactly `white_total`, the last chip advances by the values of all greens."""
    pot = seat.pot
    if pot.whites_in_pot == white_total and count_faces(pot, Colour.GREEN) and accepts(game, seat, Chip.GREEN_1):
        spaces = 0
        for place in range(len(pot.chips)):
            if colour_of(face_at(pot, place)) == Colour.GREEN:
                spaces += value_of(face_at(pot, place))
        move_last_chip(game, seat, spaces)


@book(Colour.GREEN, 4, Moment.EVALUATE, rewards=TIERS)
def offers_for_last_greens(game: Game, seat: Seat) -> None:
    """Each green among the last two chips offers one of the `rewards`."""
    for _ in range(among_last_two(seat.pot, Colour.GREEN)):
        grant_up_to_tier(game, seat, MOST_REWARDS)


@book(Colour.BLUE, 1, Moment.PLACED)
@pays_nothing
def look_and_place(game: Game, seat: Seat, chip: int, looks: int) -> None:
    """Look at `looks` chips per point of the blue's value, and place one of them or none."""
    if not is_full(game, seat.pot) and seat.bag and accepts(game, seat, chip):
        seen = look_in_bag(game, seat, looks * value_of(chip))
        picked = ask(game, seat, Ask.PLACE_CHIP, seen | 1 << Chip.NONE, chip)
        if picked != Chip.NONE:
            seat.pot.next_chip = take_from_bag(seat, picked)


@book(Colour.BLUE, 2, Moment.PLACED)
@pays_nothing
def shield(game: Game, seat: Seat, chip: int, draws: int) -> None:
    """For the next `draws` chips per point of the blue's value, an explosion still pays both points and coins."""
    pot = seat.pot
    if not is_full(game, pot) and accepts(game, seat, chip):
        pot.shield_until = max(pot.shield_until, pot.drawn + draws * value_of(chip))
        tell(game, seat, EventKind.SHIELD, pot.shield_until - pot.drawn)


@book(Colour.BLUE, 3, Moment.PLACED)
@pays_nothing
def ruby_on_a_ruby(game: Game, seat: Seat, chip: int, rubies: int) -> None:
    """Landing on a ruby space pays `rubies`."""
    if is_on_ruby(game, seat.pot) and accepts(game, seat, chip):
        gain_rubies(game, seat, rubies)


@book(Colour.BLUE, 4, Moment.PLACED)
def points_on_a_ruby(game: Game, seat: Seat, chip: int, points: int) -> None:
    """Landing on a ruby space scores `points` per point of the blue's value."""
    if is_on_ruby(game, seat.pot) and accepts(game, seat, chip):
        gain_points(game, seat, points * value_of(chip))


@book(Colour.RED, 1, Moment.MOVE)
@pays_nothing
def boosted_by_oranges(game: Game, seat: Seat, chip: int, bonus: int, many: Positive, bonus_for_many: int) -> None:
    """Moves `bonus` further with an orange in the pot, or `bonus_for_many` further with `many` of them."""
    oranges = seat.pot.counts[Colour.ORANGE]
    add_move(game, seat, times_accepted(game, seat, chip, oranges > 0) * (bonus_for_many if oranges >= many else bonus))


@book(Colour.RED, 2, Moment.MOVE)
@pays_nothing
def wait_beside_the_pot(game: Game, seat: Seat, chip: int) -> None:
    """It waits beside the pot, to be placed after the stop of this round or a later one."""
    if accepts(game, seat, chip):
        seat.pot.move = 0
        seat.waiting.append(chip)
        tell(game, seat, EventKind.SET_ASIDE, chip)


@book(Colour.RED, 2, Moment.STEP)
@pays_nothing
def recall_kept_reds(game: Game, seat: Seat) -> None:
    # Only those from earlier rounds: one that could be drawn and put back at will would never let the brew end.
    for place in range(seat.kept - 1, -1, -1):
        if agrees(game, seat, Ask.RECALL_RED, seat.waiting[place]):
            seat.kept -= 1
            bag_waiting_red(game, seat, place)


@book(Colour.RED, 2, Moment.STOPPED)
def place_waiting_reds(game: Game, seat: Seat) -> None:
    # Those kept are asked about again after one is placed, which lets the player choose the order.
    place = 0
    while place < len(seat.waiting):
        chip, fits = seat.waiting[place], has_room(game, seat.pot)
        choice = ask(game, seat, Ask.WAITING_RED, 1 << Waiting.KEEP | 1 << Waiting.BAG | fits << Waiting.PLACE, chip)
        if choice == Waiting.PLACE:
            seat.waiting.delete(place)
            lay_without_effect(game, seat, chip)
            place = 0
        elif choice == Waiting.BAG:
            bag_waiting_red(game, seat, place)
        else:
            place += 1


def bag_waiting_red(game: Game, seat: Seat, place: int) -> None:
    tell(game, seat, EventKind.RETURN, seat.waiting[place])
    seat.bag.append(seat.waiting[place])
    seat.waiting.delete(place)


@book(Colour.RED, 3, Moment.MOVE)
@pays_nothing
def boosted_by_the_white_before(game: Game, seat: Seat, chip: int, bonus: int) -> None:
    """Directly after a white, it moves `bonus` further per point of that white's value."""
    before = from_end(seat.pot, 0)
    if before != Chip.NONE and is_white(before) and accepts(game, seat, chip):
        add_move(game, seat, bonus * value_of(before))


@book(Colour.RED, 4, Moment.MOVE, on=[Colour.WHITE])
@pays_nothing
def boost_small_whites(game: Game, seat: Seat, chip: int, bonus: int) -> None:
    """With a red in the pot, white 1-chips move `bonus` further."""
    if chip == Chip.WHITE_1 and seat.pot.counts[Colour.RED] and accepts(game, seat, Chip.RED_1):
        add_move(game, seat, bonus)


@book(Colour.YELLOW, 1, Moment.PLACED)
@pays_nothing
def return_the_white_before(game: Game, seat: Seat, chip: int) -> None:
    """Directly after a white, that white may go back to the bag."""
    before = from_end(seat.pot, 1)
    if before != Chip.NONE and is_white(before) and accepts(game, seat, chip):
        return_to_bag(game, seat, len(seat.pot.chips) - 2)


@book(Colour.YELLOW, 2, Moment.PLACED)
@pays_nothing
def multiply_the_next_move(game: Game, seat: Seat, chip: int, times: Positive) -> None:
    """The next chip placed moves `times` as far."""
    if not is_full(game, seat.pot) and accepts(game, seat, chip):
        seat.pot.multiplier = times
        tell(game, seat, EventKind.MULTIPLY, times)


@book(Colour.YELLOW, 3, Moment.PLACED)
@pays_nothing
def raise_the_limit(game: Game, seat: Seat, chip: int, limit: int, many: Positive, limit_for_many: int) -> None:
    """The white limit rises to `limit` with a yellow in the pot, or to `limit_for_many` with `many` of them."""
    raised = limit_for_many if seat.pot.counts[Colour.YELLOW] >= many else limit
    if raised > seat.pot.limit and accepts(game, seat, chip):
        seat.pot.limit = raised
        tell(game, seat, EventKind.LIMIT, raised)


@book(Colour.YELLOW, 3, Moment.REMOVED)
@pays_nothing
def lower_the_limit(game: Game, seat: Seat, limit: int, many: Positive, limit_for_many: int) -> None:
    yellows, pot = seat.pot.counts[Colour.YELLOW], seat.pot
    earned = max(usual_limit(game, seat), limit_for_many if yellows >= many else limit if yellows else 0)
    if earned < pot.limit:
        pot.limit = earned
        tell(game, seat, EventKind.LIMIT, earned)
        explodes(game, seat)


@book(Colour.YELLOW, 4, Moment.MOVE)
@pays_nothing
def rising_bonus(game: Game, seat: Seat, chip: int, first: int, second: int, third: int) -> None:
    """The round's first three yellows move `first`, `second` and `third` further."""
    earlier = seat.pot.counts[Colour.YELLOW]
    if earlier < 3 and accepts(game, seat, chip):
        add_move(game, seat, (first, second, third)[earlier])


@book(Colour.PURPLE, 1, Moment.EVALUATE, rewards=TIERS)
def reward_for_purples(game: Game, seat: Seat) -> None:
    """One of the `rewards`: the first takes one purple in the pot, the second two, and so on."""
    grant_up_to_tier(game, seat, count_faces(seat.pot, Colour.PURPLE))


@book(Colour.PURPLE, 2, Moment.EVALUATE, rewards=TIERS)
def trade_in_purples(game: Game, seat: Seat) -> None:
    """Give up one purple from the pot for the first of the `rewards`, two for the second, and so on."""
    pot = seat.pot
    if pot.counts[Colour.PURPLE]:
        offer_rewards(game, seat, pot.counts[Colour.PURPLE])
        for tier in range(1, len(seat.offers)):
            for _ in range(tier):
                seat.offers[tier].gives_up.append(Chip.PURPLE_1)
        offer = pick_offer(game, seat, True)
        for _ in offer.gives_up:
            return_to_supply(game, seat, lift(pot, pot.chips.find(Chip.PURPLE_1)))
        grant(game, seat, offer)


@book(Colour.PURPLE, 3, Moment.EVALUATE)
def points_by_distance(game: Game, seat: Seat, coins_per_point: Positive) -> None:
    """Each purple scores a point per `coins_per_point` coins printed on the space under it."""
    pot = seat.pot
    for place in range(len(pot.chips)):
        if face_at(pot, place) == Chip.PURPLE_1 and accepts(game, seat, Chip.PURPLE_1):
            gain_points(game, seat, game.rules.track[pot.spaces[place]].coins // coins_per_point)


@book(Colour.PURPLE, 4, Moment.EVALUATE)
def upgrade_a_chip(game: Game, seat: Seat, one_to_two: Positive, two_to_four: Positive, one_to_four: Positive) -> None:
    """Trade up one chip of the pot. Purples needed: `one_to_two` from 1 to 2, `two_to_four` from 2 to 4, and
    `one_to_four` from 1 to 4."""
    purples = count_faces(seat.pot, Colour.PURPLE)
    if purples:
        start_offers(seat)
        for needed, old_value, new_value in ((one_to_two, 1, 2), (two_to_four, 2, 4), (one_to_four, 1, 4)):
            if purples >= needed:
                offer_trades(seat, tradable_in_pot(seat), old_value, new_value)
        trade_from_pot(game, seat)


@book(Colour.BLACK, "base", Moment.EVALUATE, rewards=reward_list(FROM_AN_EFFECT, 2, 2))
def outnumber_the_neighbours(game: Game, seat: Seat) -> None:
    """The `rewards` for more blacks than one neighbour and than both. With two players: for as many, and for more."""
    blacks = count_faces(seat.pot, Colour.BLACK)
    left, right = (
        count_faces(game.seats[seat.left].pot, Colour.BLACK),
        count_faces(game.seats[seat.right].pot, Colour.BLACK),
    )
    tier = (blacks > left) + (blacks > right)
    if len(game.seats) == 2 and blacks == left and (blacks > 0 or game.rules.black_tie_at_zero):
        tier = 1
    if tier and accepts(game, seat, Chip.BLACK_1):
        grant(game, seat, acting(game).rewards[tier - 1])
