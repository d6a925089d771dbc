"""The result tables, with the labels and columns that these rules give them."""

from simulate.engine.tables import Table, words
from simulate.framework.reporting.columns import Meanings, for_each
from simulate.games.catquest.kernel.components import CATS, TEAM_SIZE
from simulate.games.catquest.kernel.rows import CatRow, Summary, Tally
from simulate.games.catquest.kernel.vocabulary import Outcome, Source, Status
from simulate.games.catquest.setup.collection import Collection

MEANINGS: Meanings = {
    "games": {
        "outcome": "How the game ended: win, draw or timeout.",
        "first_kill_by": "The seat that scored the first kill; missing if there was none.",
        "first_kill_turn": "The turn of the first kill; missing if there was none.",
        "lead_changes": "How often a kill gave the lead to a player other than the last leader.",
        "halfway_leader": "The seat that was last alone in front after half of the kills; missing if none had been.",
        "stake": "The cards staked by both players.",
    },
    "seats": {
        "score": "Its kills that count towards winning.",
        **for_each("cat_{}", "The family in place {}, from front left (1) to back right (6).", range(1, TEAM_SIZE + 1)),
        "upgrades_brought": "The upgrade cards that it brought.",
        "items_brought": "The item cards that it brought.",
        "kills": "Deaths of enemy cats, revived or not.",
        "hp_left": "The HP of all its cats at the end.",
        "attacks": "Attacks that it paid for, whether on enemies or on its own cats.",
        "fallback_attacks": "How many of its attacks were the fallback attack.",
        "crits": "Critical hits that landed.",
        "swaps": "Moves in which it swapped cats.",
        "item_changes": "Moves in which it changed items.",
        "meals": "Moves in which it fed a cat.",
        "level_ups": "Moves in which it levelled a cat up.",
        "rainbow_moves": "How many of its attacks were rainbow moves.",
        "revives": "Cats that it revived.",
        "passes": "Turns in which it passed.",
        "wasted_turns": "Attacks lost to sleep or confusion.",
        "items_captured": "Items that it captured or stole.",
        "healing": "HP that its cats really regained, not counting level-ups.",
        **for_each(
            "damage_{}", "HP that the rival's cats really lost to {}, whoever caused it.", words(Source).values()
        ),
        **for_each("applied_{}", "How often its cats gave the status {}, to either side.", words(Status).values()),
    },
    "cats": {
        "start_position": "The position in which the cat started.",
        "family": "The cat's family.",
        "final_level": "Its level at the end.",
        "is_rainbow": "Whether it is a rainbow cat.",
        "damage_dealt": "The damage that it dealt to enemies, by its statuses too.",
        "damage_taken": "The damage that it took.",
        "kills": "The kills that it made.",
        "energy_spent": "The energy that it spent.",
        "death_turn": "The turn of its last death; missing if it never died.",
    },
}


def result_tables(collection: Collection, players: int) -> dict[str, Table]:
    families = dict(enumerate(collection.families))
    labels = {"outcome": words(Outcome), "family": families} | {f"cat_{n + 1}": families for n in range(TEAM_SIZE)}
    rows = {"games": (Summary, 1), "seats": (Tally, players), "cats": (CatRow, CATS)}
    return {name: Table.of(*row).labelled(labels) for name, row in rows.items()}
