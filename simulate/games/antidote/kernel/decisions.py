"""Every decision, and what a bot does if it does not override it."""

from simulate.engine.game import Decision
from simulate.engine.meanings import CARDS, SEATS
from simulate.engine.primitives import kernel
from simulate.engine.state import Handler
from simulate.engine.tabletop import has
from simulate.framework.kernel.decisions import effect_decisions
from simulate.games.antidote.kernel.bot_helpers import (
    burden,
    cost_from,
    helps_now,
    is_friend,
    nearest_deck,
    nearest_to_winning,
    shortfall,
    towards,
    usual_goal,
    wanted_by,
)
from simulate.games.antidote.kernel.components import INGREDIENTS, MONSTER_DECKS, NO_CARD, NOWHERE, PRIZES, SPACES
from simulate.games.antidote.kernel.routes import FAR, chart_of, next_stop
from simulate.games.antidote.kernel.state import View
from simulate.games.antidote.kernel.vocabulary import Ask

NO, YES = Handler.LOWEST, Handler.HIGHEST
CASH_WORTH = 5.0


@kernel
def along_the_tour(view: View) -> int:
    return towards(view, usual_goal(view) if view.hand.destination == NOWHERE else view.hand.destination)


@kernel
def least_useful(view: View) -> int:
    best, least = NO_CARD, 1e9
    for card in view.options:
        if card != NO_CARD and view.rules.cards[card].worth < least:
            best, least = card, view.rules.cards[card].worth
    return best


@kernel
def if_it_helps(view: View) -> bool:
    return helps_now(view, view.subject, view.table.moment)


@kernel
def if_it_suits(view: View) -> bool:
    return (shortfall(view, view.table.pawns[view.subject]) > 0) == is_friend(view, view.subject)


@kernel
def nobody(view: View) -> int:
    return view.seat


@kernel
def best_prize(view: View) -> int:
    """An ingredient that it needs; or the best card; or the ingredient whose loss hurts most."""
    best, most = 0, -1e9
    for prize in view.options:
        if prize >= INGREDIENTS:
            worth = 10 * view.rules.cards[prize - INGREDIENTS].worth
        elif has(view.wanted, prize):
            worth = 1e6 + burden(view, view.me, prize)
        else:
            worth = 1.0 * burden(view, view.table.pawns[view.subject], prize)
        if worth > most:
            best, most = prize, worth
    return best


@kernel
def by_its_burden(view: View) -> int:
    sign = 1 if view.table.helps_target == is_friend(view, view.table.target) else -1
    best, most = 0, -FAR
    for ingredient in view.options:
        weight = sign * burden(view, view.table.pawns[view.table.target], ingredient)
        if weight > most:
            best, most = ingredient, weight
    return best


@kernel
def by_its_worth(view: View) -> int:
    sign = -1.0 if view.subject == view.seat else 1.0
    best, most = NO_CARD, -1e9
    for card in view.options:
        worth = sign * (view.rules.cards[card].worth if card != NO_CARD else CASH_WORTH)
        if worth > most:
            best, most = card, worth
    return best


@kernel
def by_what_is_left_to_go(view: View) -> int:
    sign = -1 if is_friend(view, view.table.target) else 1
    best, most = 0, -FAR
    for space in view.options:
        weight = sign * cost_from(view, view.table.pawns[view.table.target], space)
        if weight > most:
            best, most = space, weight
    return best


@kernel
def in_the_leaders_way(view: View) -> int:
    rival = view.table.pawns[max(nearest_to_winning(view), 0)]
    cost, goal = chart_of(view.rules, rival).cost, next_stop(view.rules, rival, wanted_by(view, rival))
    space = rival.space
    for _ in range(cost[goal][space]):
        if space in view.options:
            return space
        if space != goal:
            space = view.board.spaces[space].exits[chart_of(view.rules, rival).way[goal][space] - 1]
    best = FAR * FAR
    for space in view.options:
        best = min(best, cost[goal][space] * FAR + space)
    return best % FAR


@kernel
def on_its_way(view: View) -> int:
    return nearest_deck(view, view.options.bits[0])


@kernel
def if_unneeded(view: View) -> bool:
    return not has(view.wanted, view.subject)


@kernel
def one_each(view: View) -> bool:
    """If idle players may pass, one tour for all ingredients costs the team less than a trip each."""
    return view.me.errands == 0 or view.rules.idle_may_pass


def a_destination(seat: int, option: int) -> dict[str, str]:
    return {"place": f"hand.destinations.{option}"}


