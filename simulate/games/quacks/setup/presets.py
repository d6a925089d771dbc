"""Settings that stand for others. They change only defaults, and an earlier one wins over a later one."""

from simulate.framework.definition import Presets

HERB_WITCH_PARTS = ("pennies", "overflow_bowl", "orange_6", "herb_witch_chips")
ALCHEMIST_PARTS = ("essence", "alchemist_cards", "alchemist_chips")
SUMMARY_SWITCHES = {
    "flask_any_colour": "D1: the flask takes back a chip of any colour, and another must be drawn.",
    "rats_before_card": "D2: rats are counted before the fortune card, not after it.",
    "locked_colour_voids_ability": "D3: a card or reward that names a locked colour is ignored whole.",
    "last_essence_pays_both": "D5: the last round's essence pays its space's reward as well as points.",
    "lower_reward_keeps_marker": "D6: taking a lower essence reward leaves the marker, and so the budget, where it is.",
}

PRESETS: Presets = {
    "variant": {
        "base": {},
        "herb_witches": {"witches": True},
        "alchemists": {"alchemists": True},
        "all_in": {
            "witches": True,
            "alchemists": True,
            "books.locoweed": "random",
            **{f"summary.{name}": True for name in SUMMARY_SWITCHES},
        },
    },
    "alchemists": {"true": {"books.locoweed": "a", **{f"parts.{name}": True for name in ALCHEMIST_PARTS}}},
    "witches": {"true": {"books.locoweed": 5, **{f"parts.{name}": True for name in HERB_WITCH_PARTS}}},
    "rulings.vampirism_coins": {
        "space_number": {"patient.vampirism.essence": ["1 rat", *(f"{space} coins" for space in range(2, 11))]}
    },
    "rulings.disputed_prices": {"other_source": {"prices.green.3": [6, 11, 18], "prices.blue.4": [5, 10, 19]}},
}
