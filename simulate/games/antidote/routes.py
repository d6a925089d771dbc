"""Cheapest routes and tours, looked up in the board's charts."""

from simulate.engine.primitives import bit_count, inlined, kernel, members
from simulate.games.antidote.components import AT_THE_HUT, Board, Chart, Rules
from simulate.games.antidote.state import Pawn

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
    way_home = rules.needs_hut * chart.cost[board.hut][board.sites[end]]
    return (plan_tour(board, chart, space, wanted, end) >> STOP_BITS) + way_home


@kernel
def next_stop(rules: Rules, pawn: Pawn, wanted: int) -> int:
    """The first space of that tour, from where the pawn stands."""
    planned = plan_tour(rules.board, chart_of(rules, pawn), pawn.space, wanted, end_of_tour(pawn, wanted))
    return rules.board.sites[planned & (1 << STOP_BITS) - 1]


@kernel
def cost_to_win(rules: Rules, pawn: Pawn) -> int:
    """As anybody can work it out: a face-down ingredient counts as an average leg."""
    unknown = pawn.recipe_size - bit_count(pawn.recipe)
    known = tour_cost(rules, pawn, pawn.space, pawn.recipe & ~pawn.held)
    return known + unknown * rules.board.mean_leg + pawn.hut_shut * rules.board.deck_cost
