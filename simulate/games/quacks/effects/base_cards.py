"""The 24 base fortune cards (Q83-Q106). Those that only offer rewards have a data row and no function of their own."""

from simulate.framework.kernel.asking import agrees, ask
from simulate.games.quacks.effects.catalogue import PLAIN_CARD, Positive, card, pays_nothing
from simulate.games.quacks.effects.reward_text import FROM_A_CARD, FROM_AN_EFFECT, ONE_REWARD, reward_list
from simulate.games.quacks.kernel.bag import look_in_bag, return_all, revealed_value, take_from_bag
from simulate.games.quacks.kernel.brewing import open_pot
from simulate.games.quacks.kernel.chips import Chip, Colour
from simulate.games.quacks.kernel.components import MOST_REWARDS
from simulate.games.quacks.kernel.fortune import start_player
from simulate.games.quacks.kernel.gains import gain_points, gain_rats, grant, is_void, refill_flask
from simulate.games.quacks.kernel.offers import (
    offer_rewards,
    offer_trades,
    open_offers,
    pick_offer,
    start_offers,
    take_offer_from_bag,
)
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.pot import add_move, has_room, lay_without_effect, take_back
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import acting
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Phase

FAR_ABOVE_ANY = 1 << 30


@card(PLAIN_CARD, Moment.REVEAL, rewards=reward_list(FROM_A_CARD, 1, MOST_REWARDS))
def everyone_picks_a_reward(game: Game) -> None:
    """Each player takes one of the `rewards`."""
    for reward in acting(game).rewards:
        if is_void(game, reward):
            tell(game, start_player(game), EventKind.IGNORED)
            return
    for index in game.table.order:
        seat = game.seats[index]
        offer_rewards(game, seat, MOST_REWARDS)
        take_offer_from_bag(game, seat, pick_offer(game, seat, False))


@card("seasoned_perfectly", Moment.BREWED, rewards=ONE_REWARD)
def reward_an_exact_total(game: Game, seat: Seat, white_total: int) -> None:
    """Whoever ends on exactly `white_total` takes the `rewards`."""
    if seat.pot.whites_in_pot == white_total:
        grant(game, seat, acting(game).rewards[0])


@card("malicious_joy", Moment.BREWED, rewards=ONE_REWARD)
def reward_for_a_neighbours_explosion(game: Game, seat: Seat) -> None:
    """The left neighbour of each exploded player takes the `rewards`."""
    if game.seats[seat.right].pot.exploded:
        grant(game, seat, acting(game).rewards[0])


@card("second_chance", Moment.PLACED)
@pays_nothing
def brew_afresh(game: Game, seat: Seat, after_chips: Positive) -> None:
    """Once, after `after_chips` chips or an explosion before that, a player may bag everything and start again."""
    pot = seat.pot
    is_time = pot.placed == after_chips or (pot.exploded and pot.placed < after_chips)
    if is_time and game.table.phase == Phase.BREWING and not seat.used_card and agrees(game, seat, Ask.BREW_AGAIN):
        seat.used_card = True
        seat.abandoned = pot.placed
        tell(game, seat, EventKind.RESTART)
        seat.bag.extend(pot.chips)
        if pot.next_chip != Chip.NONE:
            seat.bag.append(pot.next_chip)
        while len(seat.waiting) > seat.kept:
            seat.bag.append(seat.waiting.pop())
        for pile in (seat.bowl, seat.held, seat.spread):
            return_all(game, seat, pile)
        open_pot(game, seat, pot.start)


@card("pot_is_full", Moment.REVEAL)
def multiply_rolls(game: Game, seat: Seat, rolls: int) -> None:
    """Each die roll this round becomes `rolls` rolls."""
    game.table.rolls = rolls
    tell(game, seat, EventKind.ROLLS, rolls)


@card("living_in_luxury", Moment.REVEAL)
def raise_every_limit(game: Game, limit: int) -> None:
    """The white limit rises to `limit`."""
    game.table.white_limit = max(game.table.white_limit, limit)
    for seat in game.seats:
        tell(game, seat, EventKind.LIMIT, game.table.white_limit)


