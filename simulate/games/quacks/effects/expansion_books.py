"""Book sets 5 and 6, the further black books, and locoweed (Q45-Q80)."""

from simulate.engine.primitives import highest_bit
from simulate.framework.kernel.asking import ask
from simulate.games.quacks.effects.base_books import offers_for_last_greens
from simulate.games.quacks.effects.catalogue import Positive, book
from simulate.games.quacks.effects.reward_text import FROM_AN_EFFECT, FROM_AN_OFFER, ONE_REWARD, TIERS, reward_list
from simulate.games.quacks.kernel.bag import draw_from_bag, return_all, revealed_value, take_from_bag
from simulate.games.quacks.kernel.chips import Chip, Colour, chips_in, colour_of, is_white, value_of
from simulate.games.quacks.kernel.components import MOST_REWARDS
from simulate.games.quacks.kernel.gains import gain_essence, gain_points, gain_rubies, grant
from simulate.games.quacks.kernel.offers import grant_up_to_tier
from simulate.games.quacks.kernel.placing import can_place, pick_from, place_chip, place_from
from simulate.games.quacks.kernel.players import accepts, tell
from simulate.games.quacks.kernel.pot import (
    add_move,
    among_last_two,
    count_faces,
    count_white_outside,
    explodes,
    face_at,
    from_end,
    has_room,
    is_full,
    lay_without_effect,
    offer_return,
    places_of,
)
from simulate.games.quacks.kernel.shopping import spend_coins
from simulate.games.quacks.kernel.state import Game, Pot, Seat
from simulate.games.quacks.kernel.triggers import acting, fire_book_alone
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Source


@book(Colour.GREEN, 5, Moment.EVALUATE)
def keep_chips_for_next_round(game: Game, seat: Seat) -> None:
    """Each green among the last two keeps a pot chip of no higher value, to open the next round's pot."""
    pot = seat.pot
    for place in range(len(pot.chips) - 2, len(pot.chips)):
        green = face_at(pot, place)
        if colour_of(green) == Colour.GREEN:
            kept = ask(game, seat, Ask.KEEP_CHIP, chips_to_keep(seat, value_of(green)) | 1 << Chip.NONE, green)
            if kept != Chip.NONE:
                seat.keeping.append(kept)
                tell(game, seat, EventKind.KEEP, kept)


def chips_to_keep(seat: Seat, highest_value: int) -> int:
    chips = 0
    for chip in seat.pot.chips:
        is_free = seat.pot.chips.count(chip) > seat.keeping.count(chip) + seat.leaving.count(chip)
        chips |= (is_free & (value_of(chip) <= highest_value)) << chip
    return chips


@book(Colour.GREEN, 5, Moment.STEP)
def open_with_kept_chips(game: Game, seat: Seat) -> None:
    place_from(game, seat, seat.openers, False)
    return_all(game, seat, seat.openers)


book(Colour.GREEN, 6, Moment.EVALUATE, rewards=TIERS)(offers_for_last_greens)


@book(Colour.BLUE, 5, Moment.PLACED)
def points_for_enough_oranges(game: Game, seat: Seat, chip: int, points: int) -> None:
    """With as many oranges in the pot as its value, it scores `points` per point of that value."""
    if seat.pot.counts[Colour.ORANGE] >= value_of(chip) and accepts(game, seat, chip):
        gain_points(game, seat, points * value_of(chip))


@book(Colour.BLUE, 6, Moment.PLACED)
def rubies_for_small_whites(game: Game, seat: Seat, chip: int, rubies: int) -> None:
    """`rubies` for each white 1-chip among as many chips just before it as its value."""
    found = 0
    for steps in range(1, value_of(chip) + 1):
        found += from_end(seat.pot, steps) == Chip.WHITE_1
    if found and accepts(game, seat, chip):
        gain_rubies(game, seat, found * rubies)


@book(Colour.RED, 5, Moment.MOVE)
def move_like_the_highest_red(game: Game, seat: Seat, chip: int) -> None:
    """It moves as far as the highest red in the pot, itself included."""
    highest = value_of(chip)
    for other in seat.pot.chips:
        highest = max(highest, value_of(other) if colour_of(other) == Colour.RED else 0)
    if highest > value_of(chip) and accepts(game, seat, chip):
        add_move(game, seat, highest - value_of(chip))


