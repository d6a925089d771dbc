"""What a bot that is learning keeps of its choices, and what each of them turned out to be worth."""

from simulate.engine.payoffs import payoff
from simulate.engine.primitives import copy_bytes, kernel
from simulate.engine.state import EngineState
from simulate.engine.view import View
from simulate.framework.trained.kernel.reading import count
from simulate.framework.trained.kernel.records import NO_PLACE, Workspace

NEARLY_CERTAIN, ONE_KEPT_IN = 0.95, 4


@kernel
def keep(
    space: Workspace, view: View, inputs: int, chosen: int, advised: int, odds: float, value: float, is_forced: bool
) -> None:
    """Choices that were nearly certain teach little, so only a few of them are kept, and count for all."""
    kept, chance = space.experience, space.activations.chances[chosen]
    weight = 1 if chance < NEARLY_CERTAIN else ONE_KEPT_IN * (view.random_below(ONE_KEPT_IN) == 0)
    if kept.next_sample == kept.sample_limit or kept.next_feature + space.length > kept.tape_limit:
        return
    sample = kept.samples.at[kept.next_sample]
    sample.start, sample.inputs, sample.options = kept.next_feature, inputs, len(view.options)
    sample.chosen, sample.advised, sample.earlier = chosen, advised, kept.latest[view.seat]
    sample.odds, sample.chance, sample.value, sample.weight = odds, chance, value, float(weight)
    sample.advantage, sample.target, sample.is_forced = 0.0, 0.0, is_forced
    kept.latest[view.seat], kept.next_sample = kept.next_sample, kept.next_sample + 1
    if weight:
        copy_bytes(kept.tape_address + 4 * kept.next_feature, space.tape_address, 4 * space.length)
        kept.next_feature += space.length


@kernel
def end_game(engine: EngineState, space: Workspace) -> None:
    """Generalised advantage estimation, from each seat's last choice back to its first."""
    kept = space.experience
    kept.turns += engine.turn
    for seat in range(len(engine.seat_states)):
        earned, place = payoff(engine, space.scoring, seat), kept.latest[seat]
        count(kept.payoffs, earned)
        later = target = (earned - kept.usual_payoff) / kept.payoff_spread
        while place != NO_PLACE:
            sample = kept.samples.at[place]
            sample.advantage, sample.target = later - sample.value, target
            later = sample.value + kept.advantage_decay * (later - sample.value)
            target = sample.value + kept.target_decay * (target - sample.value)
            place = sample.earlier
