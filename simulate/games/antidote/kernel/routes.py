"""Cheapest routes and tours, looked up in the board's charts."""

from simulate.engine.primitives import bit_count, inlined, kernel, members, rarely
from simulate.games.antidote.kernel.components import AT_THE_HUT, NOWHERE, Board, Chart, Rules
from simulate.games.antidote.kernel.state import Game, Pawn

STOP_BITS = 4
FAR = 1 << 20


@inlined
def chart_of(rules: Rules, pawn: Pawn) -> Chart:
    return rules.board.charts[pawn.has_boat]


@inlined
def end_of_tour(pawn: Pawn, wanted: int) -> int:
    return pawn.last_ingredient if wanted >> pawn.last_ingredient & 1 else AT_THE_HUT


@inlined
def plan_tour(board: Board, chart: Chart, space: int, wanted: int, end: int) -> int:
    """The cost of the cheapest tour, shifted up by STOP_BITS, and below it the first stop."""
    stops = wanted & ~(1 << end)
    best = chart.cost[board.sites[end]][space] << STOP_BITS | end if stops == 0 else FAR
    for stop in members(stops):
        cost = chart.cost[board.sites[stop]][space] + chart.tours[end][stops ^ 1 << stop][stop]
        best = min(best, cost << STOP_BITS | stop)
    return best


@kernel
def tour_cost(rules: Rules, pawn: Pawn, space: int, wanted: int) -> int:
    """From this space, through the wanted ingredients, to where the pawn would win."""
    board, chart, end = rules.board, chart_of(rules, pawn), end_of_tour(pawn, wanted)
    way_home = chart.cost[board.hut][board.sites[end]] if rules.needs_hut else 0
    return (plan_tour(board, chart, space, wanted, end) >> STOP_BITS) + way_home


@kernel
def next_stop(rules: Rules, pawn: Pawn, wanted: int) -> int:
    """The first space of that tour, from where the pawn stands."""
    planned = plan_tour(rules.board, chart_of(rules, pawn), pawn.space, wanted, end_of_tour(pawn, wanted))
    return rules.board.sites[planned & (1 << STOP_BITS) - 1]


@rarely
def plan_quest(rules: Rules, pawn: Pawn) -> None:
    """Its `to_go`, as anybody can work it out: a face-down ingredient counts as an average leg."""
    board, chart, wanted = rules.board, chart_of(rules, pawn), pawn.recipe & ~pawn.held
    end = end_of_tour(pawn, wanted)
    planned = plan_tour(board, chart, pawn.space, wanted, end)
    unknown = pawn.recipe_size - bit_count(pawn.recipe)
    way_home = chart.cost[board.hut][board.sites[end]] if rules.needs_hut else 0
    pawn.to_go = (planned >> STOP_BITS) + way_home + unknown * board.mean_leg
    pawn.next_stop = board.sites[planned & (1 << STOP_BITS) - 1]
    pawn.beyond = pawn.to_go - chart.cost[pawn.next_stop][pawn.space]


@rarely
def now_to_go(rules: Rules, pawn: Pawn) -> int:
    """For cards, which must see what has changed since `to_go` was worked out."""
    unknown = pawn.recipe_size - bit_count(pawn.recipe)
    return tour_cost(rules, pawn, pawn.space, pawn.recipe & ~pawn.held) + unknown * rules.board.mean_leg


@inlined
def follow_quest(rules: Rules, pawn: Pawn) -> None:
    """After a move. If every step was along its tour, the tour is still the best."""
    to_go = chart_of(rules, pawn).cost[pawn.next_stop][pawn.space] + pawn.beyond
    if to_go <= pawn.to_go - pawn.steps_taken:
        pawn.to_go = to_go
    else:
        plan_quest(rules, pawn)


@inlined
def disturb(game: Game, pawn: Pawn) -> None:
    """Its quest has changed: plan it afresh, and ask its bot the way again."""
    game.disturbed |= 1 << pawn.index
    game.orders[pawn.index].heading = NOWHERE


@kernel
def spread_news(game: Game) -> None:
    game.table.news += 1
    for orders in game.orders:
        orders.heading = NOWHERE
