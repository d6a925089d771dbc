"""Choosing a goal, and finding a way round debris and known monsters. The charts do for an ordinary board."""

from typing import Annotated, Any

from simulate.games.antidote import (
    MEAN_ROLL,
    MOST_SPACES,
    NO_CARD,
    NOWHERE,
    Array,
    Ground,
    Record,
    Short,
    Stack,
    Variant,
    View,
    clear,
    deck_price,
    distance,
    has,
    members,
    tour_cost,
    usual_goal,
)

UNREACHED = 30_000
WRONG_GATE = 1000


class Search(Record):
    route: Annotated[Stack[Short], MOST_SPACES]  # from the goal back to where it stands
    cost: Annotated[Array[Short], MOST_SPACES]  # plus one; 0 for a space not reached
    before: Annotated[Array[Short], MOST_SPACES]
    waiting: Annotated[Stack[Short], MOST_SPACES]


class Plan(Record):
    """A bot's memory."""

    facts: int  # what the plan rests on
    news: int
    goal: int
    is_restless: bool  # it thinks again each turn, since its goal may depend on where others are
    is_touring: bool  # its goal is the tour's next stop, rather than a detour
    _scratch: Search

    @property
    def route(self) -> Stack[int]:
        """Empty to follow the charts."""
        return self._scratch.route


def facts_of(view: View) -> int:
    me = view.me
    return view.wanted | me.hut_shut << 10 | me.has_boat << 11 | 1 << 12


def tick_off_step(view: View, plan: Plan) -> None:
    if len(plan.route) > 1 and plan.route[-2] == view.me.space:
        plan.route.pop()


def replan(view: View, params: Any, plan: Plan) -> None:
    if plan.facts == 0:  # a new game
        plan.route.clear()
    tick_off_step(view, plan)
    is_current = plan.facts == facts_of(view) and plan.news == view.table.news
    plan.facts, plan.news = facts_of(view), view.table.news
    detour = best_detour(view, params) if view.hand.destination == NOWHERE else picked_detour(view)
    plan.is_restless = params.chase_within + params.loot_detour > 0 or detour != NOWHERE or view.table.unique != 0
    is_on_route = len(plan.route) > 1 and plan.route[-1] == view.me.space
    if is_current and is_on_route and (detour == plan.goal or (detour == NOWHERE and plan.is_touring)):
        return
    plan.is_touring = detour == NOWHERE
    plan.goal = detour if detour != NOWHERE else usual_goal(view) if params.plans_ahead else nearest_goal(view)
    plan.route.clear()
    if is_chart_outdated(view, plan.goal):
        search(view, plan)
        if plan.is_touring and params.plans_ahead:
            reconsider_first_stop(view, plan)
        plan.route.append(plan.goal)
        while plan.route[-1] != view.me.space:
            plan.route.append(plan._scratch.before[plan.route[-1]])


def picked_detour(view: View) -> int:
    """Of the self-taught bot whose base it is."""
    return NOWHERE if view.hand.destination == usual_goal(view) else view.hand.destination


def fetchable(view: View) -> int:
    """Not the ingredient that must come last, nor one that another holds and the board lacks."""
    return view.wanted & ~view.table.taken & ~(1 << view.me.last_ingredient)


def nearest_goal(view: View) -> int:
    goal, least = usual_goal(view), UNREACHED
    for ingredient in members(fetchable(view)):
        if distance(view, view.me.space, view.board.sites[ingredient]) < least:
            goal = view.board.sites[ingredient]
            least = distance(view, view.me.space, goal)
    return goal


