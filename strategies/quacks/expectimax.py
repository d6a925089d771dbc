"""The strongest scripted bot."""

from collections.abc import Callable
from typing import Annotated, Any

from simulate.engine.records import Word
from simulate.games import quacks
from simulate.games.quacks import (
    MOST_SPACES,
    Array,
    Chip,
    Colour,
    Param,
    Shown,
    View,
    chance_to_explode,
    chip_of,
    clear,
    is_white,
    members,
    value_of,
)

from ._expansions import judgement
from ._judgement import flask_pays
from ._valuation import Worths, appraise, ending_worths

WHITE_KINDS = 3  # kinds 0-2 are the white chips, and the rest coloured chips by value
KINDS = WHITE_KINDS + 6
DRAWS = 3  # that it looks ahead


class Search(Worths):
    bag: Annotated[Array[int], KINDS]
    whites: int  # the kinds that it holds, a bit for each
    coloured: int
    room: int
    shielded: int
    last_space: int
    bonus: float
    first: int  # the kind that was drawn first
    known: Word  # a bit for each of `after_pair`
    after_pair: Annotated[Array[float], KINDS * (KINDS + 1) // 2]
    if_stopped: Annotated[Array[float], MOST_SPACES]
    if_exploded: Annotated[Array[float], MOST_SPACES]


bot = quacks.strategy(
    "expectimax",
    "Stops or draws by the expected worth of the next three draws from its bag, with coins, rubies and droplets "
    "priced by round. In the last round it plays for the win rather than for points.",
    base=judgement.tuned(
        "base", "", coin=0.5, greed=1.75, droplet=2.25, ruby=0.44, effects=0.77, flask=12.0, whim=30.0
    ),
    memory=Search,
    doubt=Param(3.2, 0.1, 20.0, "by how many points it expects to misjudge a rival's final score"),
    daring=Param(0.88, -5.0, 5.0, "the spaces' worth that it adds to drawing on, before the last round"),
    hoard=Param(2.15, 0.0, 10.0, "how many times the cost of a refill a use of the flask must win back"),
)

Level = Callable[[Search, int, int, int], float]  # also of the position, the chips left and the kind just drawn


def stop_here(search: Search, position: int, chips: int, drawn: int) -> float:
    return search.if_stopped[position]


def draw_then(afterwards: Level) -> Level:
    """The expected worth of one more draw. Kernels do not recurse, so each depth is a function of its own."""

    def draw(search: Search, position: int, chips: int, drawn: int) -> float:
        total = 0.0
        for kind in members(search.whites):
            count, landing = search.bag[kind], min(position + kind + 1, search.last_space)
            if kind + 1 > search.room:
                total += count * (search.if_stopped if chips > search.shielded else search.if_exploded)[landing]
            elif count:
                search.bag[kind], search.room = count - 1, search.room - kind - 1
                total += count * afterwards(search, landing, chips - 1, kind)
                search.bag[kind], search.room = count, search.room + kind + 1
        for kind in members(search.coloured):
            count, landing = search.bag[kind], min(position + kind - WHITE_KINDS + 1, search.last_space)
            if search.room < 0:
                total += count * (search.if_stopped if chips > search.shielded else search.if_exploded)[landing]
            elif count:
                search.bag[kind] = count - 1
                total += count * (afterwards(search, landing, chips - 1, kind) + search.bonus)
                search.bag[kind] = count
        return total / chips

    return draw


def best_of(draw: Level) -> Level:
    def choose(search: Search, position: int, chips: int, drawn: int) -> float:
        if chips == 0 or position == search.last_space:
            return search.if_stopped[position]
        return max(search.if_stopped[position], draw(search, position, chips, drawn))

    return choose


draw_once = draw_then(stop_here)
one_more = best_of(draw_once)


def after_two(search: Search, position: int, chips: int, drawn: int) -> float:
    """In either order they leave the same pot and bag."""
    high = max(search.first, drawn)
    pair = high * (high + 1) // 2 + min(search.first, drawn)
    if not search.known >> pair & 1:
        search.known, search.after_pair[pair] = search.known | 1 << pair, one_more(search, position, chips, drawn)
    return search.after_pair[pair]


two_more = best_of(draw_then(after_two))


def after_one(search: Search, position: int, chips: int, drawn: int) -> float:
    search.first = drawn
    return two_more(search, position, chips, drawn)


draw_and_look_ahead = draw_then(after_one)


def expected_position(view: View, rival: Shown) -> float:
    if not rival.brewing or rival.exploded:
        return rival.position
    owned = rival.owned
    coloured = owned[Chip.ORANGE_1] + 6 * owned[Chip.ORANGE_6]
    coloured += owned[Chip.PURPLE_1] + owned[Chip.BLACK_1] + owned[Chip.LOCOWEED]
    for colour in range(Colour.GREEN, Colour.YELLOW + 1):
        coloured += owned[chip_of(colour, 1)] + 2 * owned[chip_of(colour, 2)] + 4 * owned[chip_of(colour, 4)]
    whites = 1 + owned[Chip.WHITE_1] + 2 * owned[Chip.WHITE_2] + 3 * owned[Chip.WHITE_3]
    room = max(view.table.white_limit - 0.7 - rival.white_total, 0)
    return min(rival.position + room * (1 + 0.8 * coloured / whites), view.rules.last_space)


def expected_total(view: View, rival: Shown, position: int) -> float:
    space = view.rules.track[position + 1]
    coins = space.coins // view.rules.coins_per_point
    payout = max(space.points, coins) if rival.exploded else space.points + coins
    return rival.score + payout + (rival.rubies + space.ruby) / view.rules.rubies_per_point


def weigh_endings(view: View, params: Any, search: Search, reach: int) -> None:
    """What ending on each space within reach is worth, with the bonus die and, at the last, the race to win."""
    me, furthest, best_total, unsettled = view.me, -1.0, 0.0, 0
    for seat in range(len(view.table.players)):
        if seat != view.seat:
            rival = view.table.players[seat]
            position = expected_position(view, rival)
            furthest = furthest if rival.exploded else max(furthest, position - rival.brewing)
            if view.rounds_left == 0:
                best_total = max(best_total, expected_total(view, rival, int(position)))
            unsettled += rival.brewing
    margin, doubt = me.score + me.rubies / view.rules.rubies_per_point - best_total, params.doubt * (1 + unsettled) / 2
    for landing in range(min(me.pot.position + reach, search.last_space), me.pot.position - 1, -1):
        rolls = min(max(0.5 + (landing + 0.5 - furthest) / (1 + 4 * unsettled), 0.0), 1.0) * view.table.rolls
        stopped, exploded = ending_worths(view, params, search, landing)
        stopped += rolls * search.outlook.roll
        if view.rounds_left == 0:
            stopped, exploded = win_worth(margin + stopped, doubt), win_worth(margin + exploded, doubt)
        search.if_stopped[landing], search.if_exploded[landing] = stopped, exploded
    search.bonus = search.outlook.effect if view.rounds_left else 0.0


def win_worth(margin: float, doubt: float) -> float:
    return margin / (doubt + abs(margin))


@bot.decides
def keep_drawing(view: View, params: Any, search: Search) -> bool:
    pot, bag = view.me.pot, view.me.bag
    if chance_to_explode(view.me) == 0:
        return True
    if pot.position == view.rules.last_space:
        return False  # the bowl pays too little for any risk
    appraise(view, params, search)
    clear(search.bag)
    kinds = highest = 0
    for chip in bag:
        kind = value_of(chip) - 1 + (0 if is_white(chip) else WHITE_KINDS)
        search.bag[kind] += 1
        kinds, highest = kinds | 1 << kind, max(highest, value_of(chip))
    search.whites, search.coloured = kinds & (1 << WHITE_KINDS) - 1, kinds >> WHITE_KINDS << WHITE_KINDS
    search.room, search.last_space = pot.limit - pot.white_total, view.rules.last_space
    search.shielded = len(bag) - max(pot.shield_until - pot.drawn, 0)  # draws from a fuller bag than this are
    weigh_endings(view, params, search, DRAWS * highest)
    daring = params.daring * search.outlook.space if view.rounds_left > 0 else 0.0
    stopping, search.known = search.if_stopped[pot.position], 0
    # A longer look can only raise the worth of drawing.
    return bool(
        draw_once(search, pot.position, len(bag), 0) + daring > stopping
        or draw_and_look_ahead(search, pot.position, len(bag), 0) + daring > stopping
    )


@bot.decides
def use_flask(view: View, params: Any, search: Search) -> bool:
    return flask_pays(view, params, search, params.hoard)