@book(Colour.RED, 6, Moment.PLACED)
def draw_and_hold(game: Game, seat: Seat, chip: int) -> None:
    """Draw another chip and hold it. It must be placed this round, when the player likes."""
    if seat.bag and not is_full(game, seat.pot) and accepts(game, seat, chip):
        held = draw_from_bag(game, seat)
        seat.held.append(held)
        seat.pot.drawn += 1
        tell(game, seat, EventKind.HOLD, held)
        if game.rules.held_white_counts:
            count_white_outside(game, seat, held, 1)
            explodes(game, seat)


def release(game: Game, seat: Seat, optional: bool) -> int:
    """A held white that already counts (OP4) stops counting here, since placing it will count it again."""
    chip = pick_from(game, seat, seat.held, optional)
    whites = value_of(chip) if game.rules.held_white_counts and is_white(chip) else 0
    seat.pot.white_total -= whites
    seat.pot.whites_outside -= whites
    return chip


@book(Colour.RED, 6, Moment.STEP)
def place_held_chips(game: Game, seat: Seat) -> None:
    pot = seat.pot
    while seat.held and can_place(game, seat):
        chip = release(game, seat, True)
        if chip == Chip.NONE:
            return
        pot.drawn -= 1  # it was counted when it was drawn
        pot.is_final = is_white(chip) and game.rules.held_white_counts
        place_chip(game, seat, chip)
        pot.is_final = False


@book(Colour.RED, 6, Moment.STOPPED)
def place_the_last_held_chips(game: Game, seat: Seat) -> None:
    while seat.held and has_room(game, seat.pot):
        lay_without_effect(game, seat, release(game, seat, False))
        explodes(game, seat)
    return_all(game, seat, seat.held)


@book(Colour.YELLOW, 5, Moment.MOVE)
def add_a_glimpsed_chip(game: Game, seat: Seat, chip: int, looks: int) -> None:
    """Look at `looks` more chips from the bag, and move further by their values."""
    if seat.bag and accepts(game, seat, chip):
        add_move(game, seat, revealed_value(game, seat, looks))


@book(Colour.YELLOW, 6, Moment.MOVE, rewards=reward_list((*FROM_AN_OFFER, "spaces"), 1, MOST_REWARDS))
def pay_to_move_further(game: Game, seat: Seat) -> None:
    """Each yellow offers one of the `rewards` as it is placed."""
    grant_up_to_tier(game, seat, MOST_REWARDS)


@book(Colour.PURPLE, 5, Moment.EVALUATE)
def extra_purchase(game: Game, seat: Seat, coins: int) -> None:
    """An extra purchase, with `coins` per point printed under the purples."""
    pot, points = seat.pot, 0
    for place in range(len(pot.chips)):
        if face_at(pot, place) == Chip.PURPLE_1:
            points += game.rules.track[pot.spaces[place]].points
    if points and accepts(game, seat, Chip.PURPLE_1):
        tell(game, seat, EventKind.COINS, points * coins)
        spend_coins(game, seat, points * coins, Source.CHIPS)


@book(Colour.PURPLE, 6, Moment.EVALUATE)
def points_for_the_next_chip(game: Game, seat: Seat, points: int) -> None:
    """Each purple scores `points` per point of the value of the chip that follows it."""
    pot = seat.pot
    for place in range(len(pot.chips) - 1):
        if face_at(pot, place) == Chip.PURPLE_1 and accepts(game, seat, Chip.PURPLE_1):
            gain_points(game, seat, points * value_of(pot.chips[place + 1]))


@book(Colour.BLACK, 5, Moment.ACQUIRED, rewards=ONE_REWARD)
def pass_to_the_left(game: Game, seat: Seat, chip: int) -> None:
    """A black bought or gained from a card goes to the left neighbour, and earns the `rewards`.

    Each black in that neighbour's pot, or among one's own last two chips, pays `rubies`.
    """
    left = game.seats[seat.left]
    left.bag.append(take_from_bag(seat, chip))
    seat.owned[chip] -= 1
    left.owned[chip] += 1
    tell(game, seat, EventKind.PASS_LEFT, chip, left.index)
    grant(game, seat, acting(game).rewards[0])


