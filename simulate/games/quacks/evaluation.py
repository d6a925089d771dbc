"""Evaluation, steps A to F (Q21-Q28, Q37)."""

from simulate.engine.primitives import kernel
from simulate.games.quacks.components import Space
from simulate.games.quacks.dispatch import fire
from simulate.games.quacks.gains import gain_rubies, roll_die, score
from simulate.games.quacks.shopping import spend_coins, spend_rubies
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.table_talk import agrees, show_player, show_players, tell
from simulate.games.quacks.vocabulary import Ask, Moment, Source, Told


@kernel
def evaluate(game: Game) -> None:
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
def roll_bonus_die(game: Game) -> None:
    furthest = -1
    for seat in game.seats:
        furthest = max(furthest, -1 if seat.pot.exploded else seat.pot.position)
    for index in game.table.order:
        pot = game.seats[index].pot
        if (pot.position == furthest) & (not pot.exploded):
            roll_die(game, game.seats[index], 1)


@kernel
def collect_ruby(game: Game, seat: Seat) -> None:
    tell(game, seat, Told.SPACE, seat.pot.scoring_space)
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
        tell(game, seat, Told.FORGO, pot.takes_points)
    score(game, seat, pot.takes_points * scoring_space(game, seat).points, Source.TRACK)


@kernel
def take_coins(game: Game, seat: Seat) -> None:
    if seat.pot.takes_coins:
        spend_coins(game, seat, scoring_space(game, seat).coins, Source.COINS)
        show_player(game, seat)
