"""The settings that choose among the expansions' parts, witches, patients and rulings."""

from collections.abc import Iterator, Mapping

from simulate.games.quacks.effects.catalogue import Behaviour
from simulate.games.quacks.kernel.vocabulary import Metal, Patient
from simulate.games.quacks.setup.presets import SUMMARY_SWITCHES
from simulate.rules.kinds import Kind, ListOf, OneOf, Switch, Whole
from simulate.rules.settings import Setting

PARTS = {
    "pennies": "Three witches, and a penny to call each.",
    "overflow_bowl": "Chips drawn when the pot is full go to a bowl.",
    "orange_6": "Orange 6-chips are for sale.",
    "herb_witch_chips": 'The Herb Witches\' chips and a fifth seat; "random" also draws from books 5 and 6.',
    "essence": "Patients and the essence phase.",
    "alchemist_cards": "The Alchemists' fortune cards join the deck.",
    "alchemist_chips": 'The Alchemists\' locoweed; "random" also draws from books A to D.',
}
RULINGS: dict[str, tuple[Kind, str]] = {
    "vampirism_coins": (
        OneOf(("listed", "space_number")),
        "OP1: Vampirism pays 2, 4 ... 18 coins, or its space's number.",
    ),
    "disputed_prices": (
        OneOf(("most_sources", "other_source")),
        "OP2: the 4-chips of green book 3 and blue book 4 cost 21 and 20, or 18 and 19.",
    ),
    "black_tie_at_zero": (Switch(), "OP3: with two players, no black against none counts as a tie and pays."),
    "held_white_counts": (Switch(), "OP4: a white held by red book 6 counts at once, not when it is placed."),
    "locoweed_acts_in_step_b": (Switch(), "OP5: locoweed book 6 also copies green, purple and black effects."),
    "doubles_bonuses": (Switch(), "OP6: yellow book 2 doubles the whole move, not just the chip's value."),
    "bonus_rats_score": (Switch(), "OP8: Rats Are Your Friends also pays for rats from essence, not just for tails."),
}


def expansion_settings(behaviours: Mapping[str, Behaviour]) -> Iterator[Setting]:
    yield from (Setting(f"parts.{name}", Switch(), meaning, "game", "parts") for name, meaning in PARTS.items())
    yield from (Setting(f"rulings.{name}", *ruling, "game", "rulings") for name, ruling in RULINGS.items())
    yield from (
        Setting(f"summary.{name}", Switch(), text, "game", "summary") for name, text in SUMMARY_SWITCHES.items()
    )
    witches = [behaviour for behaviour in behaviours.values() if behaviour.kind == "witch"]
    for metal in Metal:
        own = [witch for witch in witches if witch.metal == metal]
        meaning = " ".join(f"{witch.name}: {witch.about}" for witch in own)
        yield Setting(
            f"{metal.name.lower()}_witch", OneOf(("random", *(witch.name for witch in own))), meaning, "witches"
        )
    any_witches = ListOf(OneOf(tuple(witch.name for witch in witches)), 0, len(witches))
    yield Setting("banned_witches", any_witches, "Witches that are never drawn.", "witches")
    any_patients = ListOf(OneOf(tuple(patient.name.lower() for patient in Patient)), 0, len(Patient))
    yield Setting(
        "patients_on_offer", Whole(1, len(Patient)), "How many patients the players choose among.", "patients"
    )
    yield Setting("fixed_patients", any_patients, "Patients that are always on offer; the rest are drawn.", "patients")
    yield Setting("banned_patients", any_patients, "Patients that are never drawn.", "patients")
