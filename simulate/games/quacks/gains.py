"""Points, rubies, chips, droplet moves and die rolls."""

from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.streams import below
from simulate.games.quacks.bag import put_in_bag
from simulate.games.quacks.components import Reward
from simulate.games.quacks.dispatch import acting
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.table_talk import agrees, ask, tell
from simulate.games.quacks.vocabulary import Ask, Source, Told


@inlined
def score(game: Game, seat: Seat, points: int, source: int) -> None:
    seat.score += points
    seat.tally.vp[source] += points
    tell(game, seat, Told.POINTS, points, source)


@kernel
def gain_points(game: Game, seat: Seat, points: int) -> None:
    """From the effect that is acting."""
    score(game, seat, points, acting(game).source)


@inlined
def gain_rubies(game: Game, seat: Seat, rubies: int) -> None:
    seat.rubies += rubies
    tell(game, seat, Told.RUBIES, rubies, seat.rubies)


@kernel
def gain_rats(game: Game, seat: Seat, rats: int) -> None:
    seat.rats += rats
    tell(game, seat, Told.RATS, rats, seat.rats)


@kernel
def refill_flask(game: Game, seat: Seat) -> None:
    if not seat.flask:
        seat.flask = True
        tell(game, seat, Told.REFILL)


@kernel
def gain_chip(game: Game, seat: Seat, chips: int) -> None:
    """One of a set, as far as any is unlocked and in stock (OP11, OP12)."""
    if chips & game.table.available:
        chip = ask(game, seat, Ask.GAIN_CHIP, chips & game.table.available)
        tell(game, seat, Told.GAIN, chip)
        put_in_bag(game, seat, chip)


@kernel
def pay_out(game: Game, seat: Seat, reward: Reward, source: int) -> None:
    """The part of a reward that sets off nothing further."""
    gain_rubies(game, seat, reward.rubies)
    score(game, seat, reward.points, source)
    for chips in reward.chips:
        gain_chip(game, seat, chips)


@inlined
def advance_droplet(game: Game, seat: Seat, steps: int) -> None:
    """Each step goes to the pot or to the test tubes (Q29, Q34, OP23)."""
    for _ in range(steps):
        if has_glass_left(game, seat) and agrees(game, seat, Ask.USE_TUBE):
            advance_tube(game, seat)
        else:
            seat.droplet = min(seat.droplet + 1, game.rules.last_space - 1)
            tell(game, seat, Told.DROPLET, seat.droplet)


@inlined
def has_glass_left(game: Game, seat: Seat) -> bool:
    return game.rules.test_tubes and seat.tube < len(game.rules.glasses)


@rarely
def advance_tube(game: Game, seat: Seat) -> None:
    seat.tube += 1
    tell(game, seat, Told.TUBE, seat.tube)
    pay_out(game, seat, game.rules.glasses[seat.tube - 1], Source.TUBES)


@kernel
def die_face(game: Game, seat: Seat) -> int:
    return below(game.host.chairs.items[seat.index].dice, len(game.rules.die))


@kernel
def roll_die(game: Game, seat: Seat, times: int) -> None:
    for _ in range(times * game.table.rolls):
        face = die_face(game, seat)
        seat.tally.die_rolls += 1
        tell(game, seat, Told.ROLL, face)
        pay_out(game, seat, game.rules.die[face], Source.DIE)
        advance_droplet(game, seat, game.rules.die[face].droplets)


@kernel
def grant(game: Game, seat: Seat, reward: Reward) -> None:
    """A whole reward of the acting effect. The caller takes any chip given up, since it knows where that lies."""
    if reward.points_per_rat:
        gain_points(game, seat, reward.points_per_rat * seat.rats)
    if reward.rats:
        gain_rats(game, seat, reward.rats)
    if reward.droplets < 0:
        seat.droplet += reward.droplets
        tell(game, seat, Told.DROPLET, seat.droplet)
    pay_out(game, seat, reward, acting(game).source)
    advance_droplet(game, seat, reward.droplets)
    if reward.rolls:
        roll_die(game, seat, reward.rolls)
