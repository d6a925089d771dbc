"""The result tables, with the labels and columns that these rules give them."""

from collections.abc import Sequence

from simulate.engine.card_usage import CardRow
from simulate.engine.primitives import members
from simulate.engine.tables import Between, Table, words
from simulate.framework.reporting.columns import Meanings
from simulate.games.antidote.kernel.components import INGREDIENTS
from simulate.games.antidote.kernel.rows import Summary, Tally
from simulate.games.antidote.kernel.vocabulary import Ground, Kind, Outcome
from simulate.games.antidote.setup.board_map import BoardMap
from simulate.rules.card_tables import Row
from simulate.rules.settings import Settings

MEANINGS: Meanings = {
    "games": {
        "outcome": "How the game ended: win, all_expired (the game itself wins) or timeout.",
        "expired_count": "The players who had expired by the end.",
        "lead_changes": "How often a round ended with a new player alone nearest to winning.",
        "level10_met": "Whether a level 10 monster was revealed.",
        "decks_emptied": "The decks that were empty at the end.",
    },
    "seats": {
        "score": "The ingredients of its recipe that it holds, or in a co-operative game those delivered.",
        "recipe": "Its recipe, as it was dealt.",
        "shortest_tour": "The fewest steps that its recipe takes on foot, monsters aside.",
        "breaths_left": "Its breaths at the end.",
        "spent_move": "Breaths lost by moving.",
        "spent_fight": "Breaths lost in fights with monsters.",
        "spent_duel": "Breaths lost in duels, with a lost duel's penalty.",
        "lost_cards": "Breaths lost to cards.",
        "gained": "Breaths gained, not counting any that the cap cut off.",
        "spent_by_team": "In a cooperative game, the breaths that the others spent, less those that they gained.",
        "expired_turn": "The turn in which it expired; missing for a survivor.",
        "expired_space": "The space on which it expired; missing for a survivor.",
        "ingredients_held": "Its ingredients at the end, needed or not.",
        "turns": "Its own turns.",
        "steps": "The steps that it took.",
        "fights": "Monsters that it rolled against or defeated.",
        "retreats": "How often it retreated from a monster.",
        "duels": "Duels in which it was the challenger.",
        "duels_won": "Duels that it won as the challenger.",
        "meddles_played": "Meddling cards that it played.",
        "meddles_cashed": "Meddling cards that it cashed.",
        "meddles_suffered": "Meddling cards played on it. A cancelled one does not count.",
        "bodies_looted": "How often it looted an expired player.",
        "loot_taken": "Loot cards that it took from the corners.",
        "drops_won": "Drops that it won from monsters.",
    },
    "cards": {
        "times_played": "How often the seat played the card. A passive effect counts no play.",
        "times_cashed": "How often the seat cashed the card.",
    },
}


def result_tables(
    settings: Settings, numbered: Sequence[tuple[Kind, Row]], board: Sequence[Row], board_map: BoardMap, players: int
) -> dict[str, Table]:
    variant, spaces = settings["variant"], [row.id for row in board]
    sites = [spaces[site] for site in board_map.of_kind(Ground.INGREDIENT)]
    size = {"cooperative": players, "around_the_world": INGREDIENTS}.get(variant, settings["recipe_size"])
    recipes = [bits for bits in range(1 << INGREDIENTS) if bits.bit_count() == size]
    labels = {
        "outcome": words(Outcome),
        "recipe": {bits: " ".join(sites[number] for number in members(bits)) for bits in recipes},
        "expired_space": dict(enumerate(spaces)),
        "card": {number: row.id for number, (kind, row) in enumerate(numbered, 1) if kind != Kind.MONSTER},
    }
    absent = "winner" if variant == "cooperative" else "spent_by_team"
    rows = {"games": (Summary, 1), "seats": (Tally, players), "cards": (CardRow, players * len(labels["card"]))}
    ranges = dict.fromkeys(("score", "ingredients_held"), Between(0, INGREDIENTS))
    ranges["expired_count"] = Between(0, players)
    return {name: Table.of(*row).keeping(absent.__ne__).labelled(labels).bounded(ranges) for name, row in rows.items()}
