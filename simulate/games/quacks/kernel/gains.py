"""Points, rubies, chips, droplet moves and die rolls."""

from simulate.engine.primitives import inlined, kernel, rarely, story_only
from simulate.engine.streams import below
from simulate.framework.kernel.asking import agrees, ask
from simulate.framework.kernel.counters import checked_sum
from simulate.games.quacks.kernel.bag import put_in_bag
from simulate.games.quacks.kernel.components import WITCH_SLOT, Reward
from simulate.games.quacks.kernel.players import scoring_rats, tell
from simulate.games.quacks.kernel.pot import add_move
from simulate.games.quacks.kernel.state import ALL_PENNIES, Game, Seat
from simulate.games.quacks.kernel.triggers import acting, fire
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Phase, Source

add_score, add_rubies, add_rats = checked_sum("score"), checked_sum("rubies"), checked_sum("rat_spaces")


@inlined
def score(game: Game, seat: Seat, points: int, source: int) -> None:
    seat.score = add_score(seat.score, points)
    seat.tally.vp[source] = add_score(seat.tally.vp[source], points)
    tell(game, seat, EventKind.POINTS, points, source)


@kernel
def gain_points(game: Game, seat: Seat, points: int) -> None:
    """From the effect that is acting. A penalty takes no more than the player has, here and below."""
    score(game, seat, max(points, -seat.score), acting(game).source)


@inlined
def gain_rubies(game: Game, seat: Seat, rubies: int) -> None:
    rubies = max(rubies, -seat.rubies)
    seat.rubies = add_rubies(seat.rubies, rubies)
    tell(game, seat, EventKind.RUBIES, rubies, seat.rubies)


@kernel
def gain_rats(game: Game, seat: Seat, rats: int) -> None:
    """Once brewing has begun, they are for the next round."""
    if game.table.phase == Phase.CARD:
        rats = max(rats, -seat.rats)
        seat.rats = add_rats(seat.rats, rats)
        tell(game, seat, EventKind.RATS, rats, seat.rats)
    elif rats:
        seat.next_rats = max(add_rats(seat.next_rats, rats), 0)
        tell(game, seat, EventKind.NEXT_ROUND, max(rats, 0), 0)


@kernel
def gain_essence(game: Game, seat: Seat, essence: int) -> None:
    seat.essence += essence
    tell(game, seat, EventKind.MORE_ESSENCE, essence)


@kernel
def refill_flask(game: Game, seat: Seat) -> None:
    if not seat.flask:
        seat.flask = True
        tell(game, seat, EventKind.REFILL)


@kernel
def gain_chip(game: Game, seat: Seat, chips: int, source: int = Source.CHIPS) -> None:
    """One of a set, as far as any is unlocked and in stock (OP11, OP12)."""
    if chips & game.table.available:
        chip = ask(game, seat, Ask.GAIN_CHIP, chips & game.table.available)
        tell(game, seat, EventKind.GAIN, chip)
        put_in_bag(game, seat, chip)
        if source in (Source.CARDS, Source.WITCHES):
            fire(game, seat, Moment.ACQUIRED, chip)
    else:
        tell_if_sold_out(game, seat, chips)


@story_only
def tell_if_sold_out(game: Game, seat: Seat, chips: int) -> None:
    if chips & game.table.unlocked and not chips & game.table.available:
        tell(game, seat, EventKind.SOLD_OUT, chips & game.table.unlocked)


@kernel
def pay_out(game: Game, seat: Seat, reward: Reward, source: int) -> None:
    """The part of a reward that sets off nothing further."""
    gain_rubies(game, seat, reward.rubies)
    score(game, seat, max(reward.points, -seat.score), source)
    for chips in reward.chips:
        gain_chip(game, seat, chips, source)


@inlined
def advance_droplet(game: Game, seat: Seat, steps: int) -> None:
    """Each step goes to the pot or to the test tubes (Q29, Q34, OP23)."""
    if game.rules.test_tubes:
        share_out_steps(game, seat, steps)
    else:
        move_droplet(game, seat, max(steps, 0))


@rarely
def share_out_steps(game: Game, seat: Seat, steps: int) -> None:
    for _ in range(steps):
        if has_glass_left(game, seat) and agrees(game, seat, Ask.USE_TUBE):
            advance_tube(game, seat)
        else:
            move_droplet(game, seat, 1)


@inlined
def move_droplet(game: Game, seat: Seat, steps: int) -> None:
    seat.droplet = min(seat.droplet + steps, game.rules.last_space - 1)
    if steps:
        tell(game, seat, EventKind.DROPLET, seat.droplet)


@inlined
def has_glass_left(game: Game, seat: Seat) -> bool:
    return game.rules.test_tubes and seat.tube < len(game.rules.glasses)


@rarely
def advance_tube(game: Game, seat: Seat) -> None:
    seat.tube += 1
    tell(game, seat, EventKind.TUBE, seat.tube)
    pay_out(game, seat, game.rules.glasses[seat.tube - 1], Source.TUBES)


@kernel
def die_face(game: Game, seat: Seat) -> int:
    return below(game.engine.seat_states.items[seat.index].dice, len(game.rules.die))


@kernel
def roll_die(game: Game, seat: Seat, times: int) -> None:
    for _ in range(times * (game.table.rolls if seat.has_card else 1)):
        face = die_face(game, seat)
        seat.tally.die_rolls += 1
        tell(game, seat, EventKind.ROLL, face)
        pay_out(game, seat, game.rules.die[face], Source.DIE)
        advance_droplet(game, seat, game.rules.die[face].droplets)


@kernel
def is_void(game: Game, reward: Reward) -> bool:
    """The rules summary ignores an ability that names a locked colour (D3)."""
    return game.rules.locked_colour_voids_ability and reward.named & ~game.table.unlocked != 0


@kernel
def grant(game: Game, seat: Seat, reward: Reward) -> None:
    """A whole reward of the acting effect. The caller takes any chip given up, since it knows where that lies."""
    if is_void(game, reward):
        tell(game, seat, EventKind.IGNORED)
        return
    if reward.points_per_rat | reward.rats | reward.pennies | reward.refills | reward.spaces | min(reward.droplets, 0):
        grant_the_unusual(game, seat, reward)
    pay_out(game, seat, reward, acting(game).source)
    advance_droplet(game, seat, reward.droplets)
    if reward.rolls:
        roll_die(game, seat, reward.rolls)


@rarely
def grant_the_unusual(game: Game, seat: Seat, reward: Reward) -> None:
    gain_points(game, seat, reward.points_per_rat * scoring_rats(game.rules, seat))
    gain_rats(game, seat, reward.rats)
    add_move(game, seat, reward.spaces)
    if reward.droplets < 0:
        seat.droplet += reward.droplets
        tell(game, seat, EventKind.DROPLET, seat.droplet)
    if reward.refills:
        refill_flask(game, seat)
    for _ in range(abs(reward.pennies)):
        metals = seat.pennies if reward.pennies < 0 else ALL_PENNIES & ~seat.pennies
        if metals:
            metal = ask(game, seat, Ask.PICK_PENNY, metals)
            seat.slots ^= 1 << WITCH_SLOT + metal
            tell(game, seat, EventKind.PENNY, metal, reward.pennies > 0)
