"""The result tables, with the labels and columns that these rules give them."""

from collections.abc import Sequence

from simulate.engine.card_usage import CardRow
from simulate.engine.tables import Between, Table, words
from simulate.framework.reporting.columns import Meanings
from simulate.games.drunkquest.kernel.components import FIRST_TREASURE
from simulate.games.drunkquest.kernel.rows import Summary, Tally
from simulate.games.drunkquest.kernel.vocabulary import Outcome, Source
from simulate.rules.card_tables import Row
from simulate.rules.settings import Settings

SECONDS_A_MINUTE = 60

MEANINGS: Meanings = {
    "games": {
        "outcome": "How the game ended: win, shared_win, last_standing, all_out or timeout.",
        "winners": "How many players won.",
        "reveals": "Monsters revealed, Bosses included.",
        "bosses": "Bosses revealed or drawn.",
        "slots": "Slots taken in the Circle.",
        "replies": "Cards played in reply.",
        "moves": "Times that a monster moved.",
        "negotiations": "Requests for help and offers to trade.",
        "lead_changes": "How often a turn ended with a sole leader other than the last one.",
        "halfway_leader": "The seat that was last alone in front after half of the turns; missing if none had been.",
        "wins_blocked": "Monsters that, as revealed, would have won their revealer the game, but did not.",
        "window_cap_hits": "Times that the limit of 50 plays in a row was reached.",
        "max_player_drinks": "The drinks of the heaviest drinker.",
        "est_seconds": "The game's estimated length in seconds.",
        "est_minutes": "The game's estimated length in minutes.",
    },
    "seats": {
        "score": "Its level.",
        "capacity": "How many drinks it can take.",
        "hero": "The Hero that it was dealt.",
        "realm": "The Realm that it was dealt.",
        "level": "Its level at the end.",
        "kills": "Fights that it won as the holder, not counting Bosses.",
        "runs": "How often it tried to run from a monster.",
        "failed_runs": "How many of those tries failed.",
        "boss_refusals": "Bosses that it refused.",
        "helps_given": "Deals carried out in which it helped.",
        "helps_taken": "Deals carried out in which it was helped.",
        "trades": "Trades that it took part in.",
        "passes": "Slots in which it passed.",
        "hero_uses": "Slots in which it used its Hero.",
        "cards_played": "The cards that it played.",
        "times_targeted": "How often other players' Treasures and Heroes aimed an effect on players at it.",
        "eliminated": "Whether it was out at the end.",
        "largest_fight": "The most that it drank in one fight.",
        "drinks": "All that it drank, which is the sum of the five columns of drinks by source.",
        "drinks_own": "Drinks from its own fights.",
        "drinks_boss": "Drinks from Bosses.",
        "drinks_help": "Drinks from helping.",
        "drinks_cards": "Drinks from Treasures.",
        "drinks_abilities": "Drinks from the abilities of monsters, Heroes and Realms.",
        "beers": "Its drinks, divided by the setting drinks_per_beer.",
    },
}


def result_tables(settings: Settings, numbered: Sequence[tuple[str, Row]], players: int) -> dict[str, Table]:
    def ids(table: str) -> dict[int, str]:
        return {number: row.id for number, (name, row) in enumerate(numbered, FIRST_TREASURE) if name == table}

    labels = {
        "outcome": words(Outcome),
        "hero": ids("heroes"),
        "realm": ids("realms"),
        "card": ids("treasures"),
    }
    absent = [
        "times_cashed",
        *(["capacity"] if settings["capacity_model"] != "uniform" else []),
        *(["realm"] if settings["realms"] == "off" else []),
    ]
    rows = {"games": (Summary, 1), "seats": (Tally, players), "cards": (CardRow, players * len(labels["card"]))}
    tables = {
        name: Table.of(*row).keeping(lambda column: column not in absent).labelled(labels) for name, row in rows.items()
    }
    names = {f"drinks_from_{source}": f"drinks_{source}" for source in words(Source).values()}
    return tables | {
        "games": tables["games"]
        .bounded({"winners": Between(0, players)})
        .with_ratio("est_minutes", "est_seconds", SECONDS_A_MINUTE),
        "seats": tables["seats"].renamed(names).with_ratio("beers", "drinks", settings["drinks_per_beer"]),
    }
