"""Spending coins and rubies (Q27, Q28, Q37)."""

from simulate.engine.primitives import inlined, kernel
from simulate.framework.kernel.asking import ask
from simulate.games.quacks.kernel.bag import put_in_bag
from simulate.games.quacks.kernel.chips import Chip, chips_in, colour_of
from simulate.games.quacks.kernel.components import HIGHEST_PRICE
from simulate.games.quacks.kernel.gains import (
    advance_droplet,
    advance_tube,
    gain_rubies,
    has_glass_left,
    refill_flask,
    score,
)
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import fire
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Source, Spend

CHIPS_PER_PURCHASE = 2


@inlined
def is_last_round(game: Game) -> bool:
    return game.table.round == game.rules.rounds


@kernel
def spend_coins(game: Game, seat: Seat, coins: int, source: int, most_chips: int = CHIPS_PER_PURCHASE) -> None:
    """On two chips of different colours; or on points in the last round, when no chip could be drawn again."""
    seat.basket.clear()
    if is_last_round(game):
        score(game, seat, coins // game.rules.coins_per_point, source)
        return
    seat.coins, wanted, chip = coins, -1, 0
    for _ in range(most_chips):
        chip = buy_chip(game, seat, wanted, chip)
        if chip == Chip.NONE:
            break
        wanted &= ~chips_in(colour_of(chip))
    seat.coins = 0


@inlined
def buy_chip(game: Game, seat: Seat, wanted: int, just_bought: int) -> int:
    table = game.table
    for_sale = table.affordable[min(seat.coins, HIGHEST_PRICE)] & table.available & wanted
    chip = ask(game, seat, Ask.BUY, for_sale | 1 << Chip.NONE, just_bought)
    if chip != Chip.NONE:
        seat.coins -= table.prices[chip]
        seat.tally.bought[colour_of(chip)] += 1
        seat.tally.bought_orange_6 += chip == Chip.ORANGE_6
        tell(game, seat, EventKind.BUY, chip, table.prices[chip])
        put_in_bag(game, seat, chip)
        seat.basket.append(chip)
        fire(game, seat, Moment.ACQUIRED, chip)
    return chip


@kernel
def spend_rubies(game: Game, seat: Seat) -> None:
    fire(game, seat, Moment.SPEND)
    while True:
        choice = ask(game, seat, Ask.SPEND_RUBIES, ruby_options(game, seat))
        if choice == Spend.NOTHING:
            return
        if choice == Spend.DROPLET:
            gain_rubies(game, seat, -seat.droplet_price)
            if is_last_round(game):
                advance_tube(game, seat)
            else:
                advance_droplet(game, seat, 1)
        elif choice == Spend.FLASK:
            gain_rubies(game, seat, -seat.flask_price)
            refill_flask(game, seat)
        else:
            gain_rubies(game, seat, -game.rules.rubies_per_point)
            score(game, seat, 1, Source.RUBIES)


@inlined
def ruby_options(game: Game, seat: Seat) -> int:
    """In the last round only a point or a test tube can still pay (OP23)."""
    rules, rubies = game.rules, seat.rubies
    droplet = (rubies >= seat.droplet_price) << Spend.DROPLET
    if is_last_round(game):
        point = (rubies >= rules.rubies_per_point) << Spend.POINT
        return 1 << Spend.NOTHING | point | (droplet if has_glass_left(game, seat) else 0)
    return 1 << Spend.NOTHING | droplet | ((rubies >= seat.flask_price) & (not seat.flask)) << Spend.FLASK
