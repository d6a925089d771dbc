"""A typical coming round as a bot imagines it, against which each book says what its effect is worth."""

from typing import Annotated

from simulate.engine.primitives import members
from simulate.engine.records import Array, Record, Stack
from simulate.games.quacks.kernel.chips import CHIP_LIMIT, COLOURS, GRADED, Colour, chip_of, colour_of, value_of
from simulate.games.quacks.kernel.components import Reward

EARLIER = 0.6  # above a half, since a chip that is drawn at all is likelier to be in a long pot

# What an appraisal reads of a bag besides its own colour and the whites: a bit for each colour, and one for the totals.
OWN, ORANGES, TOTALS = 0, 1 << Colour.ORANGE, 1 << COLOURS
WHOLE_OUTLOOK = 2 * TOTALS - 1  # `effect` too


class Outlook(Record):
    """Worths are in victory points. The bot fills it in; a book's appraisal only reads it."""

    space: float  # one more space in the pot
    coin: float
    ruby: float
    droplet: float
    roll: float
    flask: float  # a refill; nothing if it is full
    penny: float
    essence: float  # one more space on the essence track
    spent_essence: float
    effect: float  # what effects add, on average, to a coloured chip drawn
    explosion: float  # what one costs
    chip_worth: Annotated[Array[float], CHIP_LIMIT]  # of gaining it for the rest of the game

    presence: float  # the chance that a given chip gets into the pot
    ruby_share: float  # of the spaces
    start: float  # the space that brewing starts from
    points_per_space: float
    coins_per_space: float  # printed on the track, as far as this pot gets
    rounds: int  # that a chip gained now will be in the bag for
    players: int
    rats: float
    rubies: int
    left_blacks: int  # owned by the neighbours
    right_blacks: int
    white_limit: int

    owned: Annotated[Array[int], CHIP_LIMIT]
    count: Annotated[Array[int], Colour]
    value: Annotated[Array[int], Colour]  # summed
    chips: int
    total_value: int

    def add(self, chip: int, count: int) -> None:
        self.owned[chip] += count
        self.count[colour_of(chip)] += count
        self.value[colour_of(chip)] += count * value_of(chip)
        self.chips += count
        self.total_value += count * value_of(chip)

    def drawn(self, colour: int) -> float:
        """How many chips of a colour the pot is expected to hold."""
        return self.presence * self.count[colour]

    def drawn_value(self, colour: int) -> float:
        return self.presence * self.value[colour]

    def at_least(self, colour: int, wanted: int) -> float:
        """The chance that the pot ends up with that many."""
        return binomial_tail(self.count[colour], self.presence, wanted)

    def at_least_before(self, colour: int, wanted: int) -> float:
        """The chance that as many are in the pot already when some other chip is drawn."""
        return binomial_tail(self.count[colour], EARLIER * self.presence, wanted)

    def after_a_white(self, colour: int) -> float:
        """How many chips of a colour are expected directly after a white. None follows the last white."""
        return self.drawn(colour) * self.white_share * 0.85

    def mean_value(self, colour: int) -> float:
        return self.value[colour] / max(self.count[colour], 1)

    @property
    def mean_chip(self) -> float:
        return self.total_value / max(self.chips, 1)

    @property
    def mean_coloured(self) -> float:
        return (self.total_value - self.value[Colour.WHITE]) / max(self.chips - self.count[Colour.WHITE], 1)

    @property
    def colours_drawn(self) -> float:
        """How many different ones the pot is expected to hold, white aside."""
        total = 0.0
        for colour in range(Colour.ORANGE, COLOURS):
            total += self.at_least(colour, 1)
        return total

    @property
    def white_share(self) -> float:
        return self.count[Colour.WHITE] / max(self.chips, 1)

    @property
    def last_two(self) -> float:
        """The chance that a coloured chip in the pot is among the last two. The very last is nearly always white."""
        return min(1.0, 1.1 / max(self.presence * self.chips - 1, 1.0))

    @property
    def midway(self) -> float:
        """The space that an average chip lies on."""
        return self.start + self.presence * self.total_value / 2

    @property
    def relief(self) -> float:
        """The worth of one more point of room for whites: the spaces that chips drawn in that room will cover."""
        return self.space * self.total_value / max(self.value[Colour.WHITE], 1)

    def best_chip(self, chips: int) -> float:
        best = 0.0
        for chip in members(chips):
            best = max(best, self.chip_worth[chip])
        return best

    def best_upgrade(self, old_value: int, new_value: int) -> float:
        """The worth of trading up a chip of the pot, allowing for there being none."""
        best, candidates = 0.0, 0
        for colour in GRADED:
            old, new = chip_of(colour, old_value), chip_of(colour, new_value)
            if self.owned[old]:
                best, candidates = max(best, self.chip_worth[new] - self.chip_worth[old]), candidates + self.owned[old]
        return best * binomial_tail(candidates, self.presence, 1)

    def best_of(self, rewards: Stack[Reward]) -> float:
        best = 0.0
        for reward in rewards:
            best = max(best, self.worth(reward))
        return best

    def worth(self, reward: Reward) -> float:
        total = reward.points + reward.rubies * self.ruby + reward.droplets * self.droplet + reward.rolls * self.roll
        for chips in reward.chips:
            total += self.best_chip(chips)
        for chip in reward.gives_up:
            total -= self.chip_worth[chip]
        if reward.rats | reward.spaces | reward.refills | reward.coins | reward.pennies | reward.essence:
            total += (reward.rats + reward.spaces) * self.space + reward.refills * self.flask + reward.coins * self.coin
            total += reward.pennies * self.penny + reward.essence * self.spent_essence
        if reward.draws | reward.picks | reward.room | reward.swap:
            total += self.worth_in_the_pot(reward)
        return total

    def worth_in_the_pot(self, reward: Reward) -> float:
        coloured = self.chips - self.count[Colour.WHITE]
        # What is left in the bag late in a brew is richer in whites, and thinner.
        left = (1 - self.presence) * self.chips
        drawn = min(reward.draws, left) * (self.mean_chip * self.space + (1 - self.white_share) * self.effect)
        free = min(reward.picks, self.chips) * (1 - self.white_share) * (1 - self.presence)
        picked = free * (self.mean_coloured * self.space + self.effect) if coloured else 0.0
        traded = self.best_upgrade(1, reward.swap) if reward.swap else 0.0
        return drawn + picked + traded + reward.room * self.relief


def binomial_tail(trials: int, chance: float, wanted: int) -> float:
    """The chance of at least `wanted` successes. `chance` is below 1."""
    if not 0 < wanted <= trials:
        return 1.0 if wanted <= trials else 0.0
    exactly = 1.0
    for _ in range(trials):
        exactly *= 1 - chance
    fewer = exactly
    for successes in range(wanted - 1):
        exactly *= (trials - successes) * chance / ((successes + 1) * (1 - chance))
        fewer += exactly
    return 1 - fewer
