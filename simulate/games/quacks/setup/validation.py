"""Settings that are each in range but do not fit together."""

from collections.abc import Mapping

from simulate.games.quacks.kernel.chips import Chip, Colour, chip_name, colour_name, colour_of, sizes
from simulate.games.quacks.kernel.components import MOST_CARDS, MOST_STARTING_CHIPS, MOST_SUPPLY
from simulate.rules.settings import Settings


def by_chip(settings: Settings, key: str, colour: Colour) -> dict[int, int]:
    """A setting that has a number for each size of a colour."""
    numbers = settings[key] if isinstance(settings[key], list) else [settings[key]]
    return dict(zip(sizes(colour), numbers, strict=True))


def chip_counts(settings: Settings, group: str) -> dict[int, int]:
    keys = {colour: f"{group}.{colour_name(colour)}" for colour in Colour}
    return {c: n for colour, key in keys.items() if key in settings for c, n in by_chip(settings, key, colour).items()}


def keys_in(settings: Settings, prefix: str, suffix: str = "") -> list[str]:
    return [key for key in settings if key.startswith(prefix) and key.endswith(suffix)]


def check_settings(settings: Settings, supply: Mapping[int, int]) -> None:
    in_bag, in_box = sum(chip_counts(settings, "starting_bag").values()), sum(supply.values())
    if not 1 <= in_bag <= MOST_STARTING_CHIPS:
        cause = f"a starting bag holds 1 to {MOST_STARTING_CHIPS} chips, not {in_bag}"
        raise settings.refuse(keys_in(settings, "starting_bag."), cause)
    if in_box > MOST_SUPPLY:
        raise settings.refuse(
            [key for key in settings if "supply." in key], f"the supply is at most {MOST_SUPPLY} chips, not {in_box}"
        )
    copies = keys_in(settings, "cards.", ".copies")
    if (cards := sum(settings[key] for key in copies)) > MOST_CARDS:
        raise settings.refuse(copies, f"the deck holds at most {MOST_CARDS} cards, not {cards}")
    spaces, points = len(settings["track.coins"]), len(settings["track.points"])
    if spaces != points:
        raise settings.refuse(
            ["track.coins", "track.points"], f"coins are given for {spaces} spaces, points for {points}"
        )
    for key, bound, count in (
        ("track.rubies", "track.coins", spaces),
        ("rats.tails", "rats.loop", settings["rats.loop"]),
    ):
        if any(place >= count for place in settings[key]) or len(set(settings[key])) < len(settings[key]):
            raise settings.refuse([key, bound], f"{key} must be different numbers from 0 to {count - 1}")


def check_supply(settings: Settings, supply: Mapping[int, int], players: int) -> None:
    for chip, count in chip_counts(settings, "starting_bag").items():
        if chip > Chip.WHITE_3 and supply[chip] < players * count:
            keys = [f"{group}.{colour_name(colour_of(chip))}" for group in ("supply", "starting_bag")]
            cause = f"{players} starting bags need {players * count} of {chip_name(chip)}"
            raise settings.refuse(keys, f"{cause}, but the supply has {supply[chip]}")
