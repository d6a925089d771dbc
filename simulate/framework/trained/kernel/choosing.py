"""A self-taught bot at the table: the hooks before a game and after its base's choice."""

from simulate.engine.choices import applies, is_routine
from simulate.engine.lookahead.snapshots import copy_spans
from simulate.engine.primitives import clear, kernel, shift_down
from simulate.engine.state import OWN_SEAT, EngineState, Notes
from simulate.engine.streams import UNIT, derive, mix
from simulate.engine.tabletop import has
from simulate.engine.view import View
from simulate.framework.trained.kernel.experience import keep
from simulate.framework.trained.kernel.network import evaluate, weigh
from simulate.framework.trained.kernel.reading import read_choice
from simulate.framework.trained.kernel.records import (
    LAYER_ROWS,
    LAYERS,
    NO_FEATURE,
    NO_PLACE,
    Activations,
    Network,
    Policy,
    Workspace,
)

MEMBER, WILD, OPENING, TASTES = range(4)  # what a seat's key decides for a whole game
LONGEST_TURN = 2000  # choices, after which it picks at random: it may be going round in a circle
TASTE = 7.0
SURVEY_WHIMS = (0.05, 0.4)  # how often a seat leaves its base's advice


@kernel
def start_game(engine: EngineState, space: Workspace) -> None:
    """A kernel may leave what the last game wrote in fields that it does not need yet, and this bot reads them all."""
    copy_spans(space.spans, space.game, space.fresh_game)
    for seat in range(len(engine.seat_states)):
        clear(engine.seat_states[seat].memory.notes)
        space.experience.latest[seat] = NO_PLACE


@kernel
def fraction(key: int, number: int) -> float:
    return shift_down(derive(key, number), 11) * UNIT


@kernel
def member_for(policy: Policy, key: int) -> Network:
    left = fraction(key, MEMBER)
    for network in policy.networks:
        left -= network.share
        if left < 0:
            return network
    return policy.networks[-1]


@kernel
def favourite(policy: Policy, view: View, notes: Notes) -> int:
    for place in range(len(policy.favourites)):
        rule = policy.favourites[place]
        option = view.seat if rule.option == OWN_SEAT else rule.option
        if applies(rule, view) and option in view.options and not has(notes.favourites_taken, place):
            notes.favourites_taken |= 1 << place
            return option
    return NO_PLACE


@kernel
def add_tastes(found: Activations, view: View, key: int) -> None:
    """A few options are liked far better than the rest."""
    for place, option in enumerate(view.options):
        liking = fraction(derive(key, view.decision), option)
        found.scores[place] = found.scores[place] / 2 + TASTE * liking * liking * liking * liking


@kernel
def draw(found: Activations, view: View, options: int, least: float) -> int:
    whole, last = 0.0, 0
    for place in range(options):
        whole += found.chances[place] * (found.chances[place] >= least)
    left = view.random() * whole
    for place in range(options):
        if found.chances[place] >= least:
            left, last = left - found.chances[place], place
            if left < 0:
                break
    return last


@kernel
def think(space: Workspace, policy: Policy, view: View, notes: Notes, key: int, advice: int, forced: int) -> int:
    """A `forced` answer is learned by imitation, so that the bot still gives it once it is set free."""
    question, found = policy.inputs.questions[view.seat][view.decision], space.activations
    inputs, options, advised = read_choice(space, policy.inputs, view, notes, advice), len(view.options), NO_PLACE
    if space.is_surveying:
        space.asked[view.decision] += 1
        whim = SURVEY_WHIMS[int(fraction(key, WILD) * len(SURVEY_WHIMS))]
        return advice if question.odds and view.random() >= whim else view.random_option()
    for place, option in enumerate(view.options):
        advised = place if option == advice and question.odds else advised
    network = member_for(policy, key)
    value = evaluate(found, network.rows, space.tape, 0, inputs, options)
    space.work += space.length + LAYERS * LAYER_ROWS
    is_wild = question.is_of_taste and fraction(key, WILD) < policy.wild_share
    is_wild = is_wild and notes.choices < (1.0 if policy.opening else fraction(key, OPENING)) * policy.longest_opening
    if is_wild:
        add_tastes(found, view, policy.opening or derive(key, TASTES))
    highest = weigh(found, options, advised, question.odds)
    chosen = draw(found, view, options, network.cutoff * highest)
    if forced != NO_PLACE:
        for place, option in enumerate(view.options):
            chosen = place if option == forced else chosen
    if policy.is_learning and not is_wild:
        keep(space, view, inputs, chosen, advised, question.odds, value, forced != NO_PLACE)
    return view.options[chosen]


@kernel
def choose(engine: EngineState, space: Workspace, policy: Policy, seat: int, advice: int) -> int:
    view, notes = engine.seat_states[seat].seat_view, engine.seat_states[seat].memory.notes
    answer = favourite(policy, view, notes)
    if policy.inputs.questions[seat][view.decision].feature == NO_FEATURE or is_routine(engine, seat):
        return advice if answer == NO_PLACE else answer
    notes.choices_in_turn *= notes.turn == engine.turn
    if notes.choices_in_turn > LONGEST_TURN:
        answer = view.random_option()
    elif answer == NO_PLACE or policy.is_learning:
        answer = think(space, policy, view, notes, derive(mix(engine.game_key), seat), advice, answer)
    notes.choices, notes.choices_in_turn = notes.choices + 1, notes.choices_in_turn + 1
    notes.turn, notes.decision, notes.answer = engine.turn, view.decision, answer
    return answer
