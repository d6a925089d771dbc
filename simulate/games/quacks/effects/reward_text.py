"""Rewards as designers write them: "2 vp + 1 ruby", "blue 1 or red 1", "-1 ruby + any 1-chip except purple"."""

import re
from collections.abc import Collection
from functools import partial

from simulate.errors import suggest, unknown
from simulate.games.quacks.kernel.chips import (
    ALL_CHIPS,
    COLOURED,
    Chip,
    chip_name,
    colour_name,
    colour_of,
    is_white,
    value_of,
)
from simulate.games.quacks.kernel.components import MOST_REWARDS, Reward
from simulate.rules.kinds import ListOf, Text

LARGEST_AMOUNT = 99
UNITS = {
    "points": ("vp", "point", "points"),
    "rubies": ("ruby", "rubies"),
    "droplets": ("droplet", "droplets"),
    "rolls": ("roll", "rolls"),
    "rats": ("rat", "rats"),
    "points_per_rat": ("vp per rat",),
    "pennies": ("penny", "pennies"),
    "refills": ("refill",),
    "spaces": ("space", "spaces"),
    "coins": ("coin", "coins"),
    "draws": ("draw", "draws"),
    "picks": ("pick", "picks"),
}
FIELD_OF_UNIT = {unit: field for field, units in UNITS.items() for unit in units}
CHIP_OF_NAME = {chip_name(chip): chip for chip in ALL_CHIPS}
COLOUR_OF_NAME = {colour_name(colour): colour for colour in COLOURED}

# What a reward may hold depends on who pays it: nothing that is written may be silently ignored.
FROM_A_GLASS = ("points", "rubies", "chips")
FROM_THE_DIE = (*FROM_A_GLASS, "droplets")
FROM_AN_EFFECT = (*FROM_THE_DIE, "rolls", "refills")
FROM_AN_OFFER = (*FROM_AN_EFFECT, "-rubies", "-droplets")
FROM_A_CARD = (*FROM_AN_OFFER, "rats", "-rats", "points_per_rat", "gives_up", "-pennies")
FROM_ESSENCE = (*FROM_AN_EFFECT, "rats", "coins", "draws", "swap")


def reward_list(parts: Collection[str], fewest: int, most: int) -> ListOf:
    return ListOf(Text('a reward such as "1 vp + 2 rubies"', partial(parse_reward, parts=parts)), fewest, most)


def parse_reward(text: str, parts: Collection[str] | None = None) -> Reward:
    reward = Reward()
    for phrase in " ".join(text.lower().split()).split("+"):
        part = add_phrase(reward, phrase.strip())
        if part and parts is not None and part not in parts:
            raise ValueError(f'"{phrase.strip()}" cannot be part of this reward')
    return reward


def add_phrase(reward: Reward, phrase: str) -> str | None:
    """Returns what kind of part it was."""
    if phrase == "nothing":
        return None
    if counted := re.fullmatch(r"(-?\d{1,9}) ?([a-z ]+)", phrase):
        if counted[2] not in FIELD_OF_UNIT:
            raise ValueError(unknown("unit", counted[2], FIELD_OF_UNIT))
        field, amount = FIELD_OF_UNIT[counted[2]], int(counted[1])
        if abs(amount) > LARGEST_AMOUNT or getattr(reward, field):
            raise ValueError(f'"{phrase}": name each unit once, with an amount up to {LARGEST_AMOUNT}')
        setattr(reward, field, amount)
        return f"-{field}" if amount < 0 else field
    if phrase.startswith("give up "):
        if reward.gives_up:
            raise ValueError("a reward gives up at most one chip")
        reward.gives_up.append(parse_chip(phrase.removeprefix("give up ")))
        return "gives_up"
    if swap := re.fullmatch(r"swap 1 to ([24])", phrase):
        reward.swap = int(swap[1])
        return "swap"
    if len(reward.chips) == len(reward.chips.items):
        raise ValueError(f"a reward holds at most {len(reward.chips)} chips")
    reward.chips.append(sum(1 << chip for chip in set(parse_choice(phrase))))
    reward.named |= 0 if phrase.startswith("any ") else reward.chips[-1]
    return "chips"


def parse_choice(phrase: str) -> list[int]:
    anything = re.fullmatch(r"any (?:(\d)-)?chip(?: except (.+))?", phrase)
    if not anything:
        chips = [parse_chip(name) for name in phrase.split(" or ")]
        if any(map(is_white, chips)):
            raise ValueError("a white chip cannot be gained")
        return chips
    barred = re.split(r" ?, ?| and | or ", anything[2]) if anything[2] else []
    for name in barred:
        if name not in COLOUR_OF_NAME:
            raise ValueError(unknown("colour", name, COLOUR_OF_NAME))
    allowed = [chip for chip in ALL_CHIPS if not is_white(chip) and colour_name(colour_of(chip)) not in barred]
    chips = [c for c in allowed if not anything[1] or (value_of(c) == int(anything[1]) and c != Chip.LOCOWEED)]
    if not chips:
        raise ValueError(f'there is no such chip as "{phrase}"')
    return chips


def parse_chip(name: str) -> int:
    chip = CHIP_OF_NAME.get(name) or CHIP_OF_NAME.get(f"{name} 1")
    if chip is None:
        examples = [*CHIP_OF_NAME, "nothing", "any 2-chip", "1 vp", "1 ruby", "1 droplet"]
        raise ValueError(f'"{name}" is neither a chip nor an amount. {suggest(name, examples)}')
    return chip


ONE_REWARD = reward_list(FROM_AN_EFFECT, 1, 1)
TIERS = reward_list(FROM_AN_OFFER, 1, MOST_REWARDS)
