"""What each expansion book's effect is worth to a bag, in points per round. Estimates for bots."""

from simulate.engine.records import Stack
from simulate.games.quacks.effects.base_appraisals import green_4
from simulate.games.quacks.effects.catalogue import appraises
from simulate.games.quacks.kernel.chips import Chip, Colour, chip_of
from simulate.games.quacks.kernel.components import Reward
from simulate.games.quacks.kernel.outlook import EARLIER, ORANGES, OWN, TOTALS, Outlook, binomial_tail

EXPLOSIONS = 0.06  # the extra chance of one, per chip drawn without a choice


@appraises(Colour.GREEN, 5)
def green_5(outlook: Outlook) -> float:
    """A kept chip is sure to be in the next pot, where it would otherwise have had its usual chance."""
    kept = outlook.drawn_value(Colour.GREEN) * outlook.space + outlook.drawn(Colour.GREEN) * outlook.effect
    return outlook.last_two * (1 - outlook.presence) * kept


appraises(Colour.GREEN, 6, reads=TOTALS)(green_4)


@appraises(Colour.BLUE, 5, reads=ORANGES)
def blue_5(outlook: Outlook, points: int) -> float:
    total = 0.0
    for value in (1, 2, 4):
        total += outlook.owned[chip_of(Colour.BLUE, value)] * value * outlook.at_least_before(Colour.ORANGE, value)
    return outlook.presence * total * points


@appraises(Colour.BLUE, 6, reads=TOTALS)
def blue_6(outlook: Outlook, rubies: int) -> float:
    small_whites = outlook.owned[Chip.WHITE_1] / max(outlook.chips, 1)
    return outlook.drawn_value(Colour.BLUE) * 0.8 * small_whites * rubies * outlook.ruby  # some blues come too early


@appraises(Colour.RED, 5, reads=OWN)
def red_5(outlook: Outlook) -> float:
    ones, twos, chance = outlook.owned[Chip.RED_1], outlook.owned[Chip.RED_2], EARLIER * outlook.presence
    after_four = binomial_tail(outlook.owned[Chip.RED_4], chance, 1)
    after_two = (1 - after_four) * binomial_tail(twos, chance, 1)
    return outlook.presence * (ones * (3 * after_four + after_two) + twos * 2 * after_four) * outlook.space


@appraises(Colour.RED, 6, reads=TOTALS)
def red_6(outlook: Outlook) -> float:
    """One more chip drawn, which is only a gain when the brew would have stopped there."""
    return (
        outlook.drawn(Colour.RED)
        * outlook.last_two
        * (outlook.mean_chip * outlook.space - EXPLOSIONS * outlook.explosion)
    )


@appraises(Colour.YELLOW, 5, reads=TOTALS)
def yellow_5(outlook: Outlook, looks: int) -> float:
    return outlook.drawn(Colour.YELLOW) * min(looks, outlook.chips / 2) * outlook.mean_chip * outlook.space


@appraises(Colour.YELLOW, 6, reads=OWN)
def yellow_6(outlook: Outlook, rewards: Stack[Reward]) -> float:
    return min(outlook.drawn(Colour.YELLOW), 1.5 + outlook.rubies / 4) * outlook.best_of(rewards)  # rubies run out


@appraises(Colour.PURPLE, 5, reads=TOTALS)
def purple_5(outlook: Outlook, coins: int) -> float:
    return outlook.drawn(Colour.PURPLE) * outlook.points_per_space * outlook.midway * coins * outlook.coin * 0.8


@appraises(Colour.PURPLE, 6, reads=TOTALS)
def purple_6(outlook: Outlook, points: int) -> float:
    return outlook.drawn(Colour.PURPLE) * outlook.mean_chip * points


@appraises(Colour.BLACK, 5, reads=OWN)
def black_5(outlook: Outlook, rewards: Stack[Reward], rubies: int) -> float:
    """One more black is one more in the neighbour's bag: its spaces are theirs, and the reward comes once, now."""
    once = 2 * outlook.worth(rewards[0]) / max(outlook.rounds, 1)
    each_round = outlook.presence * (rubies * outlook.ruby - outlook.space * (1 + 1 / outlook.players))
    return outlook.count[Colour.BLACK] * (once + each_round)


@appraises(Colour.BLACK, 6, reads=OWN)
def black_6(outlook: Outlook, rewards: Stack[Reward]) -> float:
    mine = outlook.drawn(Colour.BLACK)
    rivals = outlook.presence * (outlook.players - 1) * ((outlook.left_blacks + outlook.right_blacks) / 2 + 0.3)
    share = mine / (mine + rivals)
    first, second = min(mine + rivals, 1.0), min(max(mine + rivals - 1, 0.0), 1.0)
    return share * (first * outlook.worth(rewards[0]) + second * outlook.worth(rewards[1]))


@appraises(Colour.LOCOWEED, 5, reads=OWN)
def locoweed_5(outlook: Outlook, furthest: int) -> float:
    return outlook.drawn(Colour.LOCOWEED) * min(outlook.rats, 0.8 * (furthest - 1)) * outlook.space


@appraises(Colour.LOCOWEED, 6)
def locoweed_6(outlook: Outlook) -> float:
    others = outlook.chips - outlook.count[Colour.WHITE] - outlook.count[Colour.LOCOWEED]
    value = (outlook.total_value - outlook.value[Colour.WHITE] - outlook.count[Colour.LOCOWEED]) / max(others, 1)
    copies = outlook.drawn(Colour.LOCOWEED) * binomial_tail(others, EARLIER * outlook.presence, 1)
    return copies * (max(value - 1, 0.0) * outlook.space + outlook.effect / 2)


@appraises(Colour.LOCOWEED, "A", reads=OWN)
def locoweed_a(outlook: Outlook, essence: int) -> float:
    return outlook.drawn(Colour.LOCOWEED) * essence * outlook.essence


@appraises(Colour.LOCOWEED, "B")
def locoweed_b(outlook: Outlook) -> float:
    others = outlook.colours_drawn - outlook.at_least(Colour.LOCOWEED, 1)
    return outlook.drawn(Colour.LOCOWEED) * 0.7 * others * outlook.space  # about 0.7 of them are there before it


@appraises(Colour.LOCOWEED, "C")
def locoweed_c(outlook: Outlook) -> float:
    """The best chip so far goes back, and is drawn again about two times in five."""
    return outlook.drawn(Colour.LOCOWEED) * 0.4 * (1.4 * outlook.mean_coloured * outlook.space + outlook.effect)


@appraises(Colour.LOCOWEED, "D", reads=OWN)
def locoweed_d(outlook: Outlook) -> float:
    return outlook.drawn(Colour.LOCOWEED) * max(0.45 * outlook.white_limit - 0.75, 0.0) * outlook.space
