"""Shows whether Loot and Drops pay."""

from ._adventurer import adventurer

bot = adventurer.tuned(
    "treasure_hunter",
    "Goes far out of its way for Loot, stays to fight for a Drop, and leaves all but last-moment meddling to others.",
    loot_detour=23,
    duel_above=14,
    retreat_from=10,
    meddle_within=2,
    drop_above=20,
)