DECISIONS = (
    Decision(
        Ask.STEP,
        "Which way? Answer n for `view.here.exits[n - 1]`, or 0 to stop.",
        int,
        along_the_tour,
        "along the cheapest tour",
        is_learned=False,
    ),
    Decision(
        Ask.KEEP_FIGHTING, "Roll against `view.table.fight`, rather than retreat?", bool, YES, "yes", subject_is=CARDS
    ),
    Decision(
        Ask.PLAY_CARD,
        "Which card to play in the window `view.table.moment`, or 0 for none?",
        int,
        NO,
        "none",
        can_wait=True,
        options_are=CARDS,
    ),
    Decision(
        Ask.CASH_CARD,
        "Which Meddling card to cash in this window instead, or 0?",
        int,
        NO,
        "none",
        can_wait=True,
        is_learned=False,
    ),
    Decision(
        Ask.CASH_TO_LIVE,
        "A loss would reach 0: which Meddling card to cash, or 0?",
        int,
        least_useful,
        "the weakest",
        options_are=CARDS,
    ),
    Decision(
        Ask.USE_CARD,
        "Spend a use of `view.card`, whose trigger has come?",
        bool,
        if_it_helps,
        "if it helps now",
        subject_is=CARDS,
    ),
    Decision(
        Ask.ROLL_AGAIN,
        "Have the die of seat `view.subject` rolled again?",
        bool,
        if_it_suits,
        "its own if bad, a rival's if good",
        subject_is=SEATS,
    ),
    Decision(
        Ask.PICK_RIVAL,
        "Which seat is `view.card` aimed at?",
        int,
        nearest_to_winning,
        "the nearest to winning",
        options_are=SEATS,
        subject_is=CARDS,
    ),
    Decision(
        Ask.DUEL,
        "Which seat on this space to challenge? Its own means nobody.",
        int,
        nobody,
        "nobody",
        options_are=SEATS,
    ),
    Decision(Ask.LOOT_BODY, "Loot the body of seat `view.subject`?", bool, YES, "yes", subject_is=SEATS),
    Decision(
        Ask.PICK_PRIZE,
        "What to duel for, or take from a body? An ingredient, or 10 plus a card.",
        int,
        best_prize,
        "a needed ingredient, or else the best card",
        options_are=PRIZES,
        subject_is=SEATS,
    ),
    Decision(
        Ask.PICK_INGREDIENT,
        "Which ingredient does `view.card` add, give or take, for seat `view.table.target`?",
        int,
        by_its_burden,
        "the best for itself, the worst for a rival",
        subject_is=CARDS,
    ),
    Decision(
        Ask.PICK_CARD,
        "Which card does seat `view.subject` lose? 0 is a Meddling card at random.",
        int,
        by_its_worth,
        "a rival's best, its own worst",
        options_are=CARDS,
        subject_is=SEATS,
    ),
    Decision(
        Ask.PICK_SPACE,
        "To which space does `view.card` move seat `view.table.target`?",
        int,
        by_what_is_left_to_go,
        "the best for itself, the worst for a rival",
        options_are=SPACES,
        subject_is=CARDS,
    ),
    Decision(
        Ask.PLACE_DEBRIS,
        "On which space does the debris go?",
        int,
        in_the_leaders_way,
        "in the leader's way",
        options_are=SPACES,
        subject_is=CARDS,
    ),
    Decision(
        Ask.PICK_DECK, "Which deck to peek at?", int, on_its_way, "the next on its way", options_are=MONSTER_DECKS
    ),
    Decision(Ask.COLLECT_UNNEEDED, "Collect ingredient `view.subject`, to give away later?", bool, NO, "no"),
    Decision(
        Ask.GIVE, "Which ingredient to give to seat `view.subject`? 10 is none.", int, YES, "none", subject_is=SEATS
    ),
    Decision(Ask.DESTROY, "Destroy ingredient `view.subject`, just won?", bool, if_unneeded, "unless it needs it"),
    Decision(
        Ask.TAKE_ERRAND,
        "Undertake to fetch ingredient `view.subject` for the team?",
        bool,
        one_each,
        "one each; all of them, if idle players may pass",
    ),
    Decision(Ask.SIT_OUT, "With nothing to do for the team, pass this turn?", bool, YES, "yes"),
    *effect_decisions(Ask.PICK_EFFECT, Ask.TAKE_DISCARD),
    Decision(
        Ask.PICK_DESTINATION,
        "Which of `view.hand.destinations` to head for? Only a self-taught bot is asked, and its base advises it.",
        int,
        NO,
        "the next stop of the cheapest tour",
        is_for_bots=True,
        options_are=a_destination,
    ),
)
