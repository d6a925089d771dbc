"""Which columns a rule set's results have: none for a part that is not in play, or for what never varies."""

from collections.abc import Sequence

from simulate.engine.tables import Table, words
from simulate.games.quacks.effects.catalogue import Behaviour
from simulate.games.quacks.kernel.chips import Colour, colour_name
from simulate.games.quacks.kernel.rows import RoundRow, Summary, Tally
from simulate.games.quacks.kernel.vocabulary import Outcome, Patient
from simulate.games.quacks.setup.selection import Selection

# The prefixes of the columns that exist only with a setting.
ONLY_WITH = {
    "test_tubes": ("tube",),
    "parts.pennies": ("called_", "vp_witches", "vp_pennies"),
    "parts.overflow_bowl": ("bowl_chips", "vp_bowl"),
    "parts.orange_6": ("bought_orange_6",),
    "parts.essence": ("patient", "essence", "vp_essence"),
}


def result_tables(chosen: Selection, players: int) -> dict[str, Table]:
    settings = chosen.settings

    def labels(behaviours: Sequence[Behaviour]) -> dict[int, str]:
        return {chosen.numbers[behaviour.name]: behaviour.label for behaviour in behaviours}

    rounds, cards = settings["rounds"], labels(chosen.cards)
    with_a_card = min(rounds, sum(settings[f"{card.row}.copies"] for card in chosen.cards))
    drawn = {f"book_{colour_name(colour)}": books for colour, books in chosen.books.items()}
    drawn |= {f"witch_{metal.name.lower()}": witches for metal, witches in chosen.witches.items()}
    varying = {
        name: labels(choices) for name, choices in {**drawn, "guest_witch": chosen.guests}.items() if choices[1:]
    }
    varying |= {f"card_{number}": cards for number in range(1, with_a_card + 1)}
    is_drawn = len(chosen.patients) > settings["patients_on_offer"]
    offered = [f"offered_{patient.name}" for patient in chosen.patients if is_drawn]
    kept = {"outcome", "margin", "lead_changes", "halfway_leader", *varying, *offered}

    absent = ["bought_white", *(name for key, names in ONLY_WITH.items() if not settings[key] for name in names)]
    absent += ([] if chosen.books[Colour.LOCOWEED] else ["bought_locoweed"]) + (
        [] if chosen.guests else ["called_guest"]
    )
    if not cards:
        absent.append("card")

    def is_present(name: str) -> bool:
        return not name.startswith(tuple(absent))

    return {
        "games": Table.of(Summary, 1).keeping(kept.__contains__).labelled({"outcome": words(Outcome), **varying}),
        "seats": Table.of(Tally, players).keeping(is_present).labelled({"patient": words(Patient)}),
        "rounds": Table.of(RoundRow, players * rounds).keeping(is_present).labelled({"card": cards}),
    }