@book(Colour.BLACK, 5, Moment.EVALUATE)
def rubies_for_passed_blacks(game: Game, seat: Seat, rubies: int) -> None:
    blacks = count_faces(game.seats[seat.left].pot, Colour.BLACK) + among_last_two(seat.pot, Colour.BLACK)
    if blacks and accepts(game, seat, Chip.BLACK_1):
        gain_rubies(game, seat, blacks * rubies)


def spaces_with_a_black(pot: Pot) -> int:
    spaces = 0
    for place in range(len(pot.chips)):
        spaces |= (face_at(pot, place) == Chip.BLACK_1) << pot.spaces[place]
    return spaces


@book(Colour.BLACK, 6, Moment.EVALUATE, rewards=reward_list(FROM_AN_EFFECT, 2, 2))
def reward_the_furthest_blacks(game: Game, seat: Seat) -> None:
    """The `rewards` for the furthest black on the table, and for the second furthest."""
    if seat.index == game.table.order[0]:  # ranked once, before any green can move a chip
        for other in game.seats:
            other.black_spaces = spaces_with_a_black(other.pot)
    spaces = 0
    for other in game.seats:
        spaces |= other.black_spaces
    for reward in acting(game).rewards:
        furthest = spaces and 1 << highest_bit(spaces)
        if seat.black_spaces & furthest and accepts(game, seat, Chip.BLACK_1):
            grant(game, seat, reward)
        spaces ^= furthest


@book(Colour.LOCOWEED, 5, Moment.MOVE)
def move_with_the_rats(game: Game, seat: Seat, chip: int, furthest: Positive) -> None:
    """It moves 1 and one more per rat space of this round, up to `furthest`."""
    move_instead(game, seat, min(1 + seat.rats, furthest))


def move_instead(game: Game, seat: Seat, spaces: int) -> None:
    if spaces > 1 and accepts(game, seat, Chip.LOCOWEED):
        add_move(game, seat, spaces - 1)


@book(Colour.LOCOWEED, 6, Moment.MOVE)
def copy_the_last_colour(game: Game, seat: Seat, chip: int) -> None:
    """It takes on the value and the effect of the latest coloured chip in the pot."""
    pot, latest = seat.pot, 0
    for other in pot.chips:
        latest = latest if is_white(other) or other == Chip.LOCOWEED else other
    pot.copied = latest if latest and accepts(game, seat, chip) else Chip.NONE
    if pot.copied:
        tell(game, seat, EventKind.COPY, pot.copied)
        waiting, pot.move = len(seat.waiting), value_of(pot.copied)
        fire_book_alone(game, seat, Moment.MOVE, pot.copied)
        if len(seat.waiting) > waiting:  # what waits is the locoweed, not the red that it copied
            seat.waiting.items[waiting] = chip


@book(Colour.LOCOWEED, 6, Moment.PLACED)
def copy_its_effect(game: Game, seat: Seat) -> None:
    pot = seat.pot
    if pot.copied:
        pot.faces[len(pot.chips) - 1] = pot.copied if game.rules.locoweed_acts_in_step_b else 0
        fire_book_alone(game, seat, Moment.PLACED, pot.copied)


@book(Colour.LOCOWEED, "A", Moment.DISTIL)
def distil_more(game: Game, seat: Seat, essence: int) -> None:
    """Each locoweed in the pot adds `essence` in the essence phase."""
    if seat.pot.counts[Colour.LOCOWEED] and accepts(game, seat, Chip.LOCOWEED):
        gain_essence(game, seat, essence * seat.pot.counts[Colour.LOCOWEED])


@book(Colour.LOCOWEED, "B", Moment.MOVE)
def move_by_colours(game: Game, seat: Seat) -> None:
    """It moves one space per different colour in the pot, its own included and white not."""
    move_instead(game, seat, seat.pot.colours + (seat.pot.counts[Colour.LOCOWEED] == 0))


@book(Colour.LOCOWEED, "C", Moment.PLACED)
def return_a_coloured_chip(game: Game, seat: Seat) -> None:
    """One other coloured chip may go from the pot back to the bag."""
    others = (1 << len(seat.pot.chips) - 1) - 1
    offer_return(game, seat, places_of(seat.pot, ~chips_in(Colour.WHITE)) & others, True)


@book(Colour.LOCOWEED, "D", Moment.MOVE)
def move_by_the_whites(game: Game, seat: Seat) -> None:
    """It moves as far as the whites in the pot add up to, and at least 1."""
    move_instead(game, seat, seat.pot.whites_in_pot)