def best_detour(view: View, params: Any) -> int:
    """A body or a carrier with what it needs, or a corner with Loot, if that adds few enough steps to the tour."""
    me, table, wanted = view.me, view.table, view.wanted
    may_chase = params.chase_within > 0 and me.breaths > params.duel_above
    may_chase &= view.rules.variant not in (Variant.SWEET, Variant.COOPERATIVE)
    carriers = (1 << len(table.pawns)) - 1 & ~(1 << me.index) & ~(0 if may_chase else table.living)
    if not (wanted and (carriers or params.loot_detour)):
        return NOWHERE
    direct, best, goal = tour_cost(view.rules, me, me.space, wanted), 0, NOWHERE
    for index in members(carriers):
        other = table.pawns[index]
        prizes, away = (
            other.held & view.hand.recipe & wanted & ~(1 << me.last_ingredient),
            distance(view, me.space, other.space),
        )
        if prizes and other.alive and away <= params.chase_within and not has(table.barred, index):
            return other.space
        for prize in members(0 if other.alive else prizes):
            saved = direct - away - tour_cost(view.rules, me, other.space, wanted ^ 1 << prize)
            best, goal = (saved, other.space) if saved > best else (best, goal)
    for corner in range(len(table.corners) if params.loot_detour else 0):
        space = view.board.corners[corner]
        if table.corners[corner] != NO_CARD:
            extra = distance(view, me.space, space) + tour_cost(view.rules, me, space, wanted) - direct
            is_next = distance(view, me.space, space) <= distance(view, me.space, usual_goal(view)) + params.loot_detour
            if params.loot_detour + 1 - extra > best and is_next:
                best, goal = params.loot_detour + 1 - extra, space
    return goal


def is_chart_outdated(view: View, goal: int) -> bool:
    """Whether something on the charted way is dearer than the chart knows, or something beside it is cheaper."""
    table, board = view.table, view.board
    if view.me.hut_shut and table.monsters_left == 0:
        return True
    if table.debris != NOWHERE and extra_via(view, table.debris, goal) == 0 and wait_for_debris(view) > 0:
        return True
    for deck in members(table.unusual_decks | view.hand.peeked_decks):
        red, change = board.reds[deck], deck_price(view, deck) - board.deck_cost
        extra = extra_across(view, red, goal)
        if extra <= 0 < change or 0 < extra < -change:
            return True
    return False


def extra_across(view: View, red: int, goal: int) -> int:
    """By the chart, of a way that crosses this deck in either direction."""
    start, other = view.me.space, view.board.spaces[red].across
    there, back = (
        distance(view, start, red) + distance(view, other, goal),
        distance(view, start, other) + distance(view, red, goal),
    )
    return min(there, back) + 1 - distance(view, start, goal)


def extra_via(view: View, space: int, goal: int) -> int:
    start = view.me.space
    return distance(view, start, space) + distance(view, space, goal) - distance(view, start, goal)


def search(view: View, plan: Plan) -> None:
    """The cost of the goal and of every nearer space, with things as they are now (Dijkstra's method)."""
    spaces, cost, waiting = view.board.spaces, plan._scratch.cost, plan._scratch.waiting
    clear(cost)
    cost[view.me.space] = 1
    waiting.clear()
    waiting.append(view.me.space)
    while waiting:
        nearest = UNREACHED << 10
        for place in range(len(waiting)):
            nearest = min(nearest, cost[waiting.items[place]] << 10 | place)
        start = waiting.pluck(nearest & 1023)
        if start == plan.goal:
            return
        here = spaces.items[start]
        for option in members(here.by_boat if view.me.has_boat else here.on_foot):
            end = here.exits.items[option - 1]
            total = cost[start] + 1
            if spaces.items[end].kind != Ground.PATH or end == view.table.debris:
                total += toll(view, start, end)
            if cost[end] == 0:
                waiting.append(end)
            if cost[end] == 0 or total < cost[end]:
                cost[end], plan._scratch.before[end] = total, start


def wait_for_debris(view: View) -> int:
    """The steps that waiting for it to go would cost, after the walk there."""
    return max(int(MEAN_ROLL * view.table.debris_turns) + 1 - distance(view, view.me.space, view.table.debris), 0)


def toll(view: View, start: int, end: int) -> int:
    me, there = view.me, view.board.spaces[end]
    if end == view.table.debris:
        return wait_for_debris(view)
    if there.kind == Ground.RED and (start != there.across or (start == me.space and not me.has_pass)):
        return deck_price(view, there.number)
    is_coming_back = end == me.left_by and not view.board.spaces[start].in_town
    return WRONG_GATE if is_coming_back and me.hut_shut and view.table.monsters_left == 0 else 0


def reconsider_first_stop(view: View, plan: Plan) -> None:
    least, reach = 2 * UNREACHED, plan._scratch.cost[plan.goal]
    for ingredient in members(fetchable(view)):
        site = view.board.sites[ingredient]
        total = plan._scratch.cost[site] + tour_cost(
            view.rules, view.me, site, view.wanted & ~view.table.taken ^ 1 << ingredient
        )
        if total < least and 0 < plan._scratch.cost[site] <= reach:
            plan.goal, least = site, total
