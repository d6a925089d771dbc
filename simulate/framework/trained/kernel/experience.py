"""What a bot that is learning keeps of its choices, and what each of them turned out to be worth."""

from simulate.engine.payoffs import payoff
from simulate.engine.primitives import copy_bytes, kernel
from simulate.engine.state import EngineState
from simulate.engine.view import View
from simulate.framework.trained.kernel.following import list_features
from simulate.framework.trained.kernel.reading import count
from simulate.framework.trained.kernel.records import NO_PLACE, Inputs, Sample, Workspace

NEARLY_CERTAIN, ONE_KEPT_IN = 0.95, 4


@kernel
def keep(space: Workspace, inputs: Inputs, view: View, first_option: int, chosen: int, is_followed: bool) -> Sample:
    """Choices that were nearly certain teach little, so only a few of them are kept, and count for all."""
    kept, chance, position = space.experience, space.activations.chances[chosen], inputs.positions[view.seat]
    weight = 1 if chance < NEARLY_CERTAIN else ONE_KEPT_IN * (view.random_below(ONE_KEPT_IN) == 0)
    if kept.next_sample == kept.sample_limit or kept.next_feature + space.length + position.slots >= kept.tape_limit:
        return kept.spare
    sample = kept.samples.at[kept.next_sample]
    sample.start, sample.options, sample.chosen = kept.next_feature, len(view.options), chosen
    sample.chance, sample.weight, sample.advantage, sample.target = chance, float(weight), 0.0, 0.0
    sample.earlier, kept.latest[view.seat] = kept.latest[view.seat], kept.next_sample
    kept.next_sample += 1
    if weight:
        if is_followed:
            kept.next_feature = list_features(space.last_seen[view.seat], inputs, position, kept.tape, sample.start)
        sample.inputs = kept.next_feature - sample.start + first_option
        copy_bytes(kept.tape_address + 4 * kept.next_feature, space.tape_address, 4 * space.length)
        kept.next_feature += space.length
    return sample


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
