"""What each base book's effect is worth to a bag, in points per round. Estimates for bots: no rule depends on them."""

from simulate.engine.records import Stack
from simulate.games.quacks.effects.catalogue import appraises
from simulate.games.quacks.kernel.chips import Chip, Colour, chip_of
from simulate.games.quacks.kernel.components import Reward
from simulate.games.quacks.kernel.outlook import ORANGES, OWN, TOTALS, Outlook, binomial_tail

EXACT_TOTAL = 0.33  # the share of pots that end on the white limit
SHIELDED_RISK = 0.09  # per shielded draw: the chance that it is the one at which a player would have had to stop


@appraises(Colour.GREEN, 1, reads=TOTALS)
def green_1(outlook: Outlook, rubies: int) -> float:
    return outlook.drawn(Colour.GREEN) * outlook.last_two * rubies * outlook.ruby


@appraises(Colour.GREEN, 2, reads=TOTALS)
def green_2(outlook: Outlook, rewards: Stack[Reward]) -> float:
    worth = 0.0
    for value in (1, 2, 4):
        worth += outlook.owned[chip_of(Colour.GREEN, value)] * max(outlook.worth(rewards[value // 2]), 0.0)
    return outlook.presence * outlook.last_two * worth


@appraises(Colour.GREEN, 3, reads=OWN)
def green_3(outlook: Outlook, white_total: int) -> float:
    gap = white_total - outlook.white_limit
    chance = EXACT_TOTAL / (1 + gap * gap)
    return chance * outlook.drawn_value(Colour.GREEN) * outlook.space


@appraises(Colour.GREEN, 4, reads=TOTALS)
def green_4(outlook: Outlook, rewards: Stack[Reward]) -> float:
    return outlook.drawn(Colour.GREEN) * outlook.last_two * outlook.best_of(rewards)


@appraises(Colour.BLUE, 1, reads=TOTALS)
def blue_1(outlook: Outlook, looks: int) -> float:
    """A coloured chip for free, and with more to pick from a better one. Some would have been drawn anyway."""
    worth = 0.0
    for value in (1, 2, 4):
        owned = outlook.owned[chip_of(Colour.BLUE, value)]
        if owned:
            found = binomial_tail(looks * value, min(1 - outlook.white_share, 0.99), 1)
            worth += owned * found * (1 + 0.12 * min(looks * value - 1, 6))
    return outlook.presence * worth * (outlook.mean_coloured + 1) * outlook.space * (1 - outlook.presence / 2)


@appraises(Colour.BLUE, 2, reads=TOTALS)
def blue_2(outlook: Outlook, draws: int) -> float:
    shielded = SHIELDED_RISK * draws * outlook.drawn_value(Colour.BLUE)
    return shielded / (1 + shielded) * (0.5 * outlook.explosion + 2 * outlook.mean_chip * outlook.space)


@appraises(Colour.BLUE, 3, reads=OWN)
def blue_3(outlook: Outlook, rubies: int) -> float:
    return outlook.drawn(Colour.BLUE) * outlook.ruby_share * rubies * outlook.ruby


@appraises(Colour.BLUE, 4, reads=OWN)
def blue_4(outlook: Outlook, points: int) -> float:
    return outlook.drawn_value(Colour.BLUE) * outlook.ruby_share * points


@appraises(Colour.RED, 1, reads=ORANGES)
def red_1(outlook: Outlook, bonus: int, many: int, bonus_for_many: int) -> float:
    some, lots = outlook.at_least_before(Colour.ORANGE, 1), outlook.at_least_before(Colour.ORANGE, many)
    return outlook.drawn(Colour.RED) * ((some - lots) * bonus + lots * bonus_for_many) * outlook.space


@appraises(Colour.RED, 2, reads=OWN)
def red_2(outlook: Outlook) -> float:
    """Placing them last lets a player aim for a ruby."""
    return outlook.at_least(Colour.RED, 1) * outlook.ruby_share * outlook.ruby / 2


@appraises(Colour.RED, 3, reads=TOTALS)
def red_3(outlook: Outlook, bonus: int) -> float:
    return outlook.after_a_white(Colour.RED) * outlook.mean_value(Colour.WHITE) * bonus * outlook.space


@appraises(Colour.RED, 4, reads=OWN)
def red_4(outlook: Outlook, bonus: int) -> float:
    boosted = outlook.presence * outlook.owned[Chip.WHITE_1] * outlook.at_least_before(Colour.RED, 1)
    return boosted * bonus * outlook.space


@appraises(Colour.YELLOW, 1, reads=TOTALS)
def yellow_1(outlook: Outlook) -> float:
    return outlook.after_a_white(Colour.YELLOW) * outlook.mean_value(Colour.WHITE) * outlook.relief


@appraises(Colour.YELLOW, 2, reads=TOTALS)
def yellow_2(outlook: Outlook, times: int) -> float:
    return outlook.drawn(Colour.YELLOW) * (times - 1) * outlook.mean_chip * outlook.space


@appraises(Colour.YELLOW, 3, reads=TOTALS)
def yellow_3(outlook: Outlook, limit: int, many: int, limit_for_many: int) -> float:
    first = max(limit - outlook.white_limit, 0)
    second = max(limit_for_many - outlook.white_limit - first, 0)
    return (
        outlook.at_least(Colour.YELLOW, 1) * first + outlook.at_least(Colour.YELLOW, many) * second
    ) * outlook.relief


@appraises(Colour.YELLOW, 4, reads=OWN)
def yellow_4(outlook: Outlook, first: int, second: int, third: int) -> float:
    spaces = 0.0
    for earlier, bonus in enumerate((first, second, third)):
        spaces += outlook.at_least(Colour.YELLOW, earlier + 1) * bonus
    return spaces * outlook.space


def best_tier(outlook: Outlook, rewards: Stack[Reward], price_per_purple: float) -> float:
    total = best = 0.0
    for tier in range(1, min(len(rewards), outlook.count[Colour.PURPLE]) + 1):
        gain = max(outlook.worth(rewards[tier - 1]) - tier * price_per_purple - best, 0.0)
        total += outlook.at_least(Colour.PURPLE, tier) * gain
        best += gain
    return total


@appraises(Colour.PURPLE, 1, reads=OWN)
def purple_1(outlook: Outlook, rewards: Stack[Reward]) -> float:
    return best_tier(outlook, rewards, 0.0)


@appraises(Colour.PURPLE, 2, reads=OWN)
def purple_2(outlook: Outlook, rewards: Stack[Reward]) -> float:
    """A purple pays only once, so its worth is spread over the rounds that are left."""
    once = best_tier(outlook, rewards, outlook.chip_worth[Chip.PURPLE_1])
    return once / max(outlook.presence * outlook.rounds, 1.0)


@appraises(Colour.PURPLE, 3, reads=TOTALS)
def purple_3(outlook: Outlook, coins_per_point: int) -> float:
    points = outlook.coins_per_space * outlook.midway / coins_per_point - 0.45  # less what rounding down takes
    return outlook.drawn(Colour.PURPLE) * max(points, 0.0)


@appraises(Colour.PURPLE, 4)
def purple_4(outlook: Outlook, one_to_two: int, two_to_four: int, one_to_four: int) -> float:
    total = best = 0.0
    for needed, old_value, new_value in ((one_to_two, 1, 2), (two_to_four, 2, 4), (one_to_four, 1, 4)):
        gain = max(outlook.best_upgrade(old_value, new_value) - best, 0.0)
        total += outlook.at_least(Colour.PURPLE, needed) * gain
        best += gain
    return total


@appraises(Colour.BLACK, "base", reads=OWN)
def black_base(outlook: Outlook, rewards: Stack[Reward]) -> float:
    lesser, greater, total = outlook.worth(rewards[0]), outlook.worth(rewards[1]), 0.0
    as_many = outlook.at_least(Colour.BLACK, 1)
    for blacks in range(1, outlook.count[Colour.BLACK] + 1):
        more = outlook.at_least(Colour.BLACK, blacks + 1)
        chance, as_many = as_many - more, more
        left = 1 - binomial_tail(outlook.left_blacks, outlook.presence, blacks)
        if outlook.players == 2:
            level = 1 - binomial_tail(outlook.left_blacks, outlook.presence, blacks + 1) - left
            total += chance * (left * greater + level * lesser)
        else:
            right = 1 - binomial_tail(outlook.right_blacks, outlook.presence, blacks)
            total += chance * (left * right * greater + (left + right - 2 * left * right) * lesser)
    return total
