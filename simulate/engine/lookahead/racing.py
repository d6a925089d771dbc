"""The `lookahead` bot, which is the same in every game: it races the options by paired rollouts.

Taking the best mean of a few rollouts loses to the base bot, since it mostly picks noise. So an option must beat the
base bot's choice by `evidence` standard errors.
"""

import math

from simulate.engine.choices import is_routine
from simulate.engine.game import RuleSet
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build, Unit
from simulate.engine.lookahead.rollouts import (
    KINDS_OF_SUBJECT,
    MOST_ANSWERS,
    MOST_CANDIDATES,
    Candidate,
    RolloutState,
    answer_in_rollout,
    note_turn_start,
    roll_out,
)
from simulate.engine.params import Param
from simulate.engine.primitives import kernel
from simulate.engine.state import EngineState
from simulate.engine.streams import derive, mix

NAME = "lookahead"
ABOUT = (
    "Tries each option by playing the game out, with all that it cannot see dealt afresh, and leaves its base bot's "
    "choice only on real evidence. It takes that bot's parameters too."
)
FEWEST_ROUNDS, ROUNDS_BETWEEN_CUTS, ROUNDS_OF_NO_EFFECT = 6, 2, 12
DOUBT = 1.3  # standard errors by which an option must trail to be dropped
HEADROOM = 0.7  # by which an option worth finding is expected to exceed the evidence
SURE = 2.0  # further standard errors, to stop before the budget is spent
NARROWED_BY = 0.6  # of the budget: by then one challenger is left
ALWAYS_LOOKED_INTO, LONGEST_WAIT = 6, 7
PRIOR_SCATTER = 0.05  # keeps a few rollouts that happen to agree from looking certain


def own_params(rules: RuleSet | type[RuleSet] = RuleSet) -> dict[str, Param]:
    return {
        "rollouts": Param(rules.usual_rollouts, 0, 1_000_000, "the most games that it plays out for one choice"),
        "evidence": Param(
            rules.usual_evidence, 0.0, 10.0, "the standard errors by which an option must beat the base's"
        ),
    }


@kernel
def error_of(candidate: Candidate, rounds: int) -> float:
    scatter = max(candidate.squares - candidate.total * candidate.total / rounds, 0.0) + PRIOR_SCATTER
    return math.sqrt(scatter / max(rounds - 1, 1) / rounds)


@kernel
def enter_candidates(rollout: RolloutState, engine: EngineState, usual: int, most: int, key: int) -> None:
    """All other options, or as many as the budget allows, spread evenly from a random one."""
    options, candidates = engine.seat_states[rollout.seat].seat_view.options, rollout.candidates
    others = len(options) - 1
    wanted, credit = min(others, most), (key >> 1 & (1 << 30) - 1) % others
    candidates.clear()
    for option in options:
        if option != usual:
            credit += wanted
            if credit >= others:
                credit -= others
                candidate = candidates.add()
                candidate.option, candidate.total, candidate.squares = option, 0.0, 0.0


@kernel
def extreme(rollout: RolloutState, sign: float) -> int:
    found = 0
    for place in range(len(rollout.candidates)):
        if sign * rollout.candidates[place].total > sign * rollout.candidates[found].total:
            found = place
    return found


@kernel
def cut(rollout: RolloutState, rounds: int, most: int, pace: float) -> None:
    """Drop those that make no difference, that trail the best, or that fall behind the `pace`: the standard errors
    by which an option that will end up convincing should lead by now."""
    candidates = rollout.candidates
    bar = max(candidates[extreme(rollout, 1.0)].total / rounds / 2, 0.0)
    for place in range(len(candidates) - 1, -1, -1):
        candidate = candidates[place]
        is_idle = candidate.squares == 0 and rounds >= ROUNDS_OF_NO_EFFECT
        error = error_of(candidate, rounds)
        if is_idle or candidate.total / rounds + DOUBT * error < max(bar, pace * error):
            candidates.delete(place)
    while len(candidates) > most:
        candidates.delete(extreme(rollout, -1.0))


@kernel
def race(rollout: RolloutState, engine: EngineState, usual: int) -> int:
    seat_state, candidates = engine.seat_states[rollout.seat], rollout.candidates
    budget, evidence = seat_state.player.rollouts, seat_state.player.evidence
    # From the bot's own coin, which it leaves as it is: the game's coming luck has no part in this.
    key = derive(mix(seat_state.coin.state), len(rollout.answers))
    enter_candidates(rollout, engine, usual, max(min(budget // (2 * FEWEST_ROUNDS) - 1, MOST_CANDIDATES), 1), key)
    entered, rounds, spent = len(candidates), 0, 0
    while candidates and spent + len(candidates) < budget:
        usual_worth = roll_out(rollout, usual, derive(key, rounds))
        for candidate in candidates:
            gain = roll_out(rollout, candidate.option, derive(key, rounds)) - usual_worth
            candidate.total += gain
            candidate.squares += gain * gain
        rounds, spent = rounds + 1, spent + 1 + len(candidates)
        if rounds >= FEWEST_ROUNDS and rounds % ROUNDS_BETWEEN_CUTS == 0:
            most = 1 + int(entered * max(1 - spent / (NARROWED_BY * budget), 0.0))
            cut(rollout, rounds, most, (evidence + HEADROOM) * math.sqrt(spent / budget))
            if len(candidates) == 1 and candidates[0].total / rounds > (evidence + SURE) * error_of(
                candidates[0], rounds
            ):
                break
    if not candidates or rounds < FEWEST_ROUNDS:
        return usual
    best = candidates[extreme(rollout, 1.0)]
    return best.option if best.total / rounds > evidence * error_of(best, rounds) else usual


@kernel
def lets_wait(rollout: RolloutState, engine: EngineState, usual: int) -> bool:
    """The oftener the base bot has declined a choice that can wait, the more seldom it is looked into."""
    view = engine.seat_states[rollout.seat].seat_view
    if usual != view.options[0] or not rollout.can_wait >> view.decision & 1:
        return False
    declined = rollout.declined[rollout.seat][view.decision]
    declined[view.subject % KINDS_OF_SUBJECT] += 1
    times = declined[view.subject % KINDS_OF_SUBJECT]
    return times % min(1 + times // ALWAYS_LOOKED_INTO, LONGEST_WAIT) != 0


@kernel
def reconsider(engine: EngineState, rollout: RolloutState, seat: int, usual: int) -> int:
    if engine.is_rollout:
        return answer_in_rollout(rollout, seat)
    if len(rollout.answers) == MOST_ANSWERS:
        return usual
    rollout.seat = seat
    answer = usual if is_routine(engine, seat) or lets_wait(rollout, engine, usual) else race(rollout, engine, usual)
    rollout.answers.append(answer)
    return answer


def load_lookahead(build: Build) -> Unit:
    """Its addresses are those of the hooks before a turn and after a choice."""
    rollout = Pointer(RolloutState, True)
    exports = [
        Export(note_turn_start, (int, rollout), 2, None),
        Export(reconsider, (Pointer(EngineState, True), rollout, int, int), 4, int),
    ]
    return build.unit("the lookahead bot", exports, "")
