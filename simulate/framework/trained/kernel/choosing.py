"""A self-taught bot at the table: the hooks before a game and after its base's choice."""

from simulate.engine.choices import applies, is_routine
from simulate.engine.jit.read_only import protect
from simulate.engine.lookahead.snapshots import copy_spans
from simulate.engine.primitives import clear, kernel, shift_down
from simulate.engine.state import OWN_SEAT, EngineState, Notes
from simulate.engine.streams import UNIT, derive, mix
from simulate.engine.tabletop import has
from simulate.engine.view import View
from simulate.framework.trained.kernel.experience import keep
from simulate.framework.trained.kernel.following import follow
from simulate.framework.trained.kernel.network import evaluate, weigh
from simulate.framework.trained.kernel.reading import read_choice
from simulate.framework.trained.kernel.records import (
    NO_FEATURE,
    NO_PLACE,
    Activations,
    Inputs,
    Network,
    Policy,
    Workspace,
)

MEMBER, WILD, OPENING, TASTES = range(4)  # what a seat's key decides for a whole game
LONGEST_TURN = 2000  # choices, after which it picks at random: it may be going round in a circle
TASTE = 7.0
CLOSE = 1e-3  # between chances; rounding errors stay under a tenth of it
WORK_OF_A_CHOICE = 100  # for the layers and the lines, counted as so many rows
SURVEY_WHIMS = (0.05, 0.4)  # how often a seat leaves its base's advice


@kernel
def start_game(engine: EngineState, space: Workspace) -> None:
    """A kernel may leave what the last game wrote in fields that it does not need yet, and this bot reads them all."""
    copy_spans(space.spans, space.game, space.fresh_game)
    for seat in range(len(engine.seat_states)):
        clear(engine.seat_states[seat].memory.notes)
        space.experience.latest[seat], space.last_seen[seat].is_of_this_game = NO_PLACE, False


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
def draw(found: Activations, options: int, least: float, luck: float) -> tuple[int, bool]:
    """Also whether chances that were rounded another way might give another option."""
    whole, chosen, is_close = 0.0, 0, False
    for place in range(options):
        whole += found.chances[place] * (found.chances[place] >= least)
    left = luck * whole
    for place in range(options):
        is_kept = found.chances[place] >= least
        chosen = place if is_kept & (left >= 0) else chosen
        left -= found.chances[place] * is_kept
        is_close |= (abs(left) < CLOSE) | (abs(found.chances[place] - least) < CLOSE * least)
    return chosen, is_close


@kernel
def survey(space: Workspace, inputs: Inputs, view: View, notes: Notes, key: int, advice: int) -> int:
    read_choice(space, inputs, view, notes, advice, True)
    space.asked[view.decision] += 1
    whim = SURVEY_WHIMS[int(fraction(key, WILD) * len(SURVEY_WHIMS))]
    has_advice = inputs.questions[view.seat][view.decision].odds
    return advice if has_advice and view.random() >= whim else view.random_option()


@kernel
def think(space: Workspace, policy: Policy, view: View, notes: Notes, key: int, advice: int, forced: int) -> int:
    """A `forced` answer is learned by imitation, so that the bot still gives it once it is set free."""
    question, found = policy.inputs.questions[view.seat][view.decision], space.activations
    network, options, advised, luck = member_for(policy, key), len(view.options), NO_PLACE, view.random()
    for place, option in enumerate(view.options):
        advised = place if option == advice and question.odds else advised
    is_wild = question.is_of_taste and fraction(key, WILD) < policy.wild_share
    is_wild = is_wild and notes.choices < (1.0 if policy.opening else fraction(key, OPENING)) * policy.longest_opening
    is_followed = policy.inputs.positions[view.seat].slots > 0
    if is_followed:
        follow(space, policy.inputs, network.rows, view.seat)
    while True:
        inputs = read_choice(space, policy.inputs, view, notes, advice, not is_followed)
        rest = protect(space.last_seen[view.seat].sum) if is_followed else network.rows.at[NO_FEATURE]
        value = evaluate(found, network.rows, space.tape, 0, inputs, options, rest)
        space.work += space.length + WORK_OF_A_CHOICE
        if is_wild:
            add_tastes(found, view, policy.opening or derive(key, TASTES))
        chosen, is_close = draw(found, options, network.cutoff * weigh(found, options, advised, question.odds), luck)
        if not (is_followed and is_close):
            break
        is_followed = False  # an updated sum has rounding errors from earlier positions, which must decide nothing
    if forced != NO_PLACE:
        for place, option in enumerate(view.options):
            chosen = place if option == forced else chosen
    if policy.is_learning and not is_wild:
        sample = keep(space, policy.inputs, view, inputs, chosen, is_followed)
        sample.advised, sample.odds, sample.value, sample.is_forced = advised, question.odds, value, forced != NO_PLACE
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
        key = derive(mix(engine.game_key), seat)
        if space.is_surveying:
            answer = survey(space, policy.inputs, view, notes, key, advice)
        else:
            answer = think(space, policy, view, notes, key, advice, answer)
    notes.choices, notes.choices_in_turn = notes.choices + 1, notes.choices_in_turn + 1
    notes.turn, notes.decision, notes.answer = engine.turn, view.decision, answer
    return answer
