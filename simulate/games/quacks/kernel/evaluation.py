"""Evaluation, steps A to F (Q21-Q28, Q37)."""

from simulate.engine.primitives import kernel, members
from simulate.framework.kernel.asking import agrees
from simulate.games.quacks.kernel.components import Space
from simulate.games.quacks.kernel.gains import gain_rubies, roll_die, score
from simulate.games.quacks.kernel.players import show_player, show_players, tell
from simulate.games.quacks.kernel.shopping import spend_coins, spend_rubies
from simulate.games.quacks.kernel.state import Game, Pot, Seat
from simulate.games.quacks.kernel.triggers import fire, fire_in_turn
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Source


@kernel
def evaluate(game: Game) -> None:
    fire_in_turn(game, Moment.BEFORE_DIE)
    roll_bonus_die(game)
    show_players(game)
    for index in game.table.order:
        fire(game, game.seats[index], Moment.EVALUATE)
        show_player(game, game.seats[index])
    for index in game.table.order:
        collect_ruby(game, game.seats[index])
    show_players(game)
    for index in game.table.order:
        take_points(game, game.seats[index])
    show_players(game)
    for index in game.table.order:
        take_coins(game, game.seats[index])
    for index in game.table.order:
        spend_rubies(game, game.seats[index])
        show_player(game, game.seats[index])


@kernel
def scoring_space(game: Game, seat: Seat) -> Space:
    return game.rules.track[seat.pot.scoring_space]


@kernel
def may_roll(pot: Pot) -> bool:
    return pot.exploded == pot.rolls_anyway


@kernel
def roll_bonus_die(game: Game) -> None:
    furthest, rollers, order = 0, 0, game.table.order
    for seat in game.seats:
        furthest = max(furthest, seat.pot.position if may_roll(seat.pot) else 0)
    for place in range(len(order)):
        pot = game.seats[order[place]].pot
        rollers |= ((pot.position == furthest) & may_roll(pot)) << place
    for place in members(rollers):
        roll_die(game, game.seats[order[place]], 1)


@kernel
def collect_ruby(game: Game, seat: Seat) -> None:
    tell(game, seat, EventKind.SPACE, seat.pot.scoring_space)
    seat.pot.rubies = scoring_space(game, seat).ruby
    if game.listeners[Moment.RUBY_SPACE][0] and seat.pot.rubies:
        fire(game, seat, Moment.RUBY_SPACE)
    gain_rubies(game, seat, seat.pot.rubies)


@kernel
def take_points(game: Game, seat: Seat) -> None:
    """An exploded pot takes points or coins, not both (Q25)."""
    pot = seat.pot
    pot.takes_points = pot.takes_coins = True
    if pot.exploded and not pot.spared:
        pot.takes_points = agrees(game, seat, Ask.TAKE_POINTS)
        pot.takes_coins = not pot.takes_points
        tell(game, seat, EventKind.FORGO, pot.takes_points)
    score(game, seat, scoring_space(game, seat).points if pot.takes_points else 0, Source.TRACK)
    fire(game, seat, Moment.SCORE)


@kernel
def take_coins(game: Game, seat: Seat) -> None:
    seat.coins = scoring_space(game, seat).coins + seat.pot.bonus_coins if seat.pot.takes_coins else 0
    fire(game, seat, Moment.SHOP)
    if seat.pot.takes_coins or seat.coins:
        spend_coins(game, seat, seat.coins, Source.COINS)
        fire(game, seat, Moment.BOUGHT)
    show_player(game, seat)
