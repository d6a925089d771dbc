"""Which columns a rule set's results have: none for a part that is not in play, or for what never varies."""

from collections.abc import Sequence

from simulate.engine.tables import Table, words
from simulate.framework.reporting.columns import Meanings, for_each
from simulate.games.quacks.effects.catalogue import Behaviour
from simulate.games.quacks.kernel.chips import Colour, colour_name
from simulate.games.quacks.kernel.components import MOST_ROUNDS
from simulate.games.quacks.kernel.rows import RoundRow, Summary, Tally
from simulate.games.quacks.kernel.vocabulary import Metal, Outcome, Patient
from simulate.games.quacks.setup.selection import Selection

# The prefixes of the columns that exist only with a setting.
ONLY_WITH = {
    "test_tubes": ("tube",),
    "parts.pennies": ("called_", "vp_witches", "vp_pennies"),
    "parts.overflow_bowl": ("bowl_chips", "vp_bowl"),
    "parts.orange_6": ("bought_orange_6",),
    "parts.essence": ("patient", "essence", "vp_essence"),
}

MEANINGS: Meanings = {
    "games": {
        "outcome": "How the game ended: win, or shared_win when the tie-break is level too.",
        "margin": "The highest score minus the second highest.",
        "halfway_leader": "The seat last alone in front after half of the rounds, rounded up; missing if none was.",
        **for_each("book_{}", "The {} book that was drawn for the game.", words(Colour).values()),
        **for_each("witch_{}", "The {} witch that was drawn for the game.", words(Metal).values()),
        "guest_witch": "The witch who came with Visit from a Witch.",
        **for_each("offered_{}", "Whether the patient {} was among those drawn.", words(Patient).values()),
        **for_each("card_{}", "The fortune card of round {}.", range(1, MOST_ROUNDS + 1)),
    },
    "seats": {
        "score": "Its victory points.",
        "explosions": "Rounds in which its pot exploded.",
        "draws": "Chips placed, less those taken straight back by the flask or a card.",
        "flask_uses": "How often it used the flask.",
        "droplet": "The droplet's final space.",
        "tube": "The glass that it reached in the test tubes.",
        "rat_spaces": "The spaces that rats gave it, summed over the rounds.",
        "die_rolls": "How often it rolled the bonus die.",
        "patient": "The patient that it chose.",
        "essence": "Its essence marker, summed over the rounds.",
        "essence_spent": "The essence that it spent while brewing.",
        **for_each(
            "called_{}", "The round in which it first called the {} witch, or 0.", [*words(Metal).values(), "guest"]
        ),
        "bowl_chips": "Chips that overflowed into the bowl.",
        **for_each("bought_{}", "The {} chips that it bought. Gifts do not count.", words(Colour).values()),
        "bought_orange_6": "How many of the orange chips that it bought were 6-chips.",
        **for_each("vp_{}", "Points from the {}.", ("track", "die", "tubes", "bowl", "witches")),
        **for_each("vp_{}", "Points from {}.", ("chips", "cards", "pennies", "essence")),
        **for_each("vp_{}", "Points from the last round's {}.", ("coins", "rubies")),
    },
    "rounds": {
        "round": "The round, from 1.",
        "card": "The round's fortune card.",
        "rat_spaces": "The spaces that rats gave the seat in this round.",
        "draws": "The chips that it placed in this round.",
        "white_total": "The total of the white chips in its pot.",
        "exploded": "Whether its pot exploded.",
        "scoring_space": "The index of the scoring space that its pot reached.",
        "essence": "Its essence marker at the round's end.",
        "took_points": "Whether it took the scoring space's points, which an exploded pot may give up for coins.",
        "points": "The points that it gained in this round.",
        "score": "Its victory points at the round's end.",
        "rubies": "Its rubies at the round's end.",
        "droplet": "Its droplet's space at the round's end.",
        "chips_owned": "The chips that it owned at the round's end.",
    },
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