@card("pumpkin_patch_party", Moment.MOVE, on=[Colour.ORANGE])
@pays_nothing
def boost_oranges(game: Game, seat: Seat, bonus: int) -> None:
    """Oranges move `bonus` further."""
    add_move(game, seat, bonus)


@card("strong_ingredient", Moment.BREWED)
def one_more_chip(game: Game, seat: Seat, looks: int) -> None:
    """Whoever stopped unexploded looks at `looks` chips and may place one, with no effect and no risk."""
    if not seat.pot.exploded and has_room(game, seat.pot):
        picked = ask(game, seat, Ask.PLACE_EXTRA_CHIP, look_in_bag(game, seat, looks) | 1 << Chip.NONE)
        if picked != Chip.NONE:
            lay_without_effect(game, seat, take_from_bag(seat, picked))


@card("lucky_devil", Moment.RUBY_SPACE)
def points_for_a_ruby_space(game: Game, seat: Seat, points: int) -> None:
    """A scoring space with a ruby also pays `points`."""
    gain_points(game, seat, points)


@card("magic_potion", Moment.ROUND_END)
def free_refill(game: Game, seat: Seat) -> None:
    """All flasks are refilled when the round ends."""
    refill_flask(game, seat)


@card("well_stirred", Moment.PLACED, on=[Colour.WHITE])
@pays_nothing
def return_the_first_white(game: Game, seat: Seat, chip: int) -> None:
    """A player's first white of the round may go back to the bag."""
    if not seat.used_card and not seat.pot.exploded:
        seat.used_card = True
        if not seat.pot.is_safe and agrees(game, seat, Ask.RETURN_WHITE, chip):
            take_back(game, seat)


@card("shining_extra_bright", Moment.RUBY_SPACE)
def more_rubies(game: Game, seat: Seat, rubies: int) -> None:
    """A scoring space with a ruby pays `rubies` in all."""
    seat.pot.rubies = rubies
    tell(game, seat, EventKind.RUBY_RATE, rubies)


@card("charity", Moment.REVEAL, rewards=ONE_REWARD)
def help_the_poorest(game: Game) -> None:
    """Everyone tied for fewest rubies takes the `rewards`."""
    for seat in game.seats:
        seat.measure = seat.rubies
    reward_the_lowest(game)


@card("beginners_bonus", Moment.REVEAL, rewards=ONE_REWARD)
def help_the_last(game: Game) -> None:
    """Everyone tied for fewest points takes the `rewards`."""
    for seat in game.seats:
        seat.measure = seat.score
    reward_the_lowest(game)


@card("less_is_more", Moment.REVEAL, rewards=reward_list(FROM_AN_EFFECT, 2, 2))
def help_the_weakest_bag(game: Game, looks: int) -> None:
    """All reveal `looks` chips. The lowest sum takes the first of the `rewards`, and the others the second."""
    for seat in game.seats:
        seat.measure = revealed_value(game, seat, looks)
    reward_the_lowest(game)


def reward_the_lowest(game: Game) -> None:
    """By `seat.measure`. A second reward, if the card has one, is for everyone else."""
    lowest, rewards = FAR_ABOVE_ANY, acting(game).rewards
    for seat in game.seats:
        lowest = min(lowest, seat.measure)
    for index in game.table.order:
        tier = 0 if game.seats[index].measure == lowest else 1
        if tier < len(rewards):
            grant(game, game.seats[index], rewards[tier])


@card("rat_infestation", Moment.RATS)
def multiply_rats(game: Game, times: int) -> None:
    """Rat tails count `times` times."""
    for seat in game.seats:
        gain_rats(game, seat, seat.rats * (times - 1))


@card("opportunistic_moment", Moment.REVEAL, rewards=ONE_REWARD)
def trade_up_a_revealed_chip(game: Game, looks: int) -> None:
    """Reveal `looks` chips and trade one for the next size. Whoever cannot takes the `rewards`."""
    for index in game.table.order:
        seat = game.seats[index]
        seen = look_in_bag(game, seat, looks)
        start_offers(seat)
        offer_trades(seat, seen, 1, 2)
        offer_trades(seat, seen, 2, 4)
        if open_offers(game, seat):
            take_offer_from_bag(game, seat, pick_offer(game, seat, True))
        else:
            grant(game, seat, acting(game).rewards[0])
